//! Edax's `book.dat`: a header, then each position with its links and its leaf.

mod read;
mod write;

pub use read::import_edax;

const VERSION: u8 = 4;
/// The deepest level that Edax has.
const MOST_LEVELS: u8 = 60;
