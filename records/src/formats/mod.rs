//! The formats that have a grammar. Nothing here guesses what a text may be.

mod builder;
pub(crate) mod fen;
pub mod ggf;
mod header;
mod percent;
pub mod pgn;
pub mod sgf;
