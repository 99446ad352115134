//! A repertoire: the opening moves that a player means to play. `docs/repertoire.md` describes it.
//!
//! Positions are compared by their canonical images throughout, so transpositions and mirror images
//! count once. A move is named by the canonical image of the position that it leads to.

mod build;
mod check;
mod drill;
mod error;
mod forecast;
mod habits;
mod opponents;
mod plan;
mod survey;
mod traps;
mod tree;
mod units;
mod words;
mod write;

pub use build::{BuildOptions, Builder};
pub use check::{Departure, Leaver};
pub use drill::{Drill, Recall};
pub use error::RepertoireError;
pub use forecast::Forecaster;
pub use habits::{Habits, Leak};
pub use opponents::Opponents;
pub use survey::{Hole, Survey, Unsound};
pub use traps::{Temptation, Trap};
pub use tree::Repertoire;
