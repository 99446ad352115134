//! `outflank explore`.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::tempdir;

/// Three games reach the Tiger: as it is written, by another order, and mirrored.
const GAMES: [(&str, &str, &str, &str); 4] = [
    ("Ada", "Bo", "40-24", "f5d6c3d3c4f4"),
    ("Bo", "Ada\u{1b}[2J", "32-32", "f5d6c4d3c3b3"),
    ("Cy", "Bo", "20-44", "c4e3f6e6f5c5"),
    ("Ada", "Cy", "40-24", "f5f6"),
];

/// The exit status, and stdout or else stderr. A run that fails must print no table.
fn run(arguments: &[&str]) -> (i32, String) {
    let folder = tempdir().unwrap();
    let game = |(black, white, result, moves)| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Result \"{result}\"]\n{moves}\n\n")
    };
    fs::write(folder.path().join("club.pgn"), GAMES.map(game).concat()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command
        .current_dir(&folder)
        .envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, folder.path())));
    let output = command.arg("explore").args(arguments).output().unwrap();
    assert!(output.status.success() || output.stdout.is_empty());
    let text = if output.status.success() { output.stdout } else { output.stderr };
    (output.status.code().unwrap(), String::from_utf8(text).unwrap())
}

fn explore(arguments: &[&str]) -> Value {
    let (_, out) = run(&[arguments, &["--json", "-l", "2", "--games", "club.pgn"]].concat());
    serde_json::from_str(&out).expect(&out)
}

#[test]
fn transpositions_and_mirror_images_count_together() {
    let tiger = explore(&["tiger"]);
    assert_eq!(json!([tiger["opening"], tiger["games"]]), json!(["Tiger", 3]));
    let row = |index: usize| {
        json!(["move", "games", "wins", "draws", "losses"].map(|it| &tiger["moves"][index][it]))
    };
    assert_eq!([row(0), row(1)], [json!(["f4", 2, 1, 0, 1]), json!(["b3", 1, 0, 1, 0])]);
    assert_eq!(tiger["moves"][1]["opening"], "Aubrey");
    assert!(tiger["moves"].as_array().unwrap().iter().all(|it| it["score"].is_f64()));
    assert_eq!(tiger["list"][0]["moves"], GAMES[2].3);

    let start = explore(&[]);
    assert_eq!(json!([start["moves"][0]["move"], start["moves"][0]["games"]]), json!(["f5", 4]));
}

#[test]
fn a_player_and_a_colour_narrow_the_games() {
    assert_eq!(explore(&["f5", "d6", "--player", "bo"])["games"], 3);
    assert_eq!(explore(&["f5d6", "--player", "bo", "--color", "white"])["games"], 2);
    assert!(run(&["--player", "bo"]).1.contains("give --games"));
}

#[test]
fn a_name_may_be_several_words_and_a_wrong_one_gets_suggestions() {
    assert_eq!(explore(&["Raccoon", "DOG"])["opening"], "Raccoon Dog");
    let (status, error) = run(&["Tigre"]);
    assert!(status == 1 && error.contains("similar names: Tiger"), "{error}");
    assert!(run(&["f5f5"]).1.contains("move 2 (f5) is illegal"));
    assert!(run(&["--names"]).1.contains("Tiger                f5d6c3d3c4  虎\n"));
}

#[test]
fn a_name_from_a_file_cannot_command_the_terminal() {
    let (_, out) = run(&["Tiger", "-l", "2", "--games", "club.pgn"]);
    assert!(out.contains("3 games, in which White scores 50%") && !out.contains('\u{1b}'), "{out}");
}

#[test]
fn the_text_says_whose_moves_the_table_shows() {
    let text = |options: &[&str]| {
        run(&[&["Tiger", "-l", "2", "--games", "club.pgn", "--player"], options].concat()).1
    };
    let mixed = text(&["Bo"]);
    for part in
        ["Games of Bo.\n3 games", "Black in 1 and White in 2", "--color white for their own"]
    {
        assert!(mixed.contains(part), "{mixed}");
    }
    assert!(text(&["Cy"]).contains("White in 0, so the moves below are their opponents'"));
    let own = text(&["Bo", "--color", "white"]);
    assert!(own.contains("Games of Bo as White.\n2 games") && !own.contains("--color"), "{own}");
}

#[test]
fn moves_may_follow_a_name_that_is_not_their_label() {
    for (words, moves) in [
        (&["Tiger f4"][..], "f5d6c3d3c4f4"),
        (&["raccoon", "dog", "d6"], "f5f6e6f4g4d6"),
        (&["Diagonal e6 f4"], "f5f6e6f4"),
        (&["Diagonal: e6 f4"], "e6f4"),
        (&["Diagonal c4c3"], "c4c3"),
        (&["Tiger f5d6c3d3c4f4"], "f5d6c3d3c4f4"),
    ] {
        assert_eq!(explore(words)["board"], explore(&[moves])["board"], "{words:?}");
    }
    for (text, message) in [
        ("Tiger a1", "move 6 (a1) is illegal"),
        ("Tigre f4", "similar names: Tiger"),
        ("Tiger game1.txt", "game1.txt"),
    ] {
        let (status, error) = run(&[text]);
        assert!(status == 1 && error.contains(message), "{error}");
    }
}

#[test]
fn an_opening_after_the_games_is_refused() {
    for words in [&["Tiger"][..], &["Raccoon", "Dog"], &["Tiger", "f4"], &["f5", "d6"]] {
        let (status, error) = run(&[&["--games", "club.pgn"], words].concat());
        assert!(status == 1 && error.contains("put it before --games"), "{error}");
    }
    assert!(run(&["--games", "club.pgn", "f5d6"]).1.contains("5 games"));
}
