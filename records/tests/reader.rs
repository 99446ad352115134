//! What holds for every format: round trips, streaming, limits and damaged input.

mod common;

use std::io::{self, Read};

use common::*;
use outflank_board::{Color, Position};
use outflank_records::{Ending, GameResult, Reader, Record, obf};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

/// A file of each text format, with two records.
fn samples() -> Vec<String> {
    let mut record = only(format!("{BEFORE_PASS}e3"));
    record.black.name = Some("Zoë".into());
    let mut samples = WRITERS.map(|write| format!("{0}\n{0}\n", write(&record))).to_vec();
    samples.push(format!("{START}; F5:+0; D3:+0;\n{START} % +00\n"));
    samples.push("1. f5 d6\n2. c3\nf5f6 Diagonal\n".into());
    samples.push("(;GM[2]\nAB[aa:bb]AW[c1]\n(;B[d1])\n(;B[]))(;GM[2];B[fe])\n".into());
    samples
}

#[test]
fn games_survive_every_format() {
    let pieces = ["[", "]", "\"", "\\", "é", "名", "%", "5D", "25", ";)", "(;", "{", "B[f5]", " "];
    let rng = &mut StdRng::seed_from_u64(1);
    for round in 0..200 {
        let start = random_game(rng, Position::START, round % 4 * 7).position();
        let length = rng.random_range(0..90);
        let mut record = Record::from(random_game(rng, start, length));
        let mut text = || {
            let text: String = (0..4).map(|_| *pieces.choose(rng).unwrap()).collect();
            Some(text.trim().to_owned()).filter(|text| !text.is_empty())
        };
        (record.black.name, record.white.name) = (text(), text());
        (record.event, record.site, record.comment) = (text(), text(), text());
        (record.date, record.white.rating) = (Some("1999".into()), Some(1500.25));
        record.set_result(Some(GameResult::scored(rng.random_range(-64..=64), Ending::Normal)));
        record.set_result(record.result());
        for write in WRITERS {
            assert_eq!(only(write(&record)), record, "{}", write(&record));
        }
        assert_eq!(moves(&only(moves(&record))), moves(&record));
        assert_eq!(only(obf::display(&record).to_string()).position(), record.position());
    }
}

#[test]
fn a_loss_on_time_outweighs_the_final_board() {
    let mut record = only("d3c3b3d2e1d6d7e3f4");
    record.set_result(Some(GameResult::won_by(Color::White, Ending::Timeout)));
    for write in WRITERS {
        let result = only(write(&record)).result().unwrap();
        assert_eq!((result.winner(), result.ending()), (Some(Color::White), Ending::Timeout));
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for clean in samples() {
        let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        for saved in [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \n\n\t\n").into(),
            clean.trim_end().into(),
            format!("\nA club's games (2024)\n----------\n{clean}").into(),
        ] {
            assert_eq!(records(&saved), records(&clean), "{}", String::from_utf8_lossy(&saved));
        }
        assert_eq!(records(&clean).len(), 2);
    }
}

#[test]
fn joined_files_read_like_their_parts() {
    let parts: Vec<_> = samples().iter().flat_map(records).collect();
    assert_eq!(records(samples().concat()), parts);
}

#[test]
fn prose_between_records_is_a_bad_record() {
    assert_eq!(
        summary("Title\r\nf5\r\nTitle\r\nd3"),
        ["f5", "3: \"Title\" is not a board, a move list or a game", "d3"]
    );
}

#[test]
fn a_bad_game_does_not_cost_the_next() {
    for write in WRITERS {
        let good = write(&only("f5d6c3"));
        let (illegal, cut) = (good.replace("d6", "a1"), &good[..good.find("d6").unwrap() + 1]);
        let file = format!("{illegal}\n{cut}\n{good}\n");
        let entries: Vec<_> = Reader::new(file.as_bytes()).unwrap().collect();
        let games: Vec<_> =
            entries.iter().map(|(at, it)| (at.game().unwrap(), it.is_ok())).collect();
        assert_eq!(games, [(1, false), (2, false), (3, true)], "{file}");
        assert_eq!(summary(file)[0], "1: move 2 (a1) is illegal: a1 flips no disc");
    }
}

#[test]
fn a_record_is_yielded_without_reading_past_its_line() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader would block")
        }
    }
    let mut texts = WRITERS.map(|write| write(&only("f5"))).to_vec();
    texts.extend([START, "f5", "1. f5 d6 2. c3"].map(String::from));
    for text in texts {
        let line = text + "\n";
        let mut reader = Reader::new(line.as_bytes().chain(Waiting)).unwrap();
        assert!(std::thread::scope(|it| it
            .spawn(|| reader.next().unwrap().1.is_ok())
            .join()
            .unwrap()));
    }
}

#[test]
fn limits_are_enforced() {
    let (_, endless) = Reader::new(io::repeat(b'x')).unwrap().next().unwrap();
    assert!(endless.unwrap_err().to_string().contains("over the limit of 1 MiB"));
    let long_line = "x".repeat(3 << 20) + "\nf5\nf5f5";
    let entries = summary(long_line);
    assert_eq!(entries[..2], ["1: the line is over the limit of 1 MiB", "f5"]);
    assert!(entries[2].starts_with("3: "));

    let prose = format!("{}\n", "z".repeat(99_999)).repeat(340);
    assert_refused(format!("(;GM[2]C[{prose}])"), "the game is over the limit");
    assert_refused(format!("[Event \"\"]\n{{{prose}}}"), "the game is over the limit");
    let nested = |depth| "(;".repeat(depth) + "B[f5]" + &")".repeat(depth);
    assert_eq!(summary(nested(1000)), ["f5"]);
    assert_refused(nested(1001), "nest over 1000 deep");
}
