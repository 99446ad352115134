//! The description of a match. `runner` plays it.

use std::{path::PathBuf, time::Duration};

use crate::{Anchor, Entrant, Openings, Sprt};

pub(crate) const MOVE_TIMEOUT: Duration = Duration::from_secs(120);
pub(crate) const REPLY_TIMEOUT: Duration = Duration::from_secs(20);

/// A match between two or more engines. Set its fields, then [`run`](Self::run) it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The players. Results are seen from the first.
    pub engines: Vec<Entrant>,
    /// The games of each pairing.
    pub games: usize,
    /// Whether only the first engine plays the others, rather than all playing all.
    pub gauntlet: bool,
    /// Each is played with both colours. The list starts over if it runs out.
    pub openings: Openings,
    /// By how much an engine may overdraw its clock.
    pub margin: Duration,
    /// The longest wait for a move from an engine without a clock.
    pub move_timeout: Duration,
    /// The longest wait for an engine to start, or for any answer other than a move.
    pub reply_timeout: Duration,
    /// A test that ends the match as soon as it is decided.
    pub sprt: Option<Sprt>,
    /// The engine whose rating is fixed. Without one, the ratings have a mean of 0.
    pub anchor: Option<Anchor>,
    /// How many games are played at once.
    pub concurrency: usize,
    /// Where games are saved, and from where a match is resumed, or extended by games or engines.
    pub folder: Option<PathBuf>,
    /// Lets the folder's match go on although an engine's program, or a file that its command
    /// names, has changed.
    pub allows_changed_files: bool,
    /// The part of the match to play, from 0.
    pub shard: usize,
    /// The number of parts, which [`merge`](crate::merge) joins.
    pub shards: usize,
}

impl Match {
    /// The most games that a match can have. With this many, only its SPRT ends it.
    pub const MOST_GAMES: usize = 100_000_000;

    /// A round robin of 100 games a pairing, from the built-in openings, one game at a time.
    pub fn new(engines: Vec<Entrant>) -> Self {
        Self {
            engines,
            games: 100,
            gauntlet: false,
            openings: Openings::built_in(),
            margin: Duration::from_millis(100),
            move_timeout: MOVE_TIMEOUT,
            reply_timeout: REPLY_TIMEOUT,
            sprt: None,
            anchor: None,
            concurrency: 1,
            folder: None,
            allows_changed_files: false,
            shard: 0,
            shards: 1,
        }
    }
}
