//! The file that says when each position should be practised again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use outflank_board::Position;
use outflank_book::BookFile;
use outflank_study::{Schedule, Trial};

#[derive(clap::Args, Clone, Default)]
pub struct ScheduleArgs {
    /// The file of your answers so far [default: schedule.txt in your data folder]
    #[arg(long, value_name = "FILE")]
    schedule: Option<PathBuf>,
}

/// A schedule, and the file that its answers are appended to. Several processes may share that.
pub struct ScheduleFile {
    pub schedule: Schedule,
    path: PathBuf,
}

impl ScheduleArgs {
    /// Reads the file. It is made when the first answer is stored.
    pub fn open(&self) -> Result<ScheduleFile> {
        let usual = || Some(BookFile::user_path()?.with_file_name("schedule.txt"));
        let path = self.schedule.clone().or_else(usual);
        let path = path.context("there is no data folder, so name a file with --schedule")?;
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            text => text,
        };
        let schedule = text.map_err(anyhow::Error::from).and_then(|text| Ok(text.parse()?));
        Ok(ScheduleFile { schedule: schedule.with_context(|| path.display().to_string())?, path })
    }
}

impl ScheduleFile {
    /// Notes an answer that was given just now.
    pub fn record(&mut self, position: Position, passed: bool) -> Result<()> {
        let trial = self.schedule.record(position, now(), passed);
        self.store(trial)
    }

    pub fn store(&self, trial: Option<Trial>) -> Result<()> {
        let Some(trial) = trial else { return Ok(()) };
        self.append(trial).with_context(|| format!("cannot save {}", self.path.display()))
    }

    fn append(&self, trial: Trial) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = File::options().append(true).create(true).open(&self.path)?;
        let header = if file.metadata()?.len() == 0 { Schedule::HEADER } else { "" };
        // The line break comes first, so that it also ends a line that was cut short.
        file.write_all(format!("{header}\n{trial}").as_bytes())
    }
}

pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}
