//! An Othello opening book that grows and learns.
//!
//! A [`Book`] is a graph of positions, folded by symmetry. A move that leads to another position
//! of the book is a *link*. Each position also keeps its *leaf*, the best of its other moves, with
//! the value that a search gave it. Negamax backs the leaves' values up along the links.
//!
//! A [`BookFile`] adds to a book on disk, safely beside other processes.
//!
//! ```
//! use outflank_board::{Game, Position};
//! use outflank_book::{BookFile, Preference};
//! use outflank_engine::{Engine, Evaluator, Options, Stop};
//!
//! # let folder = tempfile::tempdir()?;
//! let mut game = Game::default();
//! for name in ["f5", "d6", "c3"] {
//!     game.play(name.parse()?)?;
//! }
//! let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic()))?;
//! let mut file = BookFile::open(folder.path().join("my.book"))?;
//! file.learn(&[game], &mut engine, 4, &Stop::default())?;
//!
//! assert_eq!(file.book().moves(Position::START).len(), 4);
//! assert!(file.book().choose(Position::START, &Preference::default(), &mut rand::rng()).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without files there is nothing to grow or to learn into.
#![cfg_attr(not(feature = "os"), allow(dead_code))]

mod book;
mod edax;
mod error;
#[cfg(feature = "os")]
mod file;
mod format;
#[cfg(feature = "os")]
mod frontier;
mod graph;
#[cfg(feature = "os")]
mod grow;
#[cfg(feature = "os")]
mod learn;
mod names;
mod node;
mod packed;
mod proof;
#[cfg(feature = "os")]
mod search;
mod selection;
mod stats;
mod trim;

pub use book::{Book, BookMove, Preference};
pub use edax::import_edax;
pub use error::Error;
#[cfg(feature = "os")]
pub use file::BookFile;
#[cfg(feature = "os")]
pub use grow::Growth;
#[cfg(feature = "os")]
pub use learn::Learning;
pub use names::{Opening, UnknownOpening, opening_name};
pub use selection::Selection;
pub use stats::{Count, Stats};

/// The level to build and learn at, unless another is asked for.
pub const DEFAULT_LEVEL: u32 = 16;

/// Later positions are solved in a moment, so a book does not learn them.
const FEWEST_EMPTIES: u32 = 22;

/// What a move that loses nothing adds to the cost of a line, in discs. Less makes a book deeper and narrower.
const MOVE_COST: f64 = 0.5;
