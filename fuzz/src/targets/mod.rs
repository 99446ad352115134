//! A target for each parser: sound inputs to start from, and what must hold for any input.

mod protocols;
mod records;
mod stored;

pub use protocols::{GTP, NBOARD};
pub use records::{BOARD, GGF, PGN, READER, SGF, TRANSCRIPT, WTHOR};
pub use stored::{BOOK, EDAX_BOOK, GAMES, WEIGHTS};

/// A parser under test.
pub struct Target {
    /// Inputs that the parser accepts.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Parses any bytes and uses the result. It says whether they were accepted, and panics only on
    /// a fault.
    pub run: fn(&[u8]) -> bool,
}

fn texts(texts: &[&str]) -> Vec<Vec<u8>> {
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}
