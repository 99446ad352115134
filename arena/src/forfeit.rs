use std::fmt;

use outflank_board::{IllegalMove, Move};
use serde::{Deserialize, Serialize};

use crate::text::printable;

/// The kind of fault that cost an engine a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// It exited, or closed its output.
    Crash,
    /// It did not answer within the time-out.
    Hang,
    /// It answered with something other than a legal move.
    IllegalMove,
    /// Its clock ran out.
    Time,
    /// It answered a valid command with an error.
    Refusal,
    /// It gave up.
    Resignation,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::IllegalMove => "illegal move",
            Self::Time => "time",
            Self::Refusal => "refusal",
            Self::Resignation => "resignation",
        })
    }
}

/// A game lost by a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The game's number in the match, from 1.
    pub game: usize,
    /// The name of the engine at fault.
    pub engine: String,
    /// The kind of fault.
    pub reason: FaultKind,
    /// What the referee saw.
    pub detail: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, engine, reason, detail } = self;
        let engine = printable(engine);
        write!(f, "`{engine}` forfeits game {game} ({reason}): {detail}")
    }
}

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub reason: FaultKind,
    pub detail: String,
}

impl Fault {
    /// The detail often quotes an engine, so it is cut to one short line that is safe to print.
    pub fn new(reason: FaultKind, detail: impl AsRef<str>) -> Self {
        let printable = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
        Self { reason, detail: detail.as_ref().chars().take(400).map(printable).collect() }
    }

    pub fn illegal_move(mv: Move, objection: IllegalMove) -> Self {
        Self::new(FaultKind::IllegalMove, format!("it played {mv}, but {objection}"))
    }
}
