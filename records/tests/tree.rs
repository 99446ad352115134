//! Notes and variations: reading, editing and writing them.

mod common;

use common::*;
use outflank_board::Move;
use outflank_records::{Ending, GameResult, Mark, Record, pgn, sgf};

fn line(moves: &str) -> Vec<Move> {
    moves.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// A record's moves as PGN on one line, once both formats are known to keep all of it.
#[track_caller]
fn text(record: &Record) -> String {
    let (as_sgf, as_pgn) = (sgf::display(record).to_string(), pgn::display(record).to_string());
    assert_eq!(&only(&as_sgf), record, "{as_sgf}");
    assert_eq!(&only(&as_pgn), record, "{as_pgn}");
    as_pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn notes_and_variations_are_read_from_both_formats() {
    let wanted = "{intro} 1. f5 {a} 1... d6?! $14 (1... f6 {before after} 2. e6 (2. d3!!)) 2. c3 *";
    let from_pgn = "{intro} 1. f5 ;a\nd6 $6 $14 ({before} 1... f6 {after} e6 (d3!!)) 2. c3";
    assert_eq!(text(&pgn::parse(from_pgn).unwrap()), wanted);
    let from_sgf = "(;C[intro];C[a]B[fe](;W[d6]DO[]NAG[14];B[c3])\
                    (;W[f6]C[before];C[after](;B[e6])(;B[d3]TE[2])))";
    assert_eq!(text(&only(from_sgf)), wanted);
}

#[test]
fn a_move_tried_at_the_end_is_a_variation_until_it_is_played() {
    let mut record = only("[Result \"1-0\"]\n1. f5 d6 (f4)");
    record.annotate(&line("f5 d6 c3"), |note| note.add_mark(Mark::GOOD)).unwrap();
    assert_eq!(text(&record), "1. f5 d6 (1... d6 2. c3!) (1... f4) 1-0");
    assert_eq!((&*moves(&record), record.variations()), ("f5d6", 2));
    record.play(line("c3")[0], Default::default()).unwrap();
    assert_eq!(text(&record), "1. f5 d6 (1... f4) 2. c3! 1-0");
    record.end_game_after(0);
    assert_eq!(text(&record), "(1. f5 d6 (1... f4) 2. c3!) *");
}

#[test]
fn edits_keep_the_game_as_played_unless_they_are_meant_to_change_it() {
    let mut record = pgn::parse("1. f5 d6 (f6 e6) (f4 e3 (d3 c4)) 2. c3 1-0").unwrap();
    assert!(record.add(&line("f5 a1")).is_err() && !record.promote(&line("c4")));
    assert!(record.promote(&line("f5 f4 d3")) && record.delete(&line("f5 f6 e6")));
    assert_eq!(text(&record), "1. f5 d6 (1... f4 2. d3 (2. e3) 2... c4) (1... f6) 2. c3 1-0");
    record.make_main_line(&line("f5 f4")).unwrap();
    assert_eq!(text(&record), "1. f5 f4 (1... d6 2. c3) (1... f6) 2. d3 (2. e3) 2... c4 *");
    assert!(record.delete(&line("f5 f4")) && !record.delete(&[]));
    assert_eq!(text(&record), "1. f5 (1. f5 d6 (1... f6) 2. c3) *");
}

#[test]
fn merging_adds_what_is_new_once() {
    let mut record = pgn::parse("1. f5 {mine} d6 2. c3 0-1").unwrap();
    let other = pgn::parse("1. f5! {yours} f6 (d6 c3 d3) 1-0").unwrap();
    for _ in 0..2 {
        record.merge(&other).unwrap();
        assert_eq!(text(&record), "1. f5! {mine yours} 1... d6 (1... f6) 2. c3 (2. c3 d3) 0-1");
    }
    record.merge(&only(format!("{};e6", only("f5f6").position()))).unwrap();
    assert!(record.node(&line("f5 f6 e6")).is_some());
    assert!(record.merge(&only("c4").position().into()).is_err());
}

#[test]
fn each_line_is_a_game_and_only_the_played_one_has_the_result() {
    let record = pgn::parse("1. f5 {a} d6 (f6 e6 (d3)) 2. c3 1-0").unwrap();
    let lines: Vec<_> = record.lines().map(|line| text(&line)).collect();
    let tails = ["d6 2. c3 1-0", "f6 2. e6 *", "f6 2. d3 *"];
    assert_eq!(lines, tails.map(|tail| format!("1. f5 {{a}} 1... {tail}")));
}

#[test]
fn a_pass_may_be_left_out_of_a_line_and_may_have_a_note() {
    let mut record = only(BEFORE_PASS);
    let before: Vec<_> = record.game().moves().collect();
    record.add(&[&before[..], &line("e3")].concat()).unwrap();
    assert!(text(&record).ends_with("c1 (4... c1 5. -- e3) *"));
    record.annotate(&[before, line("pass")].concat(), |it| it.add_comment("stuck")).unwrap();
    assert!(text(&record).ends_with("5. -- {stuck} 5... e3) *"));
}

#[test]
fn a_faulty_variation_costs_only_itself() {
    for file in [
        "[Event \"\"]\nf5 d6 (f6 a1 b1 (c1)) (f4) c3",
        "(;B[f5](;W[d6];B[c3])(;W[f6];B[a1])(;W[f4]))",
    ] {
        let record = only(file);
        assert_eq!(
            record.lines().map(|it| moves(&it)).collect::<Vec<_>>(),
            ["f5d6c3", "f5f6", "f5f4"]
        );
        assert_eq!(record.unread.len(), 1);
        assert_eq!(record.unread[0].text, "move 3 (a1) is illegal: a1 flips no disc");
    }
}

#[test]
fn tags_of_any_name_survive() {
    let mut record = only("(;GM[2]GN[name]BR[3d]RO[2]TM[300]LB[aa:x][bb:y];B[f5]TR[aa][bb])");
    for name in ["OutflankOpponent", "B", "SZ", "BO"] {
        record.set_tag(name, Some("a]\n(;GM[2]\"\\n "));
    }
    record.set_result(GameResult::counted(20, 30, Ending::Disconnection));
    let again = only(pgn::display(&only(sgf::display(&record).to_string())).to_string());
    assert!(record.tags.iter().all(|tag| again.tags.contains(tag)), "{again:?}");
    assert_eq!((again.result(), again.black.clock), (record.result(), record.black.clock));
    assert!(again.notes().eq(record.notes()) && again.tag("BlackRank") == Some("3d"));
    assert!(sgf::parse("(;B[f5])(;B[c4])").is_err());
}
