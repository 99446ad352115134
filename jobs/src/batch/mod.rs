//! A batch asks one [`Question`] about every position of an input, and can keep the results in a
//! folder, with a journal for each shard.

mod answerer;
mod header;
mod item;
mod keeper;
mod log;
mod mark;
mod merged;
mod outcome;
mod question;
mod run;

pub use item::Input;
pub use log::is_in;
pub use merged::Merged;
pub use outcome::Outcome;
pub use question::{Question, WLD_WINDOW};
pub use run::{Batch, Setup};
