//! Othello evaluation, search and exact endgame solving.
//!
//! An [`Engine`] searches a position within [`Limits`] and returns a [`Report`] that says how sure
//! it is. With no limits, it solves the position exactly:
//!
//! ```
//! use outflank_engine::{Engine, Options};
//!
//! let position = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X".parse()?;
//! let mut engine = Engine::new(Options::default())?;
//! let best = engine.solve(position).best().clone();
//! assert!(best.is_exact());
//! assert_eq!(best.score().discs(), 0.0);
//! assert_eq!(best.first_move(), Some("h8".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `os` brings files, threads, the system's clock and huge pages. Without it
//! the crate builds for WebAssembly, and the time is handed in as [`Options::clock`].

mod bound_cache;
mod effort;
mod engine;
mod estimate;
mod eval;
mod evaluator;
mod kernel;
mod limits;
mod memory;
mod models;
mod move_list;
mod options;
mod report;
mod score;
mod search;
mod solver;
mod table;
mod tiers;
mod weights;
mod worker;

pub use engine::{Engine, EngineError};
pub use estimate::Estimate;
pub use eval::classic::{ClassicTerm, explain};
pub use evaluator::Evaluator;
pub use limits::{Limits, Stop};
pub use options::Options;
pub use report::{Line, Report};
pub use score::Score;
pub use weights::WeightsError;

/// The networks and fitted models, for the sibling crates that train them.
#[doc(hidden)]
pub mod internal {
    pub use crate::eval::forecast_network::*;
    pub use crate::eval::hashed_patterns::*;
    pub use crate::eval::inputs::*;
    pub use crate::eval::layers::*;
    pub use crate::eval::network::*;
    pub use crate::eval::policy_network::*;
    pub use crate::memory::{HugeSlice, prefetch};
    pub use crate::models::cost::*;
    pub use crate::models::forecast::{LinearForecast, LinearTerms, Outlook, Work};
    pub use crate::models::spread::Spread;
    pub use crate::weights::{WEIGHTS_MAGIC, Weights};
}
