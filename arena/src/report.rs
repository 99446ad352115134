use std::collections::BTreeMap;

use serde::Serialize;

use crate::{EloModel, FaultKind, Forfeit, Hypothesis};

/// The results of a match so far. Serialized, it is the JSON of `outflank match`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The games played, in all pairings.
    pub games: usize,
    /// The first engine's results.
    #[serde(flatten)]
    pub first: Results,
    /// The games that any engine forfeited.
    pub forfeits: usize,
    /// The games that repeat an earlier one of their pairing move for move.
    pub duplicates: usize,
    /// The games on the schedule of this match, or of this shard.
    pub scheduled: usize,
    /// The state of the sequential test, if there is one.
    pub sprt: Option<SprtReport>,
    /// Each engine, in the order given.
    pub engines: Vec<EngineReport>,
    /// Each pairing, in the order played.
    pub pairings: Vec<PairingReport>,
    /// How the latest game ended, if by a fault.
    #[serde(skip)]
    pub latest_forfeit: Option<Forfeit>,
}

/// Results as one side sees them. A figure is `None` while the games cannot give it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// Games won, by forfeit too.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost, by forfeit too.
    pub losses: usize,
    /// The share of the points, from 0 to 1.
    pub score: Option<f64>,
    /// The mean disc difference of the games that were played out, empty squares to the winner.
    pub discs: Option<f64>,
    /// The rating difference; `None` at a score of 0 or 1.
    pub elo: Option<f64>,
    /// Half the width of its 95% interval.
    pub elo_error: Option<f64>,
    /// After nothing but wins: the rating difference at which those had a chance of 5%.
    pub elo_at_least: Option<f64>,
    /// The same after nothing but losses.
    pub elo_at_most: Option<f64>,
    /// The difference in normalized Elo, which measures the lead against the spread of the pairs.
    pub nelo: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: Option<f64>,
    /// How many pairs of games gave 0, ½, 1, 1½ and 2 points.
    pub pentanomial: [usize; 5],
    /// The same games, by the colour that this side played.
    pub by_color: ByColor,
}

/// One side's results with each colour.
#[derive(Clone, Debug, Serialize)]
pub struct ByColor {
    /// Its games as Black.
    pub black: ColorResults,
    /// Its games as White.
    pub white: ColorResults,
}

/// One side's results with one colour.
#[derive(Clone, Debug, Serialize)]
pub struct ColorResults {
    /// Games won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost.
    pub losses: usize,
    /// The share of the points, from 0 to 1.
    pub score: Option<f64>,
    /// The mean disc difference of the games that were played out.
    pub discs: Option<f64>,
}

/// One engine's results against all its opponents, and what it spent on them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EngineReport {
    /// The engine's name.
    pub name: String,
    /// Its results.
    #[serde(flatten)]
    pub score: Results,
    /// Its Elo, fitted to all pairings together. An engine that won or lost every game against the
    /// rated ones has a bound instead.
    pub rating: Option<f64>,
    /// Half the width of the rating's 95% interval.
    pub rating_error: Option<f64>,
    /// After nothing but wins: the rating at which those had a chance of 5%.
    pub rating_at_least: Option<f64>,
    /// The same after nothing but losses.
    pub rating_at_most: Option<f64>,
    /// The mean time a game spent waiting for its moves.
    pub seconds_per_game: Option<f64>,
    /// Its mean processor time a game, all threads and child processes included. Linux only.
    pub cpu_seconds_per_game: Option<f64>,
    /// The mean share that it used of its main time and increments, if it has a clock.
    pub clock_share: Option<f64>,
    /// The games that it forfeited.
    pub forfeits: BTreeMap<FaultKind, usize>,
}

/// The games between two engines.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PairingReport {
    /// Their indices in [`Standings::engines`].
    pub engines: [usize; 2],
    /// The results of the first of them.
    #[serde(flatten)]
    pub score: Results,
}

/// The state of a [`Sprt`](crate::Sprt).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SprtReport {
    /// The rating difference under H0.
    pub elo0: f64,
    /// The rating difference under H1.
    pub elo1: f64,
    /// The scale of `elo0` and `elo1`.
    pub model: EloModel,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratio at which H0 is accepted.
    pub lower: f64,
    /// The ratio at which H1 is accepted.
    pub upper: f64,
    /// The hypothesis accepted, once the test has ended.
    pub verdict: Option<Hypothesis>,
    /// Whether the test gave up, because the engines only repeat their games.
    pub stalled: bool,
}
