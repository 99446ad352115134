use std::{fmt, str::FromStr};

/// One of the 64 squares. Columns a-h run left to right and rows 1-8 top to bottom.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square in a column and row, both counted from 0.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < 8 && row < 8 { Some(Self(8 * row + column)) } else { None }
    }

    /// The square with this index: a1 is 0, h1 is 7 and h8 is 63.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// All squares, in order of index.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    /// From 0 for a1 to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop the bounds check on tables of 64 entries.
        self.0 as usize & 63
    }

    /// From 0 for column a to 7 for column h.
    #[inline]
    pub const fn column(self) -> u8 {
        self.0 & 7
    }

    /// From 0 for row 1 to 7 for row 8.
    #[inline]
    pub const fn row(self) -> u8 {
        self.0 >> 3 & 7
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column(), b'1' + self.row()];
        f.pad(&String::from_utf8_lossy(&name))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square from a1 to h8")]
pub struct ParseSquareError(String);

impl FromStr for Square {
    type Err = ParseSquareError;

    /// Reads a name such as `f5`, in either case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let square = match *text.as_bytes() {
            [column, row] => {
                Self::new(column.to_ascii_lowercase().wrapping_sub(b'a'), row.wrapping_sub(b'1'))
            }
            _ => None,
        };
        square.ok_or_else(|| ParseSquareError(text.chars().take(20).collect()))
    }
}
