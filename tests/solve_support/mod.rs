//! What the tests of `solve`, `search`, shards and splits have in common.

use std::{fs, path::PathBuf, process};

use outflank_board::Position;
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};
use serde_json::Value;
use tempfile::TempDir;

/// Positions from random games, the same on every run.
pub fn positions(count: usize, empties: u32) -> Vec<Position> {
    let mut rng = StdRng::seed_from_u64(empties.into());
    let mut play = || {
        let mut position = Position::START;
        while position.empties() > empties {
            position = position.successors().choose(&mut rng)?.1;
        }
        Some(position).filter(|position| position.legal_moves().len() > 1)
    };
    std::iter::repeat_with(&mut play).flatten().take(count).collect()
}

/// What a finished command left behind.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<process::Output> for Run {
    fn from(output: process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().unwrap();
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, message: &str) {
        assert!(self.stderr.contains(message), "{message:?} is not in {:?}", self.stderr);
        assert_eq!(self.status, status);
    }
}

/// An empty folder to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, lines: impl IntoIterator<Item = impl ToString>) {
        let text: String = lines.into_iter().map(|line| line.to_string() + "\n").collect();
        fs::write(self.path(name), text).unwrap();
    }

    /// The command with these arguments, which have spaces between them.
    pub fn command(&self, arguments: &str) -> process::Command {
        let mut command = process::Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// The objects that a command prints with `--json`. It must succeed.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, 0, "{}", run.stderr);
        run.objects()
    }
}
