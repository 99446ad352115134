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
        ("games_f5d6", "games_f5d6: "),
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

const CLUB: &str = "black,white,event,date,moves
Zoë Martin,Bo,Paris Open,2019-05-01,f5d6c3
Bo,\"MARTIN, Zoe\",Club night,09/03/2024,d3c5f6
Zoe Martinez,Bo,Open de Paris,2025,f5f6
";

#[test]
fn filters_choose_games() {
    for (options, wanted) in [
        (&["--player", "martin zoé"][..], "f5d6c3\nd3c5f6\n"),
        (&["--event", "paris open"], "f5d6c3\nf5f6\n"),
        (&["--year", "2020-2025"], "d3c5f6\nf5f6\n"),
        (&["--through", "e6f4"], "f5d6c3\nd3c5f6\n"),
        (&["--through", "diagonal"], "f5f6\n"),
        (&["--through", "Perpendicular c3"], "f5d6c3\nd3c5f6\n"),
        (&["--through", SQUARES, "X", "--year", "2019", "--player", "bo"], "f5d6c3\n"),
        (&["--unique"], "f5d6c3\nf5f6\n"),
    ] {
        let arguments = [&["games.txt", "--to", "transcript"], options].concat();
        let (code, out, errors) = convert(&arguments, CLUB);
        assert_eq!((code, &*out, errors.lines().count()), (0, wanted, 1), "{options:?}");
        assert!(errors.contains("a transcript cannot hold them"), "{errors}");
    }
    let (code, out, errors) = convert(&["games.txt", "--to", "csv", "--player", "Cy"], CLUB);
    assert!(code == 0 && out.is_empty() && errors.contains("no game matches"), "{errors}");
    assert_eq!(convert(&["games.txt", "--to", "obf", "--year", "2025-2020"], CLUB).0, 2);
}

#[test]
fn every_position_gives_a_game_move_by_move() {
    let arguments = ["games.txt", "--to", "transcript", "--every-position", "--unique"];
    assert_eq!(convert(&arguments[..4], CLUB).1.lines().count(), 4 + 4 + 3);
    assert_eq!(convert(&arguments, CLUB).1, format!("{SQUARES} X;\nf5\nf5d6\nf5d6c3\nf5f6\n"));
}

#[test]
fn unique_keeps_finished_games_that_differ_only_in_their_moves() {
    let wipe_outs = "e6f4e3f6g5d6e7f5c5\ne6f4e3d6g5f6e7f5c5\nf5d6c5f6e7f4g5e6e3\n";
    let count =
        |format| convert(&["games.txt", "--unique", "--to", format], wipe_outs).1.lines().count();
    assert_eq!((count("transcript"), count("obf")), (2, 1));
}

#[test]
fn a_folder_gives_its_files_in_order_and_names_what_it_skips() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [
        ("a.txt", "f5"),
        ("b/c.pgn", "[Black \"\"]\n1. d3"),
        ("README", "Our games"),
        (".hidden", "c4"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (code, out, errors) = convert(&[folder.path().to_str().unwrap(), "--to", "transcript"], "");
    assert_eq!((code, &*out, errors.lines().count()), (0, "f5\nd3\n", 1));
    assert!(errors.contains("README is skipped"), "{errors}");
}

#[test]
fn labelled_games_are_input_too() {
    let folder = tempfile::tempdir().unwrap();
    let (games, out) = ("f5d6c3d3c4\nd3c3b3b2f5a3a1c1e3\n", folder.path().join("out"));
    fs::write(folder.path().join("games.txt"), games).unwrap();
    let label = ["train", "label", "games.txt", "--depth", "1", "--out", "out"];
    Command::new(OUTFLANK).current_dir(&folder).args(label).assert().success();
    let read = convert(&[out.to_str().unwrap(), "--to", "transcript"], "");
    assert_eq!(read, (0, games.into(), "".into()));
}

#[test]
fn appending_to_an_input_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "f5\n").unwrap();
    let stdout = fs::File::options().append(true).open(&file).unwrap();
    let mut command = process::Command::new(OUTFLANK);
    let output =
        command.args(["convert", "--to", "csv"]).arg(file.path()).stdout(stdout).output().unwrap();
    assert_eq!((output.status.code(), &*fs::read_to_string(&file).unwrap()), (Some(1), "f5\n"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("both an input and the output"));
}

#[test]
fn moves_pasted_without_quotes_are_one_game() {
    for (words, status, wanted) in [
        ("f5 d6 c3 d3 c4", 0, "f5d6c3d3c4\n"),
        ("1. F5 D6 2. C3", 0, "f5d6c3\n"),
        ("1.f5, 2.d6, 3.c3", 0, "f5d6c3\n"),
        ("1 f5 2 d6", 0, "f5d6\n"),
        ("f5 d6 a1", 1, ""),
        ("f5 d3", 0, "f5\nd3\n"),
        ("f5d6 c3", 1, "f5d6\n"),
        ("f5 12", 1, "f5\n"),
    ] {
        let arguments: Vec<_> = words.split(' ').chain(["--to", "transcript"]).collect();
        let (code, out, errors) = convert(&arguments, "");
        assert_eq!((code, &*out), (status, wanted), "{words}: {errors}");
        assert_eq!(errors.lines().count(), status as usize, "{words}: {errors}");
    }
}

#[test]
fn a_file_that_is_named_like_a_move_or_an_opening_is_read_as_a_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["d6", "Tiger"] {
        fs::write(folder.path().join(name), "f5f6").unwrap();
    }
    let mut command = Command::new(OUTFLANK);
    command.current_dir(&folder).args(["convert", "f5", "d6", "--to", "transcript"]);
    command.assert().success().stdout("f5\nf5f6\n");
    command.args(["--through", "Tiger"]).assert().success().stdout("f5f6\n");
}

#[test]
fn a_name_that_several_players_share_is_warned_of_once() {
    let more: String = (1..=6).map(|it| format!("Zoe {it}x,Bo,Cup,2025,f5\n")).collect();
    let arguments = ["games.txt", "--to", "csv", "--player", "zoe"];
    let (code, out, errors) = convert(&arguments, &format!("{CLUB}{more}"));
    assert_eq!((code, out.lines().count(), errors.lines().count()), (0, 10, 1), "{errors}");
    for part in ["matches 8 players", ": MARTIN, Zoe (2 games), Zoe 1x (1 game)", "and 2 more"] {
        assert!(errors.contains(part), "{errors}");
    }
}
