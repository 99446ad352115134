//! `outflank book`.

use std::{fs, path::Path};

use assert_cmd::Command;
use outflank_records::{pgn, sgf, transcript};
use serde_json::Value;
use tempfile::tempdir;

const QUICK: &str = "-l 2 --eval classic --hash 4";

/// The exit status, stdout and stderr of `book` in a folder that is also the data folder.
fn book(folder: impl AsRef<Path>, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.current_dir(&folder).env("XDG_DATA_HOME", folder.as_ref());
    command.env("APPDATA", folder.as_ref());
    let output = command.arg("book").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn succeed(folder: impl AsRef<Path>, arguments: &str) -> String {
    let (status, out, errors) = book(folder, arguments);
    assert_eq!((status, &*errors), (0, ""), "{arguments}");
    out
}

fn show(folder: impl AsRef<Path>, arguments: &str) -> Value {
    serde_json::from_str(&succeed(folder, &format!("show --json {arguments}"))).unwrap()
}

#[test]
fn a_book_is_built_continued_and_taken_to_edax_and_back() {
    let folder = tempdir().unwrap();
    let build = |size| succeed(&folder, &format!("build --book a --positions {size} {QUICK}"));
    assert_eq!(build(20), "a: 20 positions, 20 new\n");
    assert_eq!(build(50), "a: 50 positions, 30 new\n");
    assert!(succeed(&folder, "show f5 --book a").contains("White to move"));
    assert_eq!(succeed(&folder, "export a.dat --book a"), "a.dat: 50 positions\n");
    assert_eq!(succeed(&folder, "export a.dat --book a --force"), "a.dat: 50 positions\n");
    assert_eq!(succeed(&folder, "import a.dat --book b"), "b: 50 positions, 50 new\n");
    assert_eq!(show(&folder, "--book b")["moves"].as_array().unwrap().len(), 4);
}

#[test]
fn learned_books_merge_and_a_bad_game_spoils_no_other() {
    let folder = tempdir().unwrap();
    succeed(&folder, &format!("learn f5d6c3 --book a {QUICK}"));
    let (status, out, errors) = book(&folder, &format!("learn f5f5 f5f6e6 --book b {QUICK}"));
    assert_eq!((status, &*out), (1, "b: 4 positions, 4 new\n"));
    assert!(errors.contains("move 2 (f5) is illegal"), "{errors}");
    assert_eq!(succeed(&folder, "merge a b --book c"), "c: 6 positions, 6 new\n");
}

#[test]
fn learning_without_a_file_extends_the_built_in_book() {
    let (folder, poor_line) = (tempdir().unwrap(), "d3c3b3b2f5a3a1c1e3");
    let before = show(&folder, poor_line);
    assert_eq!(before["moves"], Value::Array(Vec::new()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    succeed(&folder, &format!("learn {poor_line} {QUICK}"));
    assert!(folder.path().join("outflank/learned.book").is_file());
    let after = show(&folder, poor_line);
    assert_eq!(after["moves"][0]["level"], 2);
    assert!(after["positions"].as_u64() > before["positions"].as_u64());
}

#[test]
fn a_wrong_file_is_named_and_never_overwritten() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    assert_eq!(book(&folder, "export a.dat").0, 0);
    for (arguments, status, message) in [
        ("show --book missing", 1, "error: missing: "),
        ("merge missing --book a", 1, "error: missing: "),
        ("show --book a.dat", 1, "a.dat: this is an Edax book"),
        ("import notes --book a", 1, "notes: this is not an Edax book"),
        ("learn f5 --book notes", 1, "notes: this is not an Outflank book"),
        ("export notes", 1, "notes exists"),
        ("trim --depth 2 --out notes", 1, "notes exists"),
        ("trim --out b", 2, "--depth"),
        ("trim --loss nan --out b", 2, "a number of discs"),
        ("trim --from d3c3b3b2f5a3a1c1e3 --out b", 1, "no position of the book"),
        ("build --nodes 5", 2, "a book takes --level"),
    ] {
        let (found, _, errors) = book(&folder, arguments);
        assert!(found == status && errors.contains(message), "{arguments}: {errors}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes")).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_book_is_counted_listed_and_trimmed_into_another_file() {
    let folder = tempdir().unwrap();
    succeed(&folder, &format!("learn f5d6c3d3 f5f6e6 --book a {QUICK}"));
    let stats: Value = serde_json::from_str(&succeed(&folder, "stats --book a --json")).unwrap();
    assert_eq!([&stats["by_depth"][2]["positions"], &stats["by_level"][0]["level"]], [2, 2]);
    assert!(succeed(&folder, "stats --book a").starts_with("The book has 7 positions"));

    let lines = succeed(&folder, "list f5 --book a --depth 2");
    let moves = show(&folder, "f5 --book a")["moves"].take();
    let line = |mv: &Value| {
        format!("f5{} {:+.2}\n", mv["move"].as_str().unwrap(), 0.0 - mv["score"].as_f64().unwrap())
    };
    assert_eq!(lines, moves.as_array().unwrap().iter().map(line).collect::<String>());
    assert_eq!(moves[0]["exact"], false);
    let (status, _, errors) = book(&folder, "list f5d6 --book a --depth 2");
    assert!(status == 1 && errors.contains("after move 2"), "{errors}");

    let all = succeed(&folder, "list --book a");
    let expected: Vec<_> = all.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let trees = [
        sgf::parse(&succeed(&folder, "list --book a --to sgf")).unwrap(),
        pgn::parse(&succeed(&folder, "list --book a --to pgn")).unwrap(),
    ];
    for tree in trees {
        let found = tree.lines().map(|line| transcript::display(line.game()).to_string());
        assert_eq!(found.collect::<Vec<_>>(), expected);
        assert!(tree.notes().len() > 1 && tree.notes().all(|note| note.eval.is_some()));
    }

    assert_eq!(succeed(&folder, "trim --book a --depth 2 --out b"), "b: 4 positions, of 7\n");
    assert_eq!(succeed(&folder, "list f5 --book b --depth 2"), lines);
    let (status, _, errors) = book(&folder, "trim --book a --depth 2 --out a --force");
    assert!(status == 1 && errors.contains("also an input"), "{errors}");
}

#[test]
fn positions_for_study_are_exported_only_on_request() {
    let folder = tempdir().unwrap();
    succeed(&folder, &format!("learn f5d6 --book a {QUICK}"));
    succeed(&folder, &format!("learn f5f4e3f6 --study-only --book a {QUICK}"));
    assert_eq!(succeed(&folder, "export all.dat --book a --all"), "all.dat: 6 positions\n");
    let (_, out, notes) = book(&folder, "export a.dat --book a");
    assert!(notes.contains("--all keeps them"), "{out}{notes}");
    succeed(&folder, "import a.dat --book b");
    let has_moves = |line| show(&folder, &format!("{line} --book b"))["moves"][0].is_object();
    assert_eq!(["f5d6", "f5f4", "f5f4e3"].map(has_moves), [true, false, false]);
}

#[test]
fn a_size_that_the_built_in_book_already_has_is_explained() {
    let folder = tempdir().unwrap();
    let (status, _, errors) =
        book(&folder, &format!("build --from Tamenori --positions 60 {QUICK}"));
    assert!(status == 0 && errors.contains("with the built-in book's: --add 60"), "{errors}");
    succeed(&folder, &format!("build --book a --positions 10 {QUICK}"));
    assert_eq!(
        succeed(&folder, &format!("build --book a --add 5 {QUICK}")),
        "a: 15 positions, 5 new\n"
    );
}
