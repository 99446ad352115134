//! A ladder of fixed Othello opponents, and a rating that is measured against them.
//!
//! ```
//! use outflank_board::Position;
//! use outflank_ladder::Rung;
//!
//! let rung = Rung::new(9).unwrap();
//! let mv = rung.choose(Position::START, 1).unwrap();
//! assert!(Position::START.play(mv).is_ok());
//! assert!(rung.rating() > Rung::new(0).unwrap().rating());
//! ```
//!
//! Ratings from different years must be comparable, so a rung plays the same moves in every
//! release. That is why this crate has its own evaluation, search and random numbers, and takes
//! only the rules from the rest of Outflank. A change to any move or rating needs a new
//! [`Ladder`], beside the present ones.

mod chance;
mod estimate;
mod network;
mod opening;
mod patterns;
mod rung;
mod search;
mod selective;
mod trial;

pub use chance::Chance;
pub use estimate::{Estimate, OffLadder};
pub use opening::balanced_opening;
pub use patterns::{DISC, WEIGHT_COUNT, features};
pub use rung::{Ladder, Rung};
pub use trial::{Trial, TrialGame};
