//! `outflank train` destroys no file, and mixes up no jobs.

#[allow(dead_code, reason = "it serves several test programs")]
mod solve_support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use solve_support::Folder;

const PLAY: &str = "train selfplay --depth 1 --exact 4";

#[track_caller]
fn succeed(folder: &Folder, arguments: &str) -> String {
    let run = folder.run(arguments);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

/// A folder with two lists of games, and small weights as `w`.
fn folder_with_inputs() -> Folder {
    let folder = Folder::new();
    folder.write("g.txt", ["f5d6c3d3c4", "f5f6e6f4"]);
    folder.write("h.txt", ["f5d6c3d3c4", "f5f4e3f6"]);
    fs::write(folder.path("w"), include_bytes!("released/files/discs.weights")).unwrap();
    folder
}

#[test]
fn weights_replace_no_input_and_no_other_kind_of_file() {
    let folder = folder_with_inputs();
    let contents = || ["g.txt", "h.txt", "w"].map(|name| fs::read(folder.path(name)).unwrap());
    let before = contents();
    for step in ["probcut", "ordering", "forecast", "fit"] {
        for (out, message) in [
            ("./g.txt", "also an input"),
            ("w", "also an input"),
            ("h.txt", "did not make it"),
            (".", "a folder"),
            ("g.txt/w", "g.txt"),
        ] {
            let run = folder.run(&format!("train {step} g.txt --eval w --out {out}"));
            run.assert_fails(1, message);
            assert_eq!(run.stdout, "");
        }
    }
    assert!(contents() == before);
    succeed(&folder, &format!("{PLAY} --games 5 --eval w --out p"));
    for _ in 0..2 {
        succeed(&folder, "train fit p --eval w --epochs 1 --out new/w");
    }
}

#[test]
fn another_job_in_a_folder_is_refused_with_its_difference() {
    let folder = folder_with_inputs();
    let (play, label) = (format!("{PLAY} --out p"), "train label --eval w --out l");
    let mut commands = [format!("{play} --games 3 --eval w"), format!("{label} g.txt --depth 1")];
    commands.iter().for_each(|command| drop(succeed(&folder, command)));
    for (command, difference) in [
        (format!("{play} --games 4 --eval w"), "--games was 3, and is now 4"),
        (format!("{play} --games 3 --eval classic"), "the contents of --eval differ"),
        (format!("{play} --games 3 --eval w --openings g.txt"), "--openings was not given"),
        (format!("{label} h.txt --depth 1"), "the contents of the games differ"),
        (format!("{label} g.txt --depth 2"), "--depth was 1, and is now 2"),
        (format!("{label} l --depth 1"), "also an input"),
    ] {
        folder.run(&command).assert_fails(1, difference);
    }
    commands[0] += " --seed 2";
    commands.iter().for_each(|command| drop(succeed(&folder, command)));
    assert_eq!(folder.json("merge p").len(), 2);
}

#[test]
fn shards_of_different_jobs_do_not_merge() {
    let folder = folder_with_inputs();
    succeed(&folder, &format!("{PLAY} --games 3 --eval w --out ours --shard 1/2"));
    succeed(&folder, &format!("{PLAY} --games 3 --eval classic --out theirs --shard 0/2"));
    for file in fs::read_dir(folder.path("theirs")).unwrap().flatten() {
        fs::copy(file.path(), folder.path("ours").join(file.file_name())).unwrap();
    }
    folder.run("merge ours").assert_fails(1, "the contents of --eval differ");
}

#[test]
fn a_file_that_was_cut_short_counts_as_missing_and_is_made_again() {
    let (folder, command) = (folder_with_inputs(), format!("{PLAY} --games 3 --eval w --out p"));
    succeed(&folder, &command);
    let file = folder.path("p/play-depth1-exact4-seed1-of3-000000.games");
    let whole = fs::read(&file).unwrap();
    for length in [0, 16, whole.len() - 1] {
        fs::write(&file, &whole[..length]).unwrap();
        folder.run("merge p").assert_fails(1, "missing batches: 0;");
        succeed(&folder, &command);
        assert_eq!(fs::read(&file).unwrap(), whole);
    }
}

#[test]
fn a_killed_fit_is_continued_only_by_the_same_command() {
    let folder = folder_with_inputs();
    succeed(&folder, &format!("{PLAY} --games 20 --eval classic --out p"));
    let fit = "train fit p --units 16 --epochs 1000 --rate 10 -t 1 --out fitted";
    let command = format!("{fit} --eval w --lambda 10");
    // A fit reports an epoch before it saves it, and cannot finish while its reports go unread.
    let kill_at_second_epoch = || {
        let mut child = folder.command(&command).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first_epoch = [lines.nth(1), lines.next()][0].clone().unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        first_epoch
    };
    assert!(kill_at_second_epoch().starts_with("epoch 1:"));
    let run = folder.run(&format!("{fit} --eval classic"));
    run.assert_fails(1, "the contents of --eval differ; --lambda was 10, and is now 90");
    assert!(!kill_at_second_epoch().starts_with("epoch 1:"));
}

#[test]
fn a_fit_writes_its_weights_when_nobody_reads_its_report() {
    let folder = folder_with_inputs();
    succeed(&folder, &format!("{PLAY} --games 5 --eval classic --out p"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut fit = folder.command("train fit p --eval w --epochs 2 --out fitted");
    assert!(fit.stdout(writer).status().unwrap().success());
    succeed(&folder, "search f5 --depth 1 --eval fitted");
}
