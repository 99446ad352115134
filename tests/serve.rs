//! The binary as GUIs start it. The `protocol` crate tests the protocols themselves.

use assert_cmd::cargo::cargo_bin_cmd;

fn replies(args: &[&str], input: &str) -> String {
    let mut command = cargo_bin_cmd!("outflank");
    let run = command.args(args).arg("--no-book").write_stdin(input).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_first_word_picks_the_protocol_unless_a_subcommand_does() {
    assert_eq!(replies(&[], "\nname\n"), "= Outflank\n\n");
    assert_eq!(replies(&[], "nboard 2\r\nping 3\r\n"), "set myname Outflank\npong 3\n");
    assert_eq!(replies(&["gtp"], "nboard 2\n"), "? unknown command\n\n");
    assert_eq!(replies(&["nboard"], "name\nping 1\n"), "pong 1\n");
    assert_eq!(replies(&[], ""), "");
}

#[test]
fn a_seed_repeats_a_game() {
    let game =
        |seed| replies(&["--skill", "3", "--seed", seed], &"genmove b\ngenmove w\n".repeat(9));
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn the_log_keeps_the_traffic_of_every_run() {
    let log = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..2 {
        replies(&["--log", log.path().to_str().unwrap()], "name\n");
    }
    assert_eq!(std::fs::read_to_string(log).unwrap(), "> name\n< = Outflank\n< \n".repeat(2));
}

#[test]
#[cfg(unix)]
fn an_endless_search_ends_when_its_client_closes_both_pipes() {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(["gtp", "--no-book", "-l", "60"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut engine = command.spawn().unwrap();
    engine.stdin.take().unwrap().write_all(b"clear_board\ngenmove b\n").unwrap();
    engine.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let has_ended = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        engine.try_wait().unwrap().is_some()
    });
    engine.kill().unwrap();
    engine.wait().unwrap();
    assert!(has_ended);
}
