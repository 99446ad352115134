//! The rules of Othello on bitboards.
//!
//! A [`Position`] is a small `Copy` value that knows its legal moves. A [`Game`] adds history.
//!
//! ```
//! use outflank_board::{Color, Game};
//!
//! let mut game = Game::default();
//! for name in ["f5", "d6", "c3"] {
//!     game.play(name.parse()?)?;
//! }
//! assert_eq!(game.position().side(), Color::White);
//! assert_eq!(game.position().discs(Color::Black).len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod board;
mod bounds;
mod color;
mod cpu;
mod final_score;
mod game;
mod kernel;
mod moves;
mod outcome;
mod perft;
mod position;
mod serial;
mod square;
mod stability;
mod symmetry;

pub use bitboard::{Bitboard, Squares};
pub use bounds::Bounds;
pub use color::Color;
pub use cpu::{Cpu, CpuError};
pub use final_score::FinalScore;
pub use game::Game;
pub use moves::{IllegalMove, Move};
pub use outcome::Outcome;
pub use perft::perft;
pub use position::{ParsePositionError, Position};
pub use square::{ParseSquareError, Square};
pub use symmetry::Symmetry;

/// The colourless board and the CPU kernels, for the sibling crates that search or train.
#[doc(hidden)]
pub mod internal {
    pub use crate::board::Board;
    pub use crate::cpu::AnyKernel;
    pub use crate::kernel::*;
    pub use crate::stability::{stable_discs, stable_edge_discs};
    pub use crate::with_kernel;
}
