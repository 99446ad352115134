//! When each position should be practised again. Times are Unix seconds, which the caller hands in.
//!
//! Only the answers are stored, and the dates are computed from them. A position is known by its
//! board alone, so its history outlasts any change to a repertoire, and is shared by its mirror
//! images and by every kind of exercise.

mod fsrs;

use std::collections::HashMap;
use std::{fmt, str::FromStr};

use outflank_board::Position;
use serde::{Deserialize, Serialize};

use fsrs::Memory;

const DAY: u64 = 24 * 60 * 60;
/// A position comes due this much early, so that a daily session need not be at the same hour.
const EARLY: u64 = DAY / 4;
const LONGEST_DAYS: f64 = 3650.0;

/// One answer to one position. It prints as a line of a schedule's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Trial {
    /// The canonical image of the position.
    pub position: Position,
    /// When it was answered.
    pub time: u64,
    /// Whether the answer was right.
    pub passed: bool,
}

/// How far some positions have been learned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Progress {
    /// Those that were never asked.
    pub new: usize,
    /// Those that were missed, or whose time has come.
    pub due: usize,
    /// Those that were answered, and need no practice yet.
    pub learned: usize,
    /// The seconds until the first of the learned ones is due.
    pub wait: Option<u64>,
}

/// Each position's answers, as times and whether they were right, the earliest first.
type Answers = HashMap<Position, Vec<(u64, bool)>>;

/// A spaced schedule: a missed position is due at once, and a known one ever later.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(from = "Answers")]
pub struct Schedule(Answers);

/// Why a text is no schedule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScheduleError {
    /// The first line is not that of any version.
    #[error("this is no schedule of Outflank's")]
    Foreign,
    /// The first line has a version that this program does not know.
    #[error("this schedule needs a later Outflank")]
    LaterVersion,
    /// The line of this number is neither an answer nor the beginning of one.
    #[error("line {0} is no answer")]
    BadLine(usize),
}

impl Schedule {
    /// The first line of a schedule's file, with the format's version. Each other line is a [`Trial`].
    pub const HEADER: &str = "Outflank schedule 1";

    /// Notes an answer, and returns what must be stored. A right answer to a position that is not
    /// due proves little, and is left out.
    pub fn record(&mut self, position: Position, now: u64, passed: bool) -> Option<Trial> {
        let trial = Trial { position: position.canonical().0, time: now, passed };
        (!passed || self.is_wanted(position, now)).then(|| {
            self.insert(trial);
            trial
        })
    }

    /// When a position is next due, unless it was never asked.
    pub fn due(&self, position: Position) -> Option<u64> {
        let answers = self.0.get(&position.canonical().0)?;
        let (&(_, first), &(time, passed)) = (answers.first()?, answers.last()?);
        if !passed {
            return Some(time);
        }
        let memory = answers.windows(2).fold(Memory::new(first), |memory, pair| {
            memory.after((pair[1].0 - pair[0].0).saturating_add(EARLY) / DAY, pair[1].1)
        });
        let days = memory.stability.round().clamp(1.0, LONGEST_DAYS) as u64;
        Some(time.saturating_add(days * DAY - EARLY))
    }

    /// Whether a position is new or due.
    pub fn is_wanted(&self, position: Position, now: u64) -> bool {
        self.due(position).is_none_or(|due| due <= now)
    }

    /// Counts some positions by how far they have been learned.
    pub fn progress(&self, positions: impl IntoIterator<Item = Position>, now: u64) -> Progress {
        let mut progress = Progress::default();
        for position in positions {
            match self.due(position).map(|due| due.saturating_sub(now)) {
                None => progress.new += 1,
                Some(0) => progress.due += 1,
                Some(wait) => {
                    progress.learned += 1;
                    progress.wait = Some(progress.wait.map_or(wait, |least| least.min(wait)));
                }
            }
        }
        progress
    }

    fn insert(&mut self, Trial { position, time, passed }: Trial) {
        let answers = self.0.entry(position.canonical().0).or_default();
        answers.insert(answers.partition_point(|&(earlier, _)| earlier <= time), (time, passed));
    }
}

impl From<Answers> for Schedule {
    fn from(answers: Answers) -> Self {
        let mut schedule = Self::default();
        for (position, mut answers) in answers {
            answers.sort_unstable();
            for (time, passed) in answers {
                schedule.insert(Trial { position, time, passed });
            }
        }
        schedule
    }
}

/// Reads a schedule's file. A line that a kill or a full disk cut short is skipped.
impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        match lines.next().map(|(_, line)| line.trim()) {
            None | Some(Self::HEADER) => {}
            Some(header) if header.starts_with(Self::HEADER.trim_end_matches('1')) => {
                return Err(ScheduleError::LaterVersion);
            }
            Some(_) => return Err(ScheduleError::Foreign),
        }
        let mut schedule = Self::default();
        for (number, line) in lines {
            let [time, position, result @ ("+" | "-")] = line.split(',').collect::<Vec<_>>()[..]
            else {
                continue;
            };
            let parsed = time.parse().ok().zip(position.parse().ok());
            let (time, position) = parsed.ok_or(ScheduleError::BadLine(number))?;
            schedule.insert(Trial { position, time, passed: result == "+" });
        }
        Ok(schedule)
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.time, self.position, if self.passed { '+' } else { '-' })
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { new, due, learned, wait } = *self;
        write!(f, "{learned} learned, {due} due, {new} new.")?;
        match wait.filter(|_| new + due == 0).map(|wait| wait.div_ceil(DAY)) {
            Some(1) => f.write_str(" More is due within a day."),
            Some(days) => write!(f, " More is due in {days} days."),
            None => Ok(()),
        }
    }
}
