//! `outflank play`, typed into through a pipe.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;

/// Plays in `folder`. A comma in `typed` stands for the end of a line.
fn play_in(folder: &Path, args: &str, typed: &str) -> String {
    let mut command = cargo_bin_cmd!("outflank");
    command
        .current_dir(folder)
        .args(["play", "--no-book", "--seed=1"])
        .args(args.split_whitespace());
    let run = command.write_stdin(typed.replace(',', "\n")).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn play(args: &str, typed: &str) -> String {
    play_in(Path::new("."), args, typed)
}

#[track_caller]
fn assert_says(output: &str, phrases: &[&str]) {
    phrases.iter().fold(output, |rest, phrase| match rest.split_once(phrase) {
        Some((_, after)) => after,
        None => panic!("{phrase:?} is missing from its place in:\n{output}"),
    });
}

#[test]
fn a_pipe_gets_a_plain_board_with_the_last_and_the_legal_moves() {
    let output = play("--two-players", "F 5");
    assert_says(&output, &["4  .  .  .  O  X  +  .  .", "5  .  .  .  X  X [X] .  ."]);
    assert!(output.is_ascii() && !output.contains('\x1b'));
}

#[test]
fn an_illegal_move_is_told_why() {
    let reasons = [
        "d4 is already taken. You can play c4, d3, e6 or f5.",
        "a1 flips nothing: it touches none of White's discs",
        "c3 flips nothing: no line",
        "only when you have no move",
        "\"z9\" is neither a square",
        "no move of yours",
    ];
    assert_says(&play("", "d4,a1,c3,pass,z9,undo"), &reasons);
}

#[test]
fn passes_and_the_final_count_are_announced() {
    let output = play("--two-players", "d3,c3,e6,d2,d1,e1,b3,c1,undo,moves");
    assert_says(&output, &["Black has no move and passes.", "e1 b3\n"]);
    let output = play("--two-players", "d3,c3,b3,e3,f5,f4,f3,d2,d1,a1");
    assert_says(&output, &["Game over: Black 13, White 0. Black wins.", "The game is over"]);
}

#[test]
fn the_engine_answers_and_undo_takes_back_both_moves() {
    let output = play("--skill 2", "f5,undo,moves,skill 7,swap");
    assert_says(&output, &["(skill 2)", "White plays", "No move has", "(skill 7)", "Black plays"]);
    assert_says(
        &play("--color white -l 1", ""),
        &["You play White against Outflank.", "Black plays"],
    );
}

#[test]
fn hint_and_why_speak_plainly() {
    assert_says(&play("-l 2", "hint"), &["The best moves", "about"]);
    let output = play("--two-players", "f5,f6,e6,f4,g7,why,why h8");
    assert_says(
        &output,
        &["Black's g7 flips 1 disc.", "It lets White take h8.", "It takes h8, which can never"],
    );
}

#[test]
fn a_game_survives_saving_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["my game.ggf", "a.sgf", "a.pgn", "a.txt"] {
        let typed = format!("f5,save {name},d6,c3,save {name},new,load {name},moves");
        assert_says(&play_in(folder.path(), "--two-players", &typed), &["Loaded", "f5 d6 c3\n"]);
    }
}

#[test]
fn saving_replaces_another_file_only_when_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes");
    fs::write(&notes, "precious").unwrap();
    let output = play_in(folder.path(), "", "save notes,load notes,save no/such");
    assert_says(&output, &["notes exists", "Cannot load notes", "Cannot save no/such"]);
    assert_eq!(fs::read_to_string(&notes).unwrap(), "precious");
    play_in(folder.path(), "", "save! notes");
    assert!(fs::read_to_string(&notes).unwrap().starts_with("(;GM[Othello]"));
}

#[test]
fn reversi_fills_the_center_first_and_is_saved_as_a_set_up_board() {
    let folder = tempfile::tempdir().unwrap();
    let typed = "f5,d4,d5,e5,undo,e4,e5,d6,moves,save r.ggf";
    let output = play_in(folder.path(), "--rules reversi --two-players", typed);
    assert_says(&output, &["centre squares: play d4, d5, e4 or e5.", "d4 d5 e4 e5 d6\n"]);
    let saved = fs::read_to_string(folder.path().join("r.ggf")).unwrap();
    assert_says(&saved, &["---**--- ---OO---", "*]B[d6];)"]);
    assert_says(&play("--rules reversi", "d4"), &["White plays"]);
}
