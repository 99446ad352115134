//! `outflank man` and `outflank completions`.

use assert_cmd::cargo::cargo_bin_cmd;

fn output(arguments: &[&str]) -> String {
    let run = cargo_bin_cmd!().args(arguments).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_manual_page_describes_the_options_of_nested_commands() {
    let page = output(&["man"]);
    for part in [".TH outflank 1", ".SH \"OUTFLANK BOOK BUILD\"", r"\-\-checkpoint"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn each_shell_gets_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(output(&["completions", shell]).contains("all-moves"), "{shell}");
    }
}
