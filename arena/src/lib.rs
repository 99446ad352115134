//! Engine-against-engine Othello matches and their statistics.
//!
//! A [`Match`] starts each [`Engine`] as a child process, speaks GTP, NBoard or Edax's console to it,
//! referees the games and returns a [`Report`]. Given a folder it saves each game as it ends, and
//! can be resumed or extended.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use outflank_arena::{Engine, Error, Match};
//!
//! let mut contest = Match::new(vec![Engine::new("./new -l 4"), Engine::new("nboard:./old")]);
//! contest.games = 200;
//! contest.engines[0].time_control = Some("10+0.1".parse()?);
//!
//! match contest.run(&AtomicBool::new(false), |report| eprintln!("{} games", report.games)) {
//!     Ok(report) => println!("Elo {:?}", report.first.elo),
//!     Err(error) => assert!(matches!(error, Error::Start { .. }), "neither program exists here"),
//! }
//! # Ok::<(), Error>(())
//! ```

mod client;
mod clock;
mod command;
mod engine;
mod error;
mod folder;
mod forfeit;
mod openings;
mod played;
mod process;
mod referee;
mod report;
mod runner;
mod schedule;
mod settings;
mod stats;
mod tally;

pub use clock::TimeControl;
pub use engine::Engine;
pub use engine::{printable, takes_depth};
pub use error::Error;
pub use folder::{Merged, is_match_folder, merge};
pub use forfeit::{Forfeit, Reason};
pub use openings::Openings;
pub use report::{EngineReport, PairingReport, Report, Score, SprtReport};
pub use runner::Match;
pub use stats::{Anchor, EloModel, Sprt, Verdict};
