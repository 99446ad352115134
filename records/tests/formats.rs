//! Each format as programs and people write it.

mod common;

use std::{fs, time::Duration};

use common::*;
use outflank_board::{Color, Move, Position};
use outflank_records::{
    Ending, GameResult, MoveNote, NameQuery, Reader, TimeControl, WthorNames, ggf, obf, pgn, sgf,
};

#[test]
fn transcripts_read_as_people_paste_them() {
    for text in [
        "F5d6C3d3",
        "f5 d6\tc3  d3",
        "f5, d6, c3, d3,",
        "f5-d6-c3-d3",
        "1.f5 2.d6 3.c3 4.d3 *",
        "1. F5 D6 2. C3 D3 33-31",
        "1) f5 d6\n\n2) c3 d3\n",
        "f5d6c3d3 -18",
        "f5d6c3d3   Some name, or 2",
        "f5d6c3d3 # not c4",
        "id,winner,moves\n1234,-1,\"f5d6c3d3\"",
        &format!("{START};f5d6c3d3"),
    ] {
        assert_eq!(summary(text), ["f5d6c3d3"], "{text}");
    }
    assert_eq!(only("f5d6c3d3c4  Tiger").comment.unwrap(), "Tiger");
    assert_eq!(summary("1. f5d6c3\n2. f5f6e6"), ["f5d6c3", "f5f6e6"]);
    assert_eq!(summary("1. f5 d6\n2. c3\n1. f5 f6\nf5f4"), ["f5d6c3", "f5f6", "f5f4"]);
}

#[test]
fn passes_may_be_written_or_not() {
    let game = only(format!("{BEFORE_PASS}e3")).into_game();
    assert_eq!(game.moves().nth(8), Some(Move::Pass));
    for pass in ["pass", " PA ", "ps", "--", " 5. -- "] {
        assert_eq!(only(format!("{BEFORE_PASS}{pass}e3")).game(), &game, "{pass}");
    }
    assert_refused("f5 pass d6", "move 2 (pass) is illegal");
}

#[test]
fn a_mistyped_move_never_passes_for_a_name() {
    for text in ["f5d6c", "f5d6 c", "f5d6c9", "f5 d6 i3", "f5 d6 xx d3", "f5 d6 c10", "f5 d6 3c"] {
        assert_refused(text, "move 3 is");
    }
    assert_refused("z5d6c3", "move 1 is");
}

#[test]
fn position_lines_give_their_scores() {
    let listed = vec![("d3".parse().unwrap(), -2), ("f5".parse().unwrap(), 4)];
    for (tail, score, moves) in [
        ("", None, &vec![]),
        ("; -6;", Some(-6), &vec![]),
        (" % +08", Some(8), &vec![]),
        (",+8", Some(8), &vec![]),
        (" % 40 is its number", None, &vec![]),
        ("; +2; % +4", Some(2), &vec![]),
        ("; D3:-2; F5:+4; --:-127;", Some(4), &listed),
        (";d3: -2;f5: 4", Some(4), &listed),
        (" % D3:-02 F5:+04", Some(4), &listed),
    ] {
        let record = only(format!("{START}{tail}"));
        assert_eq!(record.position(), Position::START);
        assert_eq!((record.expected.score, &record.expected.moves), (score, moves), "{tail}");
        assert_eq!(only(obf::display(&record).to_string()).expected, record.expected);
    }
    let must_pass = only(BEFORE_PASS).position();
    assert_eq!(only(format!("{must_pass} % PS:-50")).expected.moves, [(Move::Pass, -50)]);
}

#[test]
fn boards_have_several_spellings() {
    for text in [
        START.replace(' ', ""),
        START.replace(' ', ";"),
        START.replace(" X", ",Black"),
        START.replace('-', ".").replace('X', "b").replace('O', "w"),
        "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1".into(),
    ] {
        assert_eq!(only(&text).position(), Position::START, "{text}");
    }
}

#[test]
fn bad_position_lines_name_their_fault() {
    assert_refused(&START[1..], "has 64 symbols");
    assert_refused(format!("-{START}"), "has 66 symbols");
    assert_refused(START.replace(" X", "O X"), "has 66 symbols");
    assert_refused(START.replace("OX", "O?"), "square e4");
    assert_refused(format!("{START}; +66;"), "from -64 to 64");
    assert_refused(format!("{START}; F5:+x;"), "from -64 to 64");
    assert_refused(format!("{START}; A1:+2;"), "a1 flips no disc");
}

#[test]
fn ggf_gives_clocks_and_forgives_its_extras() {
    let mut record = ggf::parse(
        "(;GM[othello]PB[a[1]]PW[]RE[?]TB[1:00/2/0:30]TW[0]KB[c4/1]XY[z]\
         B[F5/-1,50/4.0E-1]W[d6/oops/-3]B[C3//10];)",
    )
    .unwrap();
    let seconds = Duration::from_secs_f64;
    assert_eq!(moves(&record), "f5d6c3");
    assert_eq!((record.black.name.as_deref(), &record.white.name), (Some("a[1]"), &None));
    assert_eq!(record.notes().next(), Some(&MoveNote::new(Some(-1.5), Some(seconds(0.4)))));
    assert_eq!(record.notes().nth(1), Some(&MoveNote::default()));
    assert!(ggf::display(&record).to_string().contains("TB[01:00/00:02/00:30]"));
    assert_eq!(record.time_left(Color::Black), Some(seconds(53.6)));
    assert_eq!((record.time_left(Color::White), record.result()), (None, None));
    let unread: Vec<_> = record.unread.drain(..).map(|it| it.what).collect();
    assert_eq!(unread, ["evaluation", "move time"]);
    assert_eq!((record.tag("XY"), record.tags.len()), (Some("z"), 2));
    record.tags.clear();
    assert_eq!(ggf::parse(&ggf::display(&record).to_string()).unwrap(), record);

    let mut record = only("f5");
    record.white.clock = Some(TimeControl::new(seconds(2.0), seconds(0.05)));
    assert_eq!(ggf::parse(&ggf::display(&record).to_string()).unwrap(), record);
}

#[test]
fn colours_are_checked_and_missing_passes_added() {
    let text = ggf::display(&only(format!("{BEFORE_PASS}e3"))).to_string();
    assert_eq!(only(text.replace("B[PA]", "")), only(&text));
    assert_refused(text.replace("B[PA]W", "B"), "move 9 (e3) is illegal: it is not Black's turn");
    assert_refused("(;GM[2];B[f5];B[d6])", "it is not Black's turn");
}

#[test]
fn results_are_read_with_their_reasons() {
    let (scored, won_by) = (GameResult::scored, GameResult::won_by);
    for (text, result) in [
        ("(;GM[Othello]RE[-12.00:t];)", Some(scored(-12, Ending::Timeout))),
        ("(;GM[Othello]KM[-2.5]RE[+0.5];)", Some(scored(-2, Ending::Normal))),
        ("(;GM[Othello]RE[-127.000];)", None),
        ("(;GM[2]RE[W+24.0])", Some(scored(-24, Ending::Normal))),
        ("(;GM[2]RE[B+Resign])", Some(won_by(Color::Black, Ending::Resignation))),
        ("(;GM[2]RE[Void])", None),
        ("[Result \"47-17\"]\n1. f5", GameResult::counted(47, 17, Ending::Normal)),
        ("[Event \"\"]\n1. f5 0-1", Some(won_by(Color::White, Ending::Normal))),
    ] {
        assert_eq!(only(text).result(), result, "{text}");
    }
    let wipeout = only("[Result \"0-1\"]\nd3 c3 b3 d2 e1 d6 d7 e3 f4");
    assert_eq!(wipeout.result(), GameResult::counted(64, 0, Ending::Normal));
}

#[test]
fn other_games_are_refused_by_name() {
    assert_refused("(;GM[Othello]TY[10];)", "a 10x10 board");
    assert_refused("(;GM[Othello]BO[4 ---- -O*- -*O- ---- *];)", "a 4x4 board");
    assert_refused("(;GM[Othello]TY[s8ar20];)", "anti-Othello");
    assert_refused("(;GM[Amazons];)", "Amazons");
    assert_refused("(;GM[1]SZ[19];B[dd])", "Go");
    assert_refused("(;GM[2]SZ[6])", "a 6x6 board");
    assert_refused("[Variant \"anti\"]\n1. f5", "anti");
}

#[test]
fn sgf_follows_the_main_line_in_either_spelling() {
    let text = "(\n;GM[2]PB[A\\\r\nda]C[a \\] and a )\n(;GM[2\\]]\n;B[fe]\n(;W[df](;B[C3])(;B[c4]))\n(;W[f6]))";
    assert_eq!(summary(text), ["f5d6c3"]);
    assert_eq!(only(text).black.name.unwrap(), "Ada");
    let set_up = only("(;GM[2]AB[aa:bb]AW[c2][h8];W[];B[d2])").into_game();
    assert_eq!(set_up.start().discs(Color::Black).bits(), 0x303);
    assert_eq!(set_up.history().len(), 2);
    assert_refused("(;GM[2];B[f5];AW[a1])", "after the first move");
}

#[test]
fn sgf_writes_a_pass_only_at_the_end() {
    let text = |tail| sgf::display(&only(format!("{BEFORE_PASS}{tail}"))).to_string();
    assert!(text("e3").ends_with(";W[c1];W[e3])"));
    assert!(text("pass").ends_with(";W[c1];B[PA])"));
}

#[test]
fn sgf_names_its_character_set() {
    assert_eq!(only(b"(;GM[2]CA[latin1]PB[Ren\xe9])").black.name.unwrap(), "René");
    assert_refused(b"(;GM[2]PB[Ren\xe9])", "--encoding latin1");
    assert_eq!(only(b"(;GM[2]CA[ISO-8859-2]PB[\xa3ucja])").black.name.unwrap(), "Łucja");
}

#[test]
fn pgn_finds_its_main_line_among_comments_variations_and_numbers() {
    let text = "[Event \"a\"] [Black \"A \"B\" C\"]\n\n1.f5! {not\nf6} d6 $2 (1... f4 (f6)) ; e6\n\
                7. c3\n[Event \"no moves\"]\n[Event \"c\"]\nF5 1/2-1/2\n{drawn}";
    assert_eq!(summary(text), ["f5d6c3", &format!("{START};"), "f5"]);
    assert_eq!(records(text)[0].black.name.as_deref(), Some("A \"B\" C"));
}

#[test]
fn dates_take_each_formats_form() {
    for (date, in_sgf, in_pgn) in [
        ("2003.12.15_12:33:18.MST", "2003-12-15", "2003.12.15"),
        ("2000-4-16 11:13 EST", "2000-04-16", "2000.04.16"),
        ("1000000000", "2001-09-09", "2001.09.09"),
        ("1977", "1977", "1977.??.??"),
        ("01/02/2024", "01/02/2024", "01/02/2024"),
    ] {
        let record = only(format!("(;GM[Othello]DT[{date}];)"));
        assert!(sgf::display(&record).to_string().contains(&format!("DT[{in_sgf}]")), "{date}");
        assert!(pgn::display(&record).to_string().contains(&format!("\"{in_pgn}\"")), "{date}");
    }
}

#[test]
fn wthor_takes_names_from_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let names = |names: &[&[u8]], width| {
        let padded = names.iter().flat_map(|name| name.iter().chain(&[0; 26]).take(width));
        wthor_header(0, names.len() as u8).into_iter().chain(padded.copied()).collect::<Vec<_>>()
    };
    fs::write(folder.path().join("wthor.JOU"), names(&[b"???", b"Ada"], 20)).unwrap();
    fs::write(folder.path().join("club.trn"), names(&[b"\xc9t\xe9"], 26)).unwrap();
    let path = folder.path().join("games");
    fs::write(&path, [wthor_header(1, 0), wthor_game(&[56, 64, 33])].concat()).unwrap();

    let record = Reader::open(path).unwrap().next().unwrap().1.unwrap();
    assert_eq!(moves(&record), "f5d6c3");
    assert_eq!(record.result(), GameResult::counted(40, 24, Ending::Normal));
    let fields = [&record.black.name, &record.white.name, &record.event, &record.date];
    assert_eq!(fields.map(Option::as_deref), [Some("Ada"), None, Some("Été"), Some("2001")]);
    let error = Reader::open(folder.path().join("club.trn")).err().unwrap();
    assert!(error.to_string().contains("name file"));
}

#[test]
fn a_wthor_game_has_a_perfect_score_only_if_it_reaches_the_solved_position() {
    let mut position = Position::START;
    let mut next_code = || {
        position = position.play(Move::Pass).unwrap_or(position);
        let square = position.legal_moves().first().unwrap();
        position = position.play(square.into()).unwrap();
        (10 * (square.index() / 8) + square.index() % 8 + 11) as u8
    };
    let codes: Vec<_> = (0..36).map(|_| next_code()).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    fs::write(&path, [wthor_header(2, 0), wthor_game(&codes), wthor_game(&codes[..35])].concat())
        .unwrap();
    let scores = Reader::open(path).unwrap().map(|it| it.1.unwrap().expected.perfect_play);
    assert_eq!(scores.collect::<Vec<_>>(), [Some((24, 0)), None]);
}

#[test]
fn damaged_wthor_games_are_reported() {
    assert_eq!(
        summary([wthor_header(3, 0), wthor_game(&[56, 99]), wthor_game(&[56])].concat()),
        [
            "1: move 2 is \"99\", which is not a square from a1 to h8 or a pass",
            "f5",
            "3: the file is cut short: its header counts 3 games"
        ]
    );
}

#[test]
fn ggf_and_pgn_hold_only_what_other_programs_read() {
    let mut record = only(format!("{BEFORE_PASS}e3"));
    (record.event, record.comment) = (Some("Cup ;)".into()), Some("Event: none".into()));
    record.black.clock =
        Some(TimeControl::new(Duration::from_millis(500), Duration::from_millis(100)));
    record.white.clock = record.black.clock;
    record.set_result(Some(GameResult::scored(2, Ending::Agreement)));
    record.set_imposed_moves(8);
    let text = ggf::display(&record).to_string();
    assert!(text.contains("TI[00:01]TY[8]RE[+2.000]") && !text.contains("EV["), "{text}");
    assert_eq!((text.matches(";)").count(), &only(&text)), (1, &record));

    let text = pgn::display(&record).to_string();
    for part in
        ["5. -- e3", "[Time \"", "[BlackElo \"0\"]", "[WhiteElo \"0\"]", "[Variant \"xot\"]"]
    {
        assert!(text.contains(part), "{text}");
    }
    assert_eq!((only(&text).black.rating, only(&text).imposed_moves()), (None, 8));
}

#[test]
fn what_version_0_1_wrote_is_read_whole() {
    let record = only(
        "(;GM[Othello]EV[Cup]PB[a%5B1%5D]CO[note]TI[00:00.100/00:00.050]TY[8]RE[+2.000:s]B[f5];)",
    );
    let texts = [&record.event, &record.black.name, &record.comment].map(Option::as_deref);
    assert_eq!(texts, [Some("Cup"), Some("a[1]"), Some("note")]);
    assert_eq!(
        record.white.clock,
        Some(TimeControl::new(Duration::from_millis(100), Duration::from_millis(50)))
    );
    assert_eq!(record.result(), Some(GameResult::scored(2, Ending::Agreement)));
    let pgn = "[Event \"?\"]\n\n1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. pass e3\n*\n";
    assert_eq!(summary(pgn), [format!("{BEFORE_PASS}e3")]);
}

#[test]
fn wthor_in_memory_takes_names_from_bytes() {
    let mut names = WthorNames::default();
    names.add_file("WTHOR.JOU", &[wthor_header(0, 2), vec![0; 20], b"Ada".repeat(7)].concat());
    names.add_file("notes.txt", &[b'x'; 99]);
    let games = Reader::from_bytes([wthor_header(1, 0), wthor_game(&[56])].concat()).unwrap();
    let record = games.with_names(&names).next().unwrap().1.unwrap();
    assert_eq!((record.black.name.unwrap().len(), record.event), (20, None));
}

#[test]
fn names_match_as_wthor_cuts_them() {
    let matches = |query, name| NameQuery::new(query).matches(name);
    assert!(matches("Maximiliana van den Berg", "van den Berg Maximi"));
    assert!(matches("Soren Lokke", "LØKKE Søren") && matches("山田 太郎", "山田太郎"));
    assert!(!matches("Maximiliana", "van den Berg Maximi") && !matches("Player A", "Player B"));
}
