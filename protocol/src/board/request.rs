//! What a page can ask.

use serde::Deserialize;
use serde_json::Value;

use super::Error;
use super::game::{Format, GameText};

/// The most that a request may take without its file. A game takes about 2 KB.
const MAX_REQUEST_BYTES: usize = 4 << 20;

/// A request, with the number that its replies must carry even if it is malformed.
pub struct Envelope {
    pub id: u64,
    pub request: Result<Request, Error>,
}

pub enum Request {
    Query(Query),
    Job(Task),
    Stop,
}

/// A request that needs no search.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Query {
    Hello,
    Line { game: GameText },
    Export { game: GameText, format: Format },
    Explore { game: GameText },
    File { name: String },
    Open,
    Games { player: String, through: Option<GameText> },
    Game { index: usize },
}

/// A request that needs the engine. It is about the last position of its `game`.
#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Task {
    Analyze { game: GameText },
    Solve { game: GameText },
    Hint { game: GameText },
    Choose { game: GameText, skill: Option<u8>, level: Option<u32>, clock: Option<ClockText> },
    Opening { seed: u64 },
    Review { game: GameText, level: u32 },
    Attempt { game: GameText, square: String, goal: Goal },
    Profile { player: String, level: u32 },
    Puzzle { empties: u32, seed: u64, loaded: bool },
}

/// The engine's clock, in milliseconds.
#[derive(Clone, Copy, Deserialize)]
pub struct ClockText {
    pub left: u32,
    pub increment: u32,
}

/// What a move must achieve in practice.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// It keeps a proven win.
    Win,
    /// A review would not mark it.
    Sound,
}

impl Envelope {
    pub fn parse(line: &[u8]) -> Self {
        if line.len() > MAX_REQUEST_BYTES {
            return Self { id: 0, request: Err(Error::TooLarge) };
        }
        let fields: Value = match serde_json::from_slice(line) {
            Ok(fields) => fields,
            Err(error) => return Self { id: 0, request: Err(error.into()) },
        };
        let id = fields["id"].as_u64().unwrap_or_default();
        let request = match fields.get("job") {
            Some(job) if job == "stop" => Ok(Request::Stop),
            Some(_) => serde_json::from_value(fields).map(Request::Job),
            None => serde_json::from_value(fields).map(Request::Query),
        };
        Self { id, request: request.map_err(Error::from) }
    }
}
