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
    let reason = "Corners: g7 is an X-square, which opens the corner h8 to White";
    assert_says(&output, &["Black's g7 flips 1 disc", reason, "White's h8", "Best line: h8"]);
}

#[test]
fn a_beginner_is_shown_three_mistakes_and_all_on_request() {
    let output = play("f5f4f3f6d3f2g6c3b3b2g4g3b1d2 --skill 1 --color black", "review,review all");
    let (brief, whole) = output.split_once("Type review all").unwrap();
    assert_eq!((brief.matches(": Black's").count(), brief.matches(": White's").count()), (3, 0));
    assert!(whole.matches(": Black's").count() > 3);
}

#[test]
fn a_hint_lists_every_move_that_its_reason_names() {
    let game = "f5f6d3e3f2g5h5e2f7c4d2e1f4g4c3c2b3c5h4g1d1a2f1d6f3c1c6b6b5a6b7h6";
    let typed: String = (2..33).rev().map(|number| format!("retry {number},hint,")).collect();
    let output = play(&format!("{game} --two-players -l 2 -t 1 --hash 1"), &typed);
    let mut named = 0;
    for hint in output.split("where they lead:\n").skip(1) {
        let lines = hint.lines().take_while(|line| !line.starts_with("Best line"));
        let (list, reasons): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("  "));
        for reason in reasons {
            let rival = &reason.rsplit("; ").next().unwrap()[..2];
            if rival.parse::<outflank_board::Square>().is_ok() {
                assert!(list.iter().any(|row| row[2..].starts_with(rival)), "{hint}");
                named += 1;
            }
        }
    }
    assert!(named > 0);
}

#[test]
fn each_mistake_of_a_review_can_be_retried_in_turn() {
    let typed = "review,retry 3,d3,retry 8,moves,new,retry 10";
    let output = play("e6f4e3f6g5d6e7f5 --two-players", typed);
    assert_says(&output, &["move 8 of the game that you", "e6 f4 e3 f6 g5 d6 e7\n", "no move 10"]);
    let output = play("e6f4e3 --two-players", "review,f6,g5,retry 5,moves");
    assert!(output.contains("e6 f4 e3 f6\n") && !output.contains("you reviewed"), "{output}");
}

#[test]
fn next_does_not_end_an_ordinary_game() {
    assert_says(&play("--two-players", "f5,next,moves"), &["no drill or puzzle", "f5\n"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_search_and_keeps_the_game() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["play", "f5", "--no-book", "-l", "60", "-t", "1", "--hash", "8"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"new black\nmoves\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    // The engine's search for White's move would never end.
    assert!(lines.any(|line| line.contains("You play Black")));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_says(&Vec::from_iter(lines).join("\n"), &["White plays", "f5 "]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn saving_says_what_the_format_cannot_hold() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "[Black \"Ada\"]\n1. f5 {mine} d6 (1... f6)\n").unwrap();
    let output = play_in(folder.path(), "a.pgn", "save a.sgf,save a.ggf");
    assert_says(
        &output,
        &["Saved a.sgf.", "Saved a.ggf; left out", "1 variation, 1 move comment."],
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

#[test]
fn a_loaded_game_keeps_its_names_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let game = "[Event \"Club night\"]\n[Black \"Ada\"]\n[White \"Bo\"]\n1. f5 d6\n";
    fs::write(folder.path().join("a.pgn"), game).unwrap();
    play_in(folder.path(), "-l 1", "load a.pgn,undo,f5,save b.ggf");
    let saved = fs::read_to_string(folder.path().join("b.ggf")).unwrap();
    assert!(["PB[Ada]", "PW[Bo]", "Club night"].iter().all(|it| saved.contains(it)), "{saved}");
}

#[test]
fn a_game_begins_from_a_name_a_move_of_a_game_or_a_random_opening() {
    assert_says(&play("tiger", "moves"), &["You play White", "f5 d6 c3 d3 c4\n"]);
    let output = play("f5d6c3d3c4 --from-move 3", "moves,retry 2,moves,retry 9");
    assert_says(&output, &["You play Black", "f5 d6\n", "f5\n", "no move 9: the game has 1 move."]);

    let output = play("--xot", "moves,undo,new,moves");
    let is_opening = |line: &&str| line.split(' ').filter(|word| word.len() == 2).count() == 8;
    let openings: Vec<_> = output.lines().filter(is_opening).collect();
    assert!(openings.len() == 2 && openings[0] != openings[1], "{output}");
    assert_says(&output, &["no move of yours"]);
}

#[test]
fn a_clock_is_shown_and_ends_the_game() {
    assert_says(&play("--tc 5:00 -l 1", "f5"), &["Black  2  5:00  You", "White plays"]);
    let folder = tempfile::tempdir().unwrap();
    let output = play_in(folder.path(), "--tc 0.000001", "f5,f5,undo,save a.pgn");
    assert_says(&output, &["Black's time has run out. White wins.", "is over", "The clock has"]);
    assert!(fs::read_to_string(folder.path().join("a.pgn")).unwrap().contains("time forfeit"));
}

#[test]
fn the_review_is_offered_when_the_game_ends() {
    let output = play("e6f4e3f6g5d6e7f5 --two-players -l 3", "c5,review");
    assert_says(&output, &["Type review", "Move 8: White's f5??", "Black won, 13-0."]);
}

#[test]
fn a_drill_refuses_a_mistake_and_takes_a_good_move() {
    let output = play("e6f4e3f6g5d6e7f5 --drill -l 3", "g6,c5,next");
    let phrases = ["Find a good move for Black", "g6??", "Try again", "Right: c5", "last drill"];
    assert_says(&output, &phrases);
}

#[test]
fn drills_are_numbered() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("drills.txt"), "f5d6\nf5f6e6\n").unwrap();
    let output = play_in(folder.path(), "drills.txt --drill", "next,next");
    assert_says(&output, &["Drill 1 of 2. Find", "Drill 2 of 2. Find", "last drill"]);
}

#[test]
fn a_puzzle_takes_only_its_winning_move() {
    let squares = Vec::from_iter(outflank_board::Square::all().map(|it| it.to_string())).join(",");
    let hint = play("--puzzle 8", "hint");
    let (_, moves) = hint.split_once("where they lead:\n").unwrap();
    let [best, second] = [0, 1].map(|index| &moves.lines().nth(index).unwrap()[2..4]);
    let output = play("--puzzle 8", &format!("{second},{best},next,{squares}"));
    assert_says(&output, &["one winning move", "does not win", "Right: only", "Find it", "Right"]);
}

#[test]
fn a_weak_opponent_does_not_weaken_the_judge_of_a_drill() {
    // One move ahead, the parallel opening looks as good as any.
    assert_says(&play("f5 --drill -l 1", "f4,d6"), &["f4?", "Try again", "Play on"]);
}

#[test]
fn stored_drills_of_both_versions_are_set_and_the_mistake_never_passes() {
    let folder = tempfile::tempdir().unwrap();
    let drill = |comment| format!("(;GM[Othello]CO[{comment}]B[f5];)\n");
    let drills = ["Outflank drill", "Outflank drill 2: d6 was played, f6 is best"].map(drill);
    fs::write(folder.path().join("d.ggf"), drills.concat()).unwrap();
    let output = play_in(folder.path(), "d.ggf --drill -l 1", "d6,next,d6,f6");
    assert_says(&output, &["Play on", "Drill 2 of 2", "d6 is the mistake", "Right: f6"]);
}
