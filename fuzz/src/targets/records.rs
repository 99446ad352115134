//! Games and positions. Whatever is read must come back the same from every format that we write.

use outflank_records::{Error, Filter, Format, Reader, Record, WthorNames};
use outflank_records::{ggf, obf, pgn, sgf, transcript};

use super::{Target, texts};

/// A position on a line.
pub const BOARD: Target = Target {
    seeds: || {
        texts(&[
            "---------------------------OX------XO--------------------------- X; F5:+0; D3:+0;",
            "7: ...........................wb......bw........................... Black % +00 a",
            "[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *];f5d6",
            "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1",
        ])
    },
    run: |data| parse_text(obf::parse, data),
};

/// A move list.
pub const TRANSCRIPT: Target = Target {
    seeds: || {
        texts(&[
            "d3c3b3b2f5a3a1c1passe3 +4",
            "A1: 1. F5 {best} D6 (usual) 2. Black c3 # Tiger",
            "棋譜：①ｆ５②ｄ６, Ada",
        ])
    },
    run: |data| parse_text(transcript::parse, data),
};

/// A GGF game.
pub const GGF: Target = Target {
    seeds: || {
        texts(&[
            "(;GM[Othello]PB[a%5B]RB[1500.5]DT[947375357]TI[5:00/1/2]TY[8k]KM[1]RE[-2:r]B[f5/1.5/2];)",
            "(;CO[Event: x]CO[Imposed moves: 1]CO[Ending: forfeit]RE[+64:r]TB[0.5]BO[8 -------- \
             -------- -------- ---O*--- ---*O--- -------- -------- -------- O]W[f4]B[f5//1];)",
        ])
    },
    run: |data| parse_text(ggf::parse, data),
};

/// An SGF game.
pub const SGF: Target = Target {
    seeds: || {
        texts(&[
            "(;GM[2]SZ[8]PB[A\\]]DT[2024-03-09]RE[B+R];B[fe](;W[df];B[c3])(;W[f6]))",
            "(;C[a]BR[3d]TM[9]RE[W+]XT[Termination:time]XT[Result:20-30];B[f5]TE[2]V[1]MT[2]LB[aa:x]\
             (;)(;W[d6]NAG[14]C[b]))",
            "(;AP[GoGui]AB[aa:bb]AW[cb]PL[W];W[];B[db])",
        ])
    },
    run: |data| parse_text(sgf::parse, data),
};

/// A PGN game.
pub const PGN: Target = Target {
    seeds: || {
        texts(&[
            "[Black \"A \\\"B\"]\n[Date \"2024.??.??\"]\n[Variant \"xot\"]\n\n1. f5 {a} (d3) d6 $1 33-31",
            "[Margin \"B+4\"]\n[TimeControl \"9+1\"]\n{a} f5!? {[%eval 1] [%emt 0:1] [%tag A b]} \
             (1. f5 f6 (d6) ;c\n) 1-0",
            "[FEN \"8/8/8/3pP3/3Pp3/8/8/8 w\"]\n[Termination \"time\"]\n[WhiteElo \"9\"]\n1. f4 1-0",
        ])
    },
    run: |data| parse_text(pgn::parse, data),
};

/// A WTHOR file, which also serves as its own name files.
pub const WTHOR: Target = Target {
    seeds: || {
        let mut file = vec![20, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0xd1, 0x07, 8, 0, 58, 0];
        file.extend([0, 0, 1, 0, 0, 0, 40, 32, 56, 64, 33, 34]);
        file.resize(16 + 68, 0);
        vec![file]
    },
    run: |data| {
        let mut names = WthorNames::default();
        names.add_file("WTHOR.JOU", data);
        names.add_file("WTHOR.TRN", data);
        // The first byte tells the format.
        let file = [&[20], data.get(1..).unwrap_or_default()].concat();
        Reader::from_bytes(file).is_ok_and(|reader| check_all(reader.with_names(&names)))
    },
};

/// The reader that tells formats apart, on a file and on a pipe.
pub const READER: Target = Target {
    seeds: || {
        let mut seeds = texts(&[
            "Title\nf5d6c\n3d3\nBlack: Ada, White: Bo\nNotes: a\nb\n\nGame 2:\n1. f5 f6\n2. e6\n1-0",
            "f5\nA (B) 19:45 (W) B\n(;GM[2];B[f5])[Event \"\"]\n1. c4 *",
            "black;white;start;moves;result\n'=1;\"a\nb\";f5;d6 c3;B+4\n",
            "[{\"players\":[{\"name\":\"a\"}],\"position\":{\"moves\":[{\"m\":\"f5\"},\n\
             {\"s\":\"LOSE:RESIGN\"}]}},[\"f5\",\"d6\"],{\"a\":\"f5d6\"}]",
            "[[{\"surname\":\"a\",\"score\":27,\"transcript\":\"f5\"},{\"surname\":\"b\"}],\
             {\"type\":0,\"elos\":[1,2],\"status\":\"White timed out\",\"4\":{\"player\":0,\
             \"board_player\":34628173824,\"board_opponent\":68853694464},\"5\":{\"policy\":37}}]",
            "  a b c d e f g h\n1 - - - - - - - -\n2 - - - - - - - - * to move\n3 - - - - - - - -\n\
             4 - - - O * - - -\n5 - - - * O - - -\n6 - - - - - - - -\n7 - - - - - - - -\n\
             8 - - - - - - - -\n",
            "0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,0\n0,0,3,4,0,0,0,0\n0,0,0,(),##,0,0,0\n\
             0,0,0,##,(),1,0,0\n0,0,0,2,0,0,0,0\n0,0,0,0,0,0,0,0\n0,0,0,0,0,0,0,0\n",
        ]);
        seeds.extend([BOARD, TRANSCRIPT, GGF, SGF, PGN].iter().flat_map(|target| (target.seeds)()));
        seeds
    },
    run: |data| {
        Reader::new(data).into_iter().flatten().for_each(drop);
        Reader::from_bytes(data).is_ok_and(check_all)
    },
};

fn parse_text(parse: fn(&str) -> Result<Record, Error>, data: &[u8]) -> bool {
    parse(&String::from_utf8_lossy(data)).inspect(check).is_ok()
}

/// Checks each record, and says whether there is one and no error.
fn check_all<P>(entries: impl Iterator<Item = (P, Result<Record, Error>)>) -> bool {
    let are_sound: Vec<_> = entries.map(|(_, record)| record.inspect(check).is_ok()).collect();
    !are_sound.is_empty() && !are_sound.contains(&false)
}

fn check(record: &Record) {
    let read = |text: &str| {
        let entries: Vec<_> = Reader::from_bytes(text).expect("it is text").collect();
        match <[_; 1]>::try_from(entries) {
            Ok([(_, Ok(record))]) => record,
            entries => panic!("{text} reads as {entries:?}"),
        }
    };
    let outline = |record: &Record| {
        record.root().descendants().map(|it| (it.position(), it.is_played())).collect::<Vec<_>>()
    };
    for format in [Format::Ggf, Format::Sgf, Format::Pgn, Format::Csv] {
        let text = format!("{}\n{}", format.header().unwrap_or_default(), format.display(record));
        let copy = read(&text);
        assert_eq!((copy.game(), copy.result()), (record.game(), record.result()), "{text}");
        if matches!(format, Format::Sgf | Format::Pgn) {
            assert_eq!(outline(&copy), outline(record), "{text}");
        }
    }
    let moves = transcript::display(record.game()).to_string();
    assert_eq!(transcript::display(read(&moves).game()).to_string(), moves);
    assert_eq!(read(&obf::display(record).to_string()).position(), record.position());

    let mut filter = Filter::default();
    filter.player = record.black.name.as_deref().map(Into::into);
    filter.event = record.event.as_deref().map(Into::into);
    filter.years = record.year().and_then(|year| year.to_string().parse().ok());
    filter.through = Some(record.game().start());
    assert!(filter.matches(record), "{record:?} fails its own {filter:?}");
}
