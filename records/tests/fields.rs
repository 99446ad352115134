//! Results, ratings, variants and boards under the names that sites give them.

mod common;

use common::*;

fn result(text: &str) -> String {
    only(text).result().map_or("none".into(), |result| result.to_string())
}

#[test]
fn a_result_says_only_what_its_text_says() {
    for (text, wanted) in [
        ("1-0", "Black won"),
        ("0 : 2", "White won"),
        ("1-1", "Draw"),
        ("0.5-0.5", "Draw"),
        ("1½-½", "Black won"),
        ("0-0", "none"),
        ("*", "none"),
        ("20–30", "White won 30-20"),
        ("32-32", "Draw 32-32"),
        ("-3", "White won by 3"),
        ("W+0.5", "White won by 1"),
        ("B+Time", "Black won on time"),
        ("white", "White won"),
        ("White wins 40-24", "White won 40-24"),
        ("Black won by 6 discs", "Black won by 6"),
        ("Black timed out", "White won on time"),
        ("White resigned, Black wins", "Black won by resignation"),
        ("Time Lord resigned", "White won by resignation"),
        ("Time Lord won", "Black won"),
        ("Time Lord resigned, Bo won", "White won by resignation"),
        ("Time Lord lost on time. Bo wins.", "White won on time"),
        ("Black has run out of time", "White won on time"),
        ("Winner: White", "White won"),
        ("The game ended in a draw", "Draw"),
        ("W+12 (time)", "White won by 12, on time"),
        ("Draw by agreement", "Draw by agreement"),
        ("1-0 (time)", "Black won on time"),
        ("White\x01wins\x0140-24", "White won 40-24"),
        ("黒の勝ち", "Black won"),
    ] {
        for file in [
            format!("black;white;result;moves\nTime Lord;Bo;{text};f5d6"),
            format!("[Black \"Time Lord\"]\n[Result \"{text}\"]\n1. f5 d6"),
            format!("(;GM[2]PB[Time Lord]RE[{text}];B[f5];W[d6])"),
        ] {
            assert_eq!((result(&file), only(&file).unread), (wanted.into(), vec![]), "{file}");
        }
    }
}

#[test]
fn a_winner_that_the_finished_board_overrules_is_reported() {
    let cause = "left out, because the finished board has another winner";
    for (stated, wanted, example) in [
        ("0-1", "Black won 64-0", Some("0-1")),
        ("W+4", "Black won 64-0", Some("W+4")),
        ("draw", "Black won 64-0", Some("1/2-1/2")),
        ("13-0", "Black won 64-0", None),
        ("W+T", "White won on time", None),
    ] {
        let file = format!("moves,result\nd3c3b3d2e1d6d7e3f4,{stated}");
        let mut report = outflank_records::ReadingReport::default();
        assert!(report.admits(&Default::default(), &only(&file), &"line 2"));
        let warning = example.map(|it| format!("{cause}: 1 result (line 2: {it:?})"));
        assert_eq!((&*result(&file), report.warnings().next()), (wanted, warning), "{file}");
    }
}

#[test]
fn several_fields_make_one_result() {
    for (fields, wanted, unread) in [
        (r#""winner":"white","margin":4"#, "White won by 4", 0),
        (r#""winner":"Draw""#, "Draw", 0),
        (r#""scores":[20,30]"#, "White won 30-20", 0),
        (r#""scores":[20,30],"winner":1,"ending":"time""#, "Black won on time", 1),
        (r#""black_score":1,"white_score":0"#, "Black won", 0),
        (r#""black_discs":3,"white_discs":3"#, "none", 0),
        (r#""result":"1-0","status":"resigned""#, "Black won by resignation", 0),
        (r#""status":"archived""#, "none", 0),
        (r#""status":"timeout""#, "none", 1),
        (r#""result":"50-50""#, "none", 1),
    ] {
        let file = format!(r#"{{"moves":"f5d6",{fields}}}"#);
        assert_eq!((&*result(&file), only(&file).unread.len()), (wanted, unread), "{file}");
    }
    for (status, wanted) in
        [("WIN:TIMEUP", "White won on time"), ("LOSE:ODD", "Black won"), ("DRAW", "Draw")]
    {
        assert_eq!(result(&format!(r#"{{"moves":[{{"m":"f5"}},{{"s":"{status}"}}]}}"#)), wanted);
    }
}

#[test]
fn ratings_may_have_their_thousands_set_off() {
    for text in ["1,850.5", "1.850,5", "1 850,5", "1'850.5", "1850,50", "1850.5?"] {
        assert_eq!(
            only(format!("black_elo;moves\n{text};f5")).black.rating,
            Some(1850.5),
            "{text}"
        );
    }
}

#[test]
fn other_rules_refuse_a_record_wherever_they_are_named() {
    for file in [
        r#"{"moves":"f5d6","variant":"hexa"}"#,
        r#"{"moves":"f5d6","type":"rated","variant":"grand"}"#,
        r#"{"moves":"f5d6","mode":"Anti-Reversi"}"#,
        r#"{"moves":"f5d6","anti":true}"#,
        r#"{"moves":"f5d6","holes":["a1"]}"#,
        r#"{"moves":"f5d6","board_size":10}"#,
        r#"{"variant":"anti","games":[{"moves":"f5d6"},{"moves":"f5f6"}]}"#,
        "type,moves\n2,f5d6",
        "Rules: fewest discs win\nf5d6",
        "[GameType \"Anti\"]\n1. f5",
        "[BoardSize \"10\"]\n1. f5",
        "(;GM[2]RU[Anti];B[f5])",
        "(;GM[Othello]TY[8q]B[f5];)",
    ] {
        assert_refused(file, "is not supported");
    }
    let usual = r#"{"moves":"f5d6","type":0,"mode":"hard","anti":false,"holes":[],"board":7,"start":"10:30"}"#;
    assert_eq!(summary(usual), ["f5d6"]);
}

#[test]
fn a_board_beside_moves_is_never_skipped() {
    let after_f5 = only("f5").position().squares_text();
    assert_eq!(summary(format!("board,moves\n{after_f5},d6c3")), [format!("{after_f5} O;d6c3")]);
    for board in
        [after_f5.replace('X', "@"), after_f5.replace(['X', 'O', '-'], "1"), "problem 7".into()]
    {
        for key in ["board", "start"] {
            let file = format!(r#"{{"{key}":"{board}","moves":"f5d6c3d3c4"}}"#);
            assert!(summary(&file)[0].starts_with("1: "), "{file}");
        }
    }
    assert_refused(r#"{"start":{"black":1,"white":2},"moves":"f5"}"#, "cannot be read");
    assert_refused("[SetUp \"1\"]\n1. f5", "FEN is missing");
    assert_refused("(;GM[2]HA[2];B[f5])", "handicap");
}

#[test]
fn a_quoted_cell_may_end_on_a_line_that_looks_like_a_row() {
    let record = only("black,white,type,moves\n\"Ada\nLee\",Bo,ｒｅｖｅｒｓｉ,f5d6");
    assert_eq!((record.black.name.as_deref(), &*moves(&record)), (Some("Ada Lee"), "f5d6"));
}

#[test]
fn a_termination_that_disagrees_with_the_result_changes_it_in_no_format() {
    for (text, result) in [
        ("[Termination \"time forfeit\"]\ne6 f4 e3 f6 g5 d6 e7 f5 c5 *", "Black won 64-0"),
        ("(;GM[2]RE[B+R]XT[Termination:who knows];B[f5])", "Black won by resignation"),
        ("(;GM[2]RE[B+T]XT[Termination:Black timed out];B[f5])", "Black won on time"),
    ] {
        for write in WRITERS {
            assert_eq!(only(write(&only(text))).result().unwrap().to_string(), result);
        }
    }
}

#[test]
fn a_phrase_that_is_not_plain_names_no_winner_and_is_reported() {
    for text in [
        "Black did not win",
        "White's opponent resigned",
        "Black: opponent resigned",
        "Black offered a draw, then resigned",
        "Draw declined",
        "Lost to Black",
    ] {
        let record = only(format!("(;GM[2]RE[{text}];B[f5])"));
        assert_eq!((record.result(), record.unread.len()), (None, 1), "{text}");
    }
}

#[test]
fn neither_a_phrase_nor_a_name_overturns_a_stated_winner() {
    for (black, stated, termination, wanted) in [
        ("Ada", "0-1", "Ada resigned, Bo won", "White won by resignation"),
        ("Ada", "1-0", "Ada's opponent resigned", "Black won by resignation"),
        ("Ada", "0-1", "Black offered a draw, then resigned", "White won by resignation"),
        ("Ada White", "1-0", "White won on time", "Black won on time"),
        ("Time", "1-0", "time forfeit", "Black won on time"),
        ("draw", "1/2-1/2", "normal", "Draw"),
    ] {
        let tags = format!("[Black \"{black}\"]\n[Termination \"{termination}\"]");
        let record = only(format!("{tags}\n[Result \"{stated}\"]\n1. f5 d6"));
        for write in WRITERS {
            assert_eq!(result(&write(&record)), wanted, "{termination}");
        }
    }
    assert_eq!(result("black,white,winner,moves\ndraw,Bo,draw,f5d6"), "Draw");
}

#[test]
fn a_variation_that_repeats_a_move_leaves_its_evaluation_alone() {
    for text in [
        "(;GM[2];B[f5](;W[d6]V[1])(;W[d6]V[-9];B[c3]))",
        "1. f5 d6 {[%eval 1]} (1... d6 {[%eval -9]} 2. c3)",
    ] {
        assert_eq!(only(text).notes().nth(1).unwrap().eval.map(f64::abs), Some(1.0), "{text}");
    }
}
