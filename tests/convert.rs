//! `outflank convert`, and through it the INPUT rules of every command.

use std::io::{BufRead, BufReader, Write};
use std::{fs, process};

use assert_cmd::Command;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
const SQUARES: &str = "---------------------------OX------XO---------------------------";

/// The exit status, stdout and stderr of `convert` in a folder that holds `games.txt`.
fn convert(arguments: &[&str], file: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.txt"), file).unwrap();
    let mut command = Command::new(OUTFLANK);
    let output = command.current_dir(&folder).arg("convert").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_board_with_dashes_goes_anywhere_on_the_line() {
    let (board, joined) = (format!("{SQUARES} O"), format!("{SQUARES}O"));
    for arguments in [
        &[&board, "--to", "obf"][..],
        &["--to", "obf", &board],
        &["--to=obf", "--", &board],
        &[&joined, "--to", "obf"],
        &[SQUARES, "O", "--to", "obf"],
    ] {
        assert_eq!(convert(arguments, ""), (0, format!("{board};\n"), "".into()), "{arguments:?}");
    }
}

#[test]
fn a_mistyped_board_is_bad_input_and_a_mistyped_flag_bad_usage() {
    for (argument, status, message) in [
        (&*format!("{} X", &SQUARES[1..]), 1, "has 64 symbols"),
        (SQUARES, 1, "has 64 symbols"),
        (&format!("{} X", SQUARES.replace("OX", "O?")), 1, "square e4"),
        ("---XO--- X", 1, "has 9 symbols"),
        ("--too", 2, "unexpected argument"),
        ("-x", 2, "unexpected argument"),
    ] {
        let (code, _, errors) = convert(&[argument, "--to", "obf"], "");
        assert!(code == status && errors.contains(message), "{argument}: {code} {errors}");
    }
}

#[test]
fn a_bad_game_is_placed_and_the_others_are_converted() {
    let (code, out, errors) =
        convert(&["games.txt", "C4 c3", "--to", "transcript"], "Title\nF5\nf5d6a1\nd3\n");
    assert_eq!((code, &*out), (1, "f5\nd3\nc4c3\n"));
    assert_eq!(errors, "error: games.txt:3 (game 2): move 3 (a1) is illegal: a1 flips no disc\n");
}

#[test]
fn missing_and_empty_inputs_are_errors() {
    for (argument, message) in [
        ("games.txt", "games.txt: there is no game or position in it"),
        ("f5d6.txt", "f5d6.txt: "),
        ("nothing", "there is no such file"),
        ("-", "stdin: there is no game or position in it"),
    ] {
        let (code, out, errors) = convert(&[argument, "f5", "--to", "transcript"], "Title\n");
        assert!(code == 1 && out == "f5\n" && errors.contains(message), "{argument}: {errors}");
    }
}

#[test]
fn players_date_and_result_pass_through_every_format() {
    let first = "(;GM[2]DT[2024-03-09]PB[Zoë [2\\]]PW[\"W\"]RE[W+T];B[fe];W[df])";
    let through = |text: String, format| convert(&["games.txt", "--to", format], &text).1;
    assert_eq!(
        ["ggf", "pgn", "sgf"].into_iter().fold(first.into(), through),
        "(;FF[4]GM[2]CA[UTF-8]SZ[8]DT[2024-03-09]PB[Zoë [2\\]]PW[\"W\"]RE[W+T]\
         AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6])\n"
    );
}

#[test]
fn each_line_of_stdin_is_answered_before_the_next() {
    let mut child = process::Command::new(OUTFLANK)
        .args(["convert", "-", "--to", "transcript"])
        .stdin(process::Stdio::piped())
        .stdout(process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for line in ["F5", "D3C3"] {
        writeln!(questions, "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), line.to_lowercase());
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}
