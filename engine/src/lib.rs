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

pub mod analysis;
mod engine;
mod eval;
mod limits;
mod memory;
mod report;
mod score;
mod search;
mod solver;
mod table;
mod weights;

pub use engine::{Engine, EngineError, Options};
pub use eval::{Evaluator, Term, explain};
pub use limits::{Limits, Stop};
pub use report::{Line, Report};
pub use score::Score;
pub use weights::WeightsError;

/// Internal: for the sibling `outflank-*` crates only, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::eval::inputs::*;
    pub use crate::eval::network::*;
    pub use crate::memory::{HugeSlice, prefetch};
    pub use crate::search::probcut::Spread;
    pub use crate::solver::cost::*;
    pub use crate::solver::forecast::{Forecast, Goal, Terms};
    pub use crate::weights::Weights;
}
