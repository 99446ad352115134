//! What a page can ask, and the answers that need no search.

use outflank_study::json::Side;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entry::{Edit, Entry, EntrySource, Summary};
use super::explore::{Completion, Explored, GameFilter, NameField};
use super::game::{Exported, Format, Frame, GameText};
use super::job::{MoveValue, Task};
use super::lessons::{FeedbackText, LessonText};
use super::loaded::{GameRow, LoadedSummary, Opened};
use super::position::PositionFacts;
use super::repertoire::{Graded, History, RepertoireLine};
use super::{Error, MAX_TREE_BYTES};

/// The most that a request may take without its file. A merge holds three trees.
const MAX_REQUEST_BYTES: usize = 4 * MAX_TREE_BYTES;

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

/// A request that is answered at once.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Query {
    Hello,
    /// The skill for the next game of the user, who played `side` against `skill`.
    Adapt {
        skill: u8,
        side: Side,
        winner: Option<Side>,
    },
    /// The start, and the position after each move.
    Line {
        game: GameText,
    },
    /// The one game in a text of any format.
    Read {
        text: String,
    },
    /// The last position of such a text, or the one that `move` leads to from there.
    Position {
        text: String,
        r#move: Option<String>,
    },
    /// The book's moves in the last position of such a text.
    Book {
        text: String,
    },
    Export {
        source: EntrySource,
        format: Format,
    },
    /// An entry of the library, after these edits.
    Entry {
        source: EntrySource,
        edits: Vec<Edit>,
    },
    /// Joins two versions of an entry.
    Merge {
        base: Option<String>,
        ours: String,
        theirs: String,
    },
    Summaries {
        texts: Vec<String>,
    },
    /// Which entries reach the last position of `game`.
    Reach {
        texts: Vec<String>,
        game: GameText,
    },
    Explore {
        game: GameText,
        filter: GameFilter,
    },
    /// What the repertoire in `sgf` says of a line.
    Repertoire {
        sgf: String,
        game: GameText,
        history: History,
    },
    /// An answer to the last position of `game`.
    Grade {
        game: GameText,
        passed: bool,
        history: History,
    },
    /// Completes a name from the loaded games.
    Names {
        field: NameField,
        typed: String,
    },
    /// The file's bytes follow the request, after a line feed. Pasted text has an empty name.
    File {
        name: String,
    },
    /// Reads the files sent since the last `Open`.
    Open,
    Loaded,
    /// Drops the games of the opened files.
    Unload,
    Games {
        filter: GameFilter,
        through: Option<GameText>,
    },
    Game {
        index: usize,
    },
    Course,
    /// Judges an answer to a problem of the course, or to a count.
    Judge {
        problem: String,
        answer: String,
    },
}

/// The answer to the [`Query`] of the same name.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", content = "result", rename_all = "camelCase")]
pub enum Answer {
    Hello(Hello),
    Adapt(u8),
    Line(Vec<Frame>),
    Read(GameText),
    Position(PositionFacts),
    Book(Vec<MoveValue>),
    Export(Exported),
    Entry(Box<Entry>),
    Merge(String),
    Summaries(Vec<Option<Summary>>),
    Reach(Vec<bool>),
    Explore(Explored),
    Repertoire(RepertoireLine),
    Grade(Graded),
    Names(Vec<Completion>),
    File(()),
    Open(Opened),
    Loaded(LoadedSummary),
    Unload(LoadedSummary),
    Games(Vec<GameRow>),
    Game(GameText),
    Course(Vec<LessonText>),
    Judge(FeedbackText),
}

/// What a page learns when it connects.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hello {
    /// How many games the command line loaded.
    pub games: usize,
    pub skill: Option<String>,
    pub openings: Vec<NamedOpening>,
    /// The starts with one to four corners, for Black and for White.
    pub handicaps: Vec<[String; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NamedOpening {
    pub name: &'static str,
    pub moves: Vec<String>,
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
