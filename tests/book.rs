//! `outflank book`.

use std::{fs, path::Path};

use assert_cmd::Command;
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
    succeed(&folder, "export a.dat");
    for (arguments, status, message) in [
        ("show --book missing", 1, "error: missing: "),
        ("merge missing --book a", 1, "error: missing: "),
        ("show --book a.dat", 1, "a.dat: this is an Edax book"),
        ("import notes --book a", 1, "notes: this is not an Edax book"),
        ("learn f5 --book notes", 1, "notes: this is not an Outflank book"),
        ("export notes", 1, "notes exists"),
        ("build --nodes 5", 2, "a book takes --level"),
    ] {
        let (found, _, errors) = book(&folder, arguments);
        assert!(found == status && errors.contains(message), "{arguments}: {errors}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("notes")).unwrap(), "mine");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
