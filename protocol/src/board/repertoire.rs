//! The messages about repertoires and the schedule that need no search.

use outflank_board::{Game, Move};
use outflank_records::{Record, sgf};
use outflank_study::{Repertoire, Schedule};
use serde::{Deserialize, Serialize};

use super::Error;
use super::game::squares;

/// The page's schedule, and its clock in Unix seconds.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DrillHistory"))]
pub struct History {
    #[cfg_attr(test, ts(type = "Record<string, Array<[number, boolean]>>"))]
    pub answers: Schedule,
    pub now: u64,
}

/// What an answer does to the schedule.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Graded {
    /// The position to store the answer under, unless it is not to be stored.
    position: Option<String>,
    due: Option<u64>,
}

/// What a repertoire says of a line.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RepertoireLine {
    name: Option<String>,
    /// The player's moves at its end, or the replies that they expect.
    moves: Vec<String>,
    /// Whether adding the line would change the repertoire.
    is_new: bool,
    /// The positions in which that would change the player's move.
    changes: Vec<String>,
    /// How much of the whole repertoire is learned.
    progress: String,
}

/// A sentence about a line, and the move that is recommended.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    line: Vec<String>,
    text: String,
    best: Option<String>,
}

impl Finding {
    pub fn new(line: &[Move], text: &impl ToString, best: Option<Move>) -> Self {
        let best = best.and_then(Move::square).map(|square| square.to_string());
        Self { line: squares(line.iter().copied()), text: text.to_string(), best }
    }
}

pub fn of_record(record: Record) -> Repertoire {
    let color = Repertoire::likely_color(&record);
    Repertoire::new(record, color)
}

pub fn parse(text: &str) -> Result<Repertoire, Error> {
    Ok(of_record(sgf::parse(text)?))
}

pub fn look_up(repertoire: &Repertoire, line: &Game, history: &History) -> RepertoireLine {
    let mut extended = repertoire.clone();
    let changes = extended.add(line).unwrap_or_default();
    let nodes = |it: &Repertoire| it.record().root().descendants().count();
    RepertoireLine {
        name: repertoire.name(line).map(Into::into),
        moves: squares(repertoire.moves(line.position()).into_iter()),
        is_new: !changes.is_empty() || nodes(&extended) > nodes(repertoire),
        changes: changes.iter().map(ToString::to_string).collect(),
        progress: history.answers.progress(repertoire.positions(), history.now).to_string(),
    }
}

pub fn grade(line: &Game, passed: bool, History { mut answers, now }: History) -> Graded {
    let trial = answers.record(line.position(), now, passed);
    Graded { position: trial.map(|it| it.position.to_string()), due: answers.due(line.position()) }
}
