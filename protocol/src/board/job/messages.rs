//! The requests that need the engine, and their replies.

#[cfg(test)]
use outflank_study::json;
use outflank_study::json::Side;
use outflank_study::{Attempt, Goal, Profile, Reason, Review};
use serde::{Deserialize, Serialize};

use crate::board::GameText;
use crate::board::lessons::ProblemText;
use crate::board::repertoire::{Finding, History};

/// A request that needs the engine. It is about the last position of its `game`, and it ends the
/// job before it.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Task {
    Analyze {
        game: GameText,
    },
    Solve {
        game: GameText,
    },
    /// Searches a board with its side to move, even if that must pass, as `outflank search` does.
    Search {
        position: String,
        limits: SearchLimits,
    },
    Hint {
        game: GameText,
    },
    #[cfg_attr(test, ts(optional_fields))]
    Choose {
        game: GameText,
        skill: Option<u8>,
        level: Option<u32>,
        clock: Option<ClockText>,
        /// The loaded player whose openings a skill plays.
        like: Option<String>,
    },
    /// The skill that is nearest to a loaded player's strength.
    Like {
        player: String,
    },
    Opening {
        seed: u64,
    },
    Review {
        game: GameText,
        level: u32,
    },
    Attempt {
        game: GameText,
        square: String,
        goal: Goal,
    },
    Profile {
        player: String,
        level: u32,
    },
    /// Extends the repertoire in `sgf`, or makes one. `against` is a loaded player's whole name.
    Build {
        sgf: Option<String>,
        side: Side,
        positions: usize,
        against: Option<String>,
        from: GameText,
    },
    Survey {
        sgf: String,
        against: Option<String>,
    },
    /// Plays on to the next position that is wanted by `history`, or to any without one.
    Question {
        sgf: String,
        game: GameText,
        history: Option<History>,
        seed: u64,
    },
    Recall {
        sgf: String,
        game: GameText,
        square: String,
    },
    /// `text` holds games in any format.
    Check {
        sgf: String,
        text: String,
    },
    Traps {
        game: GameText,
        against: Option<String>,
    },
    Habits {
        player: String,
        side: Side,
    },
    Puzzle {
        empties: u32,
        seed: u64,
        loaded: bool,
        #[serde(default)]
        difficulty: Difficulty,
    },
    Count {
        empties: u32,
        seed: u64,
    },
}

/// A search without any limit is a solve.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct SearchLimits {
    pub level: Option<u32>,
    pub depth: Option<u32>,
    pub milliseconds: Option<u32>,
    pub all_moves: bool,
}

/// The engine's clock, in milliseconds.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockText {
    pub left: u32,
    pub increment: u32,
}

/// What the [`Task`] of the same name reports while it runs.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", content = "progress", rename_all = "lowercase")]
pub enum JobProgress {
    Analyze(Values),
    Solve(Values),
    Search(Values),
    /// The `review` is there once every move has a verdict.
    Review {
        share: f64,
        #[cfg_attr(test, ts(as = "Option<json::Review>"))]
        review: Option<Box<Review>>,
    },
    Profile(PlayerRecord),
    /// The share that is done.
    Build(f64),
}

/// The result of the [`Task`] of the same name.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", content = "result", rename_all = "lowercase")]
pub enum JobResult {
    Analyze(Values),
    Solve(Values),
    Search(Values),
    Hint(ExplainedMove),
    Choose(String),
    Like(u8),
    Opening(GameText),
    Review(#[cfg_attr(test, ts(as = "json::Review"))] Box<Review>),
    Attempt(#[cfg_attr(test, ts(as = "json::Attempt"))] Attempt),
    Profile(PlayerRecord),
    /// The tree, as SGF.
    Build(String),
    Survey(Surveyed),
    Question(Question),
    Recall(Judged),
    Check(Vec<Checked>),
    Traps(Vec<Finding>),
    Habits(Scouted),
    Puzzle(PuzzleText),
    Count(ProblemText),
}

/// The values of a position's moves, and the search that they come from.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Values {
    /// Best first.
    pub moves: Vec<MoveValue>,
    /// The best line, with "pass" for each pass.
    pub line: Vec<String>,
    /// Whether the first move is proven to be the best, as well as its value.
    pub proven: bool,
    pub depth: u32,
    pub confidence: u32,
    pub empties: u32,
    pub nodes: u64,
    pub seconds: f64,
    /// A forecast, during the last iteration of a solve.
    pub share: Option<f64>,
    pub seconds_left: Option<f64>,
}

/// A move's value in discs, for its player.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveValue {
    pub r#move: String,
    pub score: f64,
    pub kind: ValueKind,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ValueKind {
    Exact,
    Estimate,
    Book,
}

/// The best move, and why it is.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Hint"))]
pub struct ExplainedMove {
    #[serde(flatten)]
    pub value: MoveValue,
    /// The move, and the play that is expected after it.
    pub line: Vec<String>,
    #[cfg_attr(test, ts(as = "Vec<json::Reason>"))]
    pub reasons: Vec<Reason>,
}

/// The totals of the games that have been reviewed so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerRecord {
    #[cfg_attr(test, ts(as = "json::Profile"))]
    pub profile: Profile,
    /// How many games the player has, reviewed or not.
    pub total: usize,
    /// The game up to each of the worst moves.
    pub before: Vec<GameText>,
}

/// Which puzzle to take from a set that is sorted by how hard people find them.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easier,
    #[default]
    Middling,
    Harder,
}

/// The game up to a puzzle, and a sentence on how hard people find it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Puzzle"))]
pub struct PuzzleText {
    pub game: GameText,
    pub difficulty: String,
}

/// What a repertoire is worth, and where it is weak.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Surveyed {
    pub text: String,
    pub holes: Vec<Finding>,
    pub unsound: Vec<Finding>,
}

/// A drill's line so far, and whether the player has a move to find at its end.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub moves: Vec<String>,
    pub is_asking: bool,
}

/// A move in a drill. One that is good but not the player's own neither passes nor fails.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judged {
    pub passed: Option<bool>,
    pub text: String,
}

/// Where a game left a repertoire.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    pub game: GameText,
    pub text: String,
    /// The number of the move that left, or else of the last.
    pub ply: usize,
    /// The line that adds the answer that was lacking.
    pub addition: Option<GameText>,
    /// The game up to the move that the player forgot.
    pub forgotten: Option<GameText>,
}

/// One player's openings as a tree, and the losing moves that they repeat.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scouted {
    pub sgf: String,
    pub leaks: Vec<Finding>,
}
