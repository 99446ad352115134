//! `outflank match` from end to end, against mock engines.

mod faults;
mod folders;
mod mock;
mod processes;
mod results;
#[cfg(unix)]
mod signals;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use outflank_records::{Record, ggf};
use serde_json::Value;
use tempfile::TempDir;

/// A folder to run matches in.
struct Venue(TempDir);

impl Venue {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// A match between mocks with these options.
    fn command(&self, mocks: &[&str], options: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.current_dir(&self.0).arg("match").args(mocks.iter().map(|m| mock::command(m)));
        command.args(options.split_whitespace());
        command
    }

    /// The JSON of a match that must succeed.
    fn play(&self, mocks: &[&str], options: &str) -> Value {
        let output = self.command(mocks, options).arg("--json").output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn games(&self, dir: &str) -> Vec<Record> {
        self.read(&format!("{dir}/games.ggf"))
            .lines()
            .map(|line| ggf::parse(line).unwrap())
            .collect()
    }

    /// The games without their times, which vary.
    fn moves(&self, dir: &str) -> Vec<outflank_board::Game> {
        self.games(dir).into_iter().map(Record::into_game).collect()
    }
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

#[track_caller]
fn assert_refused(command: &mut Command, status: i32, message: &str) {
    let output = command.output().unwrap();
    assert!(stderr(&output).contains(message), "{}", stderr(&output));
    assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0));
}

/// The part of a report that does not depend on timing.
fn outcome(report: &Value) -> [Value; 5] {
    ["games", "forfeits", "duplicates", "pairings", "sprt"].map(|field| report[field].clone())
}
