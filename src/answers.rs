//! What `solve`, `search`, `split` and `merge` share: running searches in bulk, and printing their
//! progress and their answers.

pub mod batch;
mod json;
pub mod printer;
pub mod round;
mod table;
pub mod terminal;
