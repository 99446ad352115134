//! Engine-against-engine Othello matches and their statistics.
//!
//! A [`Match`] starts each [`Entrant`] as a child process, speaks GTP, NBoard or Edax's console to it,
//! referees the games and returns its [`Standings`]. Given a folder it saves each game as it ends, and
//! can be resumed or extended.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use outflank_arena::{Entrant, Error, Match};
//!
//! let mut contest = Match::new(vec![Entrant::new("./new -l 4"), Entrant::new("nboard:./old")]);
//! contest.games = 200;
//! contest.engines[0].time_control = Some("10+0.1".parse()?);
//!
//! match contest.run(&AtomicBool::new(false), |report| eprintln!("{} games", report.games)) {
//!     Ok(report) => println!("Elo {:?}", report.first.elo),
//!     Err(error) => assert!(matches!(error, Error::Start { .. }), "neither program exists here"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod clock;
mod command;
mod contest;
mod entrant;
mod error;
mod external;
mod folder;
mod forfeit;
mod openings;
mod played;
mod process;
mod referee;
mod report;
mod runner;
mod schedule;
mod scoreboard;
mod settings;
mod stats;
mod tally;
mod text;

pub use contest::Match;
pub use entrant::Entrant;
pub use error::Error;
pub use external::ExternalEngine;
pub use folder::{Merged, is_match_folder, merge};
pub use forfeit::{FaultKind, Forfeit};
pub use openings::Openings;
pub use report::{
    ByColor, ColorResults, EngineReport, PairingReport, Results, SprtReport, Standings,
};
pub use scoreboard::Scoreboard;
pub use stats::{Anchor, EloModel, Hypothesis, Sprt};
pub use text::printable;
