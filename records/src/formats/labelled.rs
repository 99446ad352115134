//! Outflank's own `.games` files, of which only the moves are read. `docs/training.md` has the format.

use std::io::Read;

use outflank_board::Square;

use crate::error::Error;
use crate::limits::too_large;
use crate::place::{Entry, Place};
use crate::record::Record;

pub(crate) const MAGIC: &[u8] = b"OFLKGAME";
const VERSION: u32 = 1;

/// The checksum covers a whole file, which is therefore held in memory. One holds a batch of games,
/// and takes about 200 bytes for each.
const MAX_BYTES: usize = 1 << 30;

pub(crate) struct LabelledReader {
    bytes: std::vec::IntoIter<u8>,
    read: u64,
}

impl LabelledReader {
    pub(crate) fn new(mut input: impl Read) -> Result<Self, Error> {
        let mut header = [[0; 4]; 4];
        input.read_exact(header.as_flattened_mut()).map_err(|_| cut_short())?;
        let [_, _, version, checksum] = header.map(u32::from_le_bytes);
        if version != VERSION {
            let cause =
                "a later release wrote these games, in a format that this one does not know";
            return Err(Error::malformed(cause));
        }
        let mut body = Vec::new();
        if input.take(MAX_BYTES as u64 + 1).read_to_end(&mut body)? > MAX_BYTES {
            return Err(too_large("file", MAX_BYTES));
        } else if crc32fast::hash(&body) != checksum {
            return Err(Error::malformed("the file is damaged: its checksum is wrong"));
        }
        Ok(Self { bytes: body.into_iter(), read: 0 })
    }

    pub(crate) fn next(&mut self) -> Option<Entry> {
        let length = self.bytes.next()?;
        self.read += 1;
        let squares: Option<Vec<_>> = (0..length).map(|_| self.next_square()).collect();
        let record = squares.ok_or_else(cut_short).and_then(|squares| {
            let mut record = Record::default();
            for square in squares {
                record.replay(None, square.into())?;
            }
            Ok(record)
        });
        Some((Place { line: None, game: Some(self.read) }, record))
    }

    /// A move's top two bits give the kind of its label, which follows in 0, 1 or 2 bytes.
    fn next_square(&mut self) -> Option<Square> {
        let byte = self.bytes.next()?;
        for _ in 0..(byte >> 6).min(2) {
            self.bytes.next()?;
        }
        Square::from_index(usize::from(byte % 64))
    }
}

fn cut_short() -> Error {
    Error::malformed("the file is damaged: it ends too soon")
}
