//! Games and boards as people paste them, and as other programs export them.

mod common;

use std::{fs, path::Path};

use common::*;
use outflank_board::Color;
use outflank_records::{Ending, GameResult, Reader, Record, csv, obf};

const A: &str = "f5f6d3e3f2g5h5e2f7c4d2e1f4g4c3c2b3c5h4g1d1a2f1d6f3c1c6b6b5a6b7h6g3b4a7g7a3d7b2a8\
                 h7h8b8h2a5g2e8a4f8c7e6h3c8d8b1a1g6g8e7h1";
const B: &str = "c4c5d6e7b5a5b6e3a6b4b3c3";
const C: &str = "e6f6g6d6c3f3c7d7e3h6";
const Q: &str = "XOOOOO-OXOOOOO-OXOOOOOOOXX-XOOO-OOXOXXOX-XOXOXOXXO-OOOXX---OOXXX O";

fn case(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap()
}

fn names(record: &Record) -> [Option<&str>; 2] {
    [record.black.name.as_deref(), record.white.name.as_deref()]
}

#[test]
fn the_games_of_known_files_are_read() {
    for (name, games) in [
        ("fullwidth-tail.txt", &[B][..]),
        ("fullwidth-first-line.txt", &[B, C]),
        ("fullwidth-only.txt", &[B]),
        ("name-first-silent.txt", &["c4c5", C]),
        ("name-first.txt", &["c4c5", B, C]),
        ("label.txt", &[B]),
        ("joined-with-marks.pgn", &["f5d6", "f5f6"]),
        ("unclosed-comment.pgn", &["1: a comment or variation is never closed", "f5f6", "f5f4"]),
        ("gogui.sgf", &["f5d6"]),
        ("moves-array.json", &["c4c5d6e7"]),
        ("signed-moves.gam", &[A]),
        ("wrapped.txt", &[A]),
        ("number-grid.txt", &[A]),
    ] {
        assert_eq!(summary(case(name)), games, "{name}");
    }
}

#[test]
fn names_and_results_come_with_the_games() {
    for name in
        ["quest.json", "saved-with-fields.txt", "shared-from-app.txt", "names-before-moves.csv"]
    {
        let twice = records([case(name), b"\n".into(), case(name)].concat());
        assert_eq!(twice, [only(case(name)), only(case(name))], "{name}");
        assert_eq!(moves(&twice[0]), A, "{name}");
        assert_eq!(names(&twice[0]), [Some("Player A"), Some("Player B")], "{name}");
    }
    let joined = records(case("joined-with-marks.pgn"));
    assert_eq!([names(&joined[0])[0], names(&joined[1])[0]], [Some("Player A"), Some("Player B")]);
    let bare = only(case("no-gm-bo.ggf"));
    assert_eq!((&*moves(&bare), bare.result()), (B, Some(GameResult::scored(4, Ending::Normal))));
    assert_eq!(only(case("xot-tag.pgn")).imposed_moves(), 8);
    assert_eq!(only(case("saved-with-fields.txt")).year(), Some(2026));
}

#[test]
fn the_boards_of_known_files_are_read_without_false_scores() {
    for name in ["board-ggs.txt", "board-diagram.txt"] {
        assert_eq!(only(case(name)).position().to_string(), Q, "{name}");
    }
    let scores: Vec<_> =
        records(case("board-move-score.txt")).iter().map(|it| it.expected.score).collect();
    assert_eq!(scores, [None; 3]);
}

#[test]
fn an_ambiguous_file_gets_one_message() {
    for (name, cause) in [
        ("board-no-side.txt", "the side to move is missing"),
        ("board-no-side-score.txt", "the side to move is missing"),
        ("board-digits-name.txt", "the discs are digits"),
        ("fairy-fen.txt", "Fairy-Stockfish"),
        ("action-numbers.txt", "these are numbers"),
        ("joined-without-line-end.txt", "a line end is missing"),
    ] {
        assert_refused(case(name), cause);
    }
    assert_refused(case("action-numbers.txt").repeat(1500), "the same goes for the next 1499");
    assert_refused("{\"moves\":[37,45,19]}\n{\"moves\":[37,43]}", "these are numbers");
    assert_refused("0 0 0 1 2 0 0 0\n".repeat(8), "the discs are digits");
    assert_refused("37 43 18 19 26 29 45 21\n".repeat(30), "these are numbers");
    assert_refused("Openings with f5", "may be a title or a game");
    assert_refused("f5 d6 (c3 d3) c5", "may be a move or a variation");
    assert_refused("f5 d6 с3", "move 3 is");
    assert_eq!(summary("f5\nx\nc4\0\nd3").len(), 4);
    // Among good records each bad one keeps its own place.
    assert_eq!(summary(format!("{0}\n{0}\n{Q}", &Q[..64])).len(), 3);
}

#[test]
fn a_game_may_have_anything_around_it() {
    for text in [
        "Game #3: f5d6c3d3",
        "#1 f5 d6 c3 d3",
        "#1 f5 #2 d6 #3 c3 #4 d3",
        "• f5→d6→c3→d3",
        "①F5②D6③C3④D3",
        "黒f5、白d6、黒c3、白d3。",
        "Black f5, White d6, Black c3, White d3",
        "Move 1: f5\nMove 2: d6\nMove 3: c3\nMove 4: d3",
        "Black: f5\nWhite: d6\nBlack: c3\nWhite: d3",
        "f5 {best} d6 (the usual reply) c3! d3?",
        "f5(+0.5) d6(-1) c3 55% d3",
        "['f5', 'd6', 'c3', 'd3']",
        "[\"f5\", \"d6\", \"c3\", \"d3\"]",
        "A1,f5d6c3d3,p1,p2",
        "C4: f5 d6 c3 d3",
        "5f3a2b9c-77e1-4c2d\tf5d6c3d3\tplayer_a1",
        "https://example.org/view?moves=f5d6c3d3&lang=en",
        "| Tiger | f5d6c3d3 | 52% |",
        "```text\nf5d6c3d3\n```",
        "Round A1\nExported 2026-01-05 10:00\n\nf5d6c3d3\nBlack wins",
        "No,Black,White\n1,f5,d6\n2,c3,d3",
        "id,moves\n7,f5,d6,c3,d3",
        "black,white,ggf\nA,B,(;GM[Othello]B[f5]W[d6]B[c3]W[d3];)",
        "f5d6c\n3d3",
        "\x1b[1;32mF5ーD6ーC3ーD3\x1b[0m",
        "{\"games\": [{\"id\": 1, \"text\": \"f5d6c3d3\"}], \"count\": 1}",
        "{\"position\":{\"startPos\":\"f5d6\",\"moves\":[{\"m\":\"c3\"},{\"m\":\"d3\"}]}}",
    ] {
        assert_eq!(summary(text), ["f5d6c3d3"], "{text}");
    }
    assert_eq!(only("- Tiger: f5d6c3d3c4 | 52").comment.unwrap(), "Tiger");
}

#[test]
fn the_rules_tell_a_new_game_from_the_rest_of_one() {
    for (text, games) in [
        ("f5d6\nc3d3\nf5f6", &["f5d6c3d3", "f5f6"][..]),
        ("f5\nd6\nc3\nd3\nc4", &["f5d6c3d3c4"]),
        ("f5d6\nc4\nd3", &["f5d6", "c4", "d3"]),
        ("f5 f6\nc4 c3\ne6 f4\nc2", &["f5f6c4c3e6f4c2"]),
        ("f5\nd6\n\nc4\ne3", &["f5d6", "c4e3"]),
        ("Tiger\nf5d6\nRose\nf5f6\nCow\nf5f4", &["f5d6", "f5f6", "f5f4"]),
        ("Game 1\nf5d6\nGame 2\nf5f6", &["f5d6", "f5f6"]),
        ("f5d6(;GM[Othello]B[c4];)d3c3", &["f5d6", "c4", "d3c3"]),
        ("[Black \"a\"]\n1. f5 *[Black \"b\"]\n1. c4 *", &["f5", "c4"]),
    ] {
        assert_eq!(summary(text), games, "{text}");
    }
    let spoiled = format!("{}\n{}a1{}\n{}\n{B}", &A[..40], &A[40..60], &A[62..80], &A[80..]);
    assert_eq!(summary(spoiled), ["1: move 31 (a1) is illegal: a1 flips no disc", B]);
}

#[test]
fn fields_go_to_the_game_that_they_touch() {
    for text in [
        "Black: Ada\nWhite: Bo\nf5d6\nWhite: Di\nBlack: Cy\nf5f6",
        "f5d6\nBlack: Ada\nWhite: Bo\nf5f6\nBlack: Cy\nWhite: Di",
        "Black: Ada, White: Bo\nf5d6\n\nEvent: Cup\nBlack: Cy\nWhite: Di\nf5f6",
        "f5d6\nBlack: Ada\nWhite: Bo\nNotes: f5f6 was\nbetter\n\nf5f6\nBlack: Cy\nWhite: Di",
        "White;Black;Moves\nBo;Ada;f5d6\n\"Di\";\"Cy\";\"f5\nf6\"",
        "black\twhite\tplay\nAda\tBo\tf5 d6\nCy\tDi\tf5f6",
        "[{\"black\":\"Ada\",\"white\":\"Bo\",\"moves\":\"f5d6\"},\n{\"players\":[\"Cy\",\"Di\"],\"moves\":[\"f5\",\"f6\"]}]",
    ] {
        let games = records(text);
        assert_eq!(games.iter().map(moves).collect::<Vec<_>>(), ["f5d6", "f5f6"], "{text}");
        let players: Vec<_> = games.iter().flat_map(names).flatten().collect();
        assert_eq!(players, ["Ada", "Bo", "Cy", "Di"], "{text}");
    }
    assert_refused("black,white,moves\nDoe, J,Bo,f5d6", "more cells than the 3 of its header");
    let resigned = only(r#"{"position":{"moves":[{"m":"f5"},{"s":"LOSE:RESIGN"}]}}"#);
    assert_eq!(resigned.result(), Some(GameResult::won_by(Color::Black, Ending::Resignation)));
}

#[test]
fn a_board_may_have_anything_around_it() {
    let squares = &Q[..64];
    for text in [
        format!("ffo-40: {Q} 12 -6"),
        format!("- {squares} (White to move)"),
        format!("17;{squares};w;a8;4"),
        format!("{Q} a8 +4"),
        format!("{squares},O,a8"),
        format!("White to move: {squares}"),
        format!("Board: {squares}\nTurn: white"),
        format!("id,side,board,score\n1,O,{squares},4"),
        format!(r#"{{"board":"{squares}","side":"O","move":"a8","moves":[{{"move":"a8"}}]}}"#),
        Q.replace('X', "●").replace('O', "○").replace('-', "・"),
    ] {
        let record = only(&text);
        assert_eq!((&*record.position().to_string(), record.expected.score), (Q, None), "{text}");
    }
    assert_eq!(only(format!("board;scores\n{Q}; +4; C4:+2;")).expected.score, Some(4));
    assert_eq!(only(format!("board,side\n{},X", ".".repeat(64))).position().empties(), 64);
    assert_refused(format!("- {squares}"), "the side to move is missing");
    assert_refused(format!("{squares} Black wins"), "the side to move is missing");
    assert_refused(format!("id7 {}", &Q[1..]), "has 64 symbols");
    assert_eq!(obf::parse(&format!("{Q}; 4;")).unwrap().expected.score, Some(4));
}

#[test]
fn drawings_are_read_as_engines_print_them() {
    let after_f5 = only("f5").position();
    let edax = "  A B C D E F G H            BLACK            A  B  C  D  E  F  G  H
1 - - - - - - - - 1         0:00.003       1 |  |  |  |  |  |  |  |  | 1
2 - - - - - - - - 2    4 discs   3 moves   2 |  |  |  |  |  |  |  |  | 2
3 - - - - - - - - 3                        3 |  |  |  |  |  |  |  |  | 3
4 - - - O * . - - 4  ply  2 (59 empties)   4 |  |  |  |()|##|  |  |  | 4
5 - - - * * * - - 5    White's turn (O)    5 |  |  |  |##|()| 1|  |  | 5
6 - - - . - . - - 6                        6 |  |  |  |  |  |  |  |  | 6
7 - - - - - - - - 7    1 discs   3 moves   7 |  |  |  |  |  |  |  |  | 7
8 - - - - - - - - 8         0:00.000       8 |  |  |  |  |  |  |  |  | 8
  A B C D E F G H            WHITE            A  B  C  D  E  F  G  H
";
    let ours = "
    a  b  c  d  e  f  g  h
 1  .  .  .  .  .  .  .  .
 2  .  .  .  .  .  .  .  .     X  Black  4  You
 3  .  .  .  .  .  .  .  .
 4  .  .  .  O  X  +  .  .     O  White  1  Outflank
 5  .  .  .  X  X [X] .  .
 6  .  .  .  +  .  +  .  .
 7  .  .  .  .  .  .  .  .     White to move
 8  .  .  .  .  .  .  .  .
";
    let bare =
        "--------\n--------\n--------\n---OX---\n---XXX--\n--------\n--------\n--------\nO\n";
    for text in [edax, ours, bare] {
        assert_eq!(records(text.repeat(2)), [after_f5.into(), after_f5.into()], "{text}");
    }
    assert_refused(bare.replace("\nO\n", "\n"), "the side to move is missing");
    assert_refused(ours.replace(" 3  .", " 3  ?"), "8 rows of 8 squares");
}

#[test]
fn csv_keeps_names_as_text_and_reads_back() {
    let mut record = only(B);
    record.set_imposed_moves(8);
    record.set_result(Some(GameResult::won_by(Color::White, Ending::Timeout)));
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("@a, \"b\"", "\"'@a, \"\"b\"\"\""),
        ("007", "'007"),
        ("'-x", "''-x"),
        ("#1 fan", "#1 fan"),
        ("c4", "c4"),
    ] {
        record.black.name = Some(name.into());
        let row = csv::display(&record).to_string();
        assert!(row.starts_with(&format!("{cell},")), "{row}");
        assert_eq!(only(format!("{}\n{row}", csv::HEADER)), record);
    }
    let lone_pass = only(format!("(;GM[Othello]BO[8 {}]B[PA];)", only(BEFORE_PASS).position()));
    assert_eq!(only(format!("{}\n{}", csv::HEADER, csv::display(&lone_pass))), lone_pass);
}

#[test]
fn a_pipe_is_read_like_a_file_wherever_it_breaks() {
    let file = [case("wrapped.txt"), case("saved-with-fields.txt")].concat().repeat(200);
    let piped: Vec<_> = Reader::new(&file[..]).unwrap().map(|(_, it)| it.unwrap()).collect();
    assert_eq!((piped.len(), &piped), (400, &records(&file)));
}

#[test]
fn a_csv_row_may_begin_like_a_comment_or_another_format() {
    let comments = ["% Ada", "# Ada", "// Ada"];
    let formats =
        ["[]", "[ [Ada", "{\"Ada", "[Club \"Ada\"]", "(;GM[2]", "XADEKOOB", "#|black|white|"];
    for name in comments.into_iter().chain(formats) {
        let record = only(format!("black,white,moves\n{name},Bo,f5d6"));
        assert_eq!((record.black.name.as_deref(), record.game().moves().len()), (Some(name), 2));
    }
}

#[test]
fn a_board_without_discs_survives_sgf() {
    let record = only(format!("{} O", "-".repeat(64)));
    assert_eq!(only(outflank_records::sgf::display(&record).to_string()).game(), record.game());
}

#[test]
fn pgn_without_tags_keeps_its_notes_and_variations() {
    for text in [
        "1. f5 d6 (1... f6 2. e6) 2. c3 {the usual move} d3",
        "1. f5 d6\n2. c3! d3 $14\n\n3. c4 {on\n\ntwo lines} *",
        "1. f5 d6\n(1... f6)\n2. c3 d3",
        "f5 d6 {usual} c3?!",
    ] {
        let [bare, tagged] = [text, &format!("[Black \"?\"]\n{text}")].map(only);
        assert_eq!(WRITERS[1](&bare), WRITERS[1](&tagged), "{text}");
    }
    let games = "1. f5 {one} d6\n1. f5 f6!\n\nf5f4\n(f5, d6) (c3, d3)\n1. f5! ; d6; c3";
    assert_eq!(summary(games), ["f5d6", "f5f6", "f5f4", "f5d6c3d3", "f5d6c3"]);
    assert_refused("1. f5 d6 (1... f6) 2. a1", "a1");
}

#[test]
fn symbols_for_the_assessment_of_a_position_are_marks() {
    let written = |moves: &str| WRITERS[2](&only(format!("[Black \"Ada\"]\n{moves}")));
    assert_eq!(written("1. f5 = d6 +- 2. c3± d3 -/+"), written("f5 $10 d6 $18 c3 $16 d3 $17"));
    assert_eq!(written("+f5 -d6 +c3"), written("f5 d6 c3"));
}
