//! Finds moves and boards in text that has no grammar, as people type and paste it.
//!
//! The rules of Othello settle what they can, and what is left is refused with its cause.

pub(crate) mod board;
pub(crate) mod find_board;
pub(crate) mod grid;
pub(crate) mod move_line;
mod play;
mod words;
