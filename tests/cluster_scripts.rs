//! The Slurm scripts, against stand-ins for `scontrol` and `sbatch` that keep Slurm's limits.

#![cfg(unix)]

#[allow(dead_code, reason = "it serves several test programs")]
mod solve_support;

use std::os::unix::fs::PermissionsExt;
use std::{env, fs, process::Command};

use solve_support::{Folder, Run, positions};

const SCONTROL: &str = "echo 'MaxArraySize            = 3'";
/// Runs the tasks of an array one after another.
const SBATCH: &str = r#"
while [[ $1 == -* ]]; do [[ $1 != --array=* ]] || last=${1##*-}; shift; done
((last < 3)) || { echo 'sbatch: error: Invalid job array specification' >&2; exit 1; }
for ((task = 0; task <= last; task++)); do SLURM_ARRAY_TASK_ID=$task bash "$@" >/dev/null; done"#;

fn script(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new("bash");
    let (name, arguments) = arguments.split_once(' ').unwrap();
    command.arg(format!("{}/scripts/{name}", env!("CARGO_MANIFEST_DIR")));
    command.args(arguments.split(' ')).current_dir(folder.path(""));
    command.env("OUTFLANK", env!("CARGO_BIN_EXE_outflank"));
    command
}

#[test]
fn a_split_keeps_within_the_size_of_an_array_and_takes_the_users_threads() {
    let (folder, position) = (Folder::new(), positions(1, 12)[0]);
    for (name, body) in [("scontrol", SCONTROL), ("sbatch", SBATCH)] {
        folder.write(name, ["#!/usr/bin/env bash", body]);
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let state = &folder.json(&format!("split {position} --empties 8 --out out"))[0];
    assert!(state["jobs"].as_u64().unwrap() > 3);

    let mut driver = script(&folder, "split-slurm.sh out 5000");
    driver.env("PATH", format!("{}:{}", folder.path("").display(), env::var("PATH").unwrap()));
    let run = Run::from(driver.env("OUTFLANK_OPTIONS", "-t 1").output().unwrap());
    assert_eq!(run.status, 0, "{}", run.stderr);
    let plain = &folder.json(&format!("solve {position}"))[0];
    assert_eq!(run.objects().last().unwrap()["score"], plain["score"]);
}

#[test]
fn a_task_takes_a_shard_beyond_the_size_of_an_array_and_any_spelling_of_threads() {
    let folder = Folder::new();
    folder.write("in.obf", positions(4, 7));
    for option in ["--wld", "-t 1", "-t1", "--threads=1"] {
        let mut task = script(&folder, &format!("shard.sbatch 4 solve in.obf --json {option}"));
        task.env("SLURM_ARRAY_TASK_ID", "1").env("FIRST_SHARD", "2");
        let run = Run::from(task.output().unwrap());
        assert_eq!(run.status, 0, "{}", run.stderr);
        assert_eq!(run.objects()[0]["index"], 4);
    }
}
