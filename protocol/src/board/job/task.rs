//! The requests that need the engine.

use serde::Deserialize;

use crate::board::GameText;

/// A request that needs the engine. It is about the last position of its `game`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Task {
    Analyze {
        game: GameText,
    },
    Solve {
        game: GameText,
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
    Puzzle {
        empties: u32,
        seed: u64,
        loaded: bool,
    },
}

/// The engine's clock, in milliseconds.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClockText {
    pub left: u32,
    pub increment: u32,
}

/// What a move must achieve in practice.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// It keeps a proven win.
    Win,
    /// A review would not mark it.
    Sound,
}
