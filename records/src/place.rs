//! Where in its input a record stands.

use crate::error::Error;
use crate::record::Record;

/// A record or its error, with its place in the input.
pub(crate) type PlacedRecord = (Place, Result<Record, Error>);

/// Where a record begins. Lines and games count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub(crate) line: Option<u64>,
    pub(crate) game: Option<u64>,
}

impl Place {
    /// The line, unless the input is binary.
    pub fn line(self) -> Option<u64> {
        self.line
    }

    /// The game's number, bad games included. A line that holds a board has none.
    pub fn game(self) -> Option<u64> {
        self.game
    }
}
