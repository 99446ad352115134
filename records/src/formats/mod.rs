//! The formats that have a grammar. Nothing here guesses what a text may be.

pub(crate) mod builder;
pub mod csv;
pub(crate) mod fen;
pub mod ggf;
mod header;
pub mod labelled;
mod percent;
pub mod pgn;
pub mod sgf;
pub(crate) mod wthor;
