//! Outflank's own `.games` files: games from the standard start whose positions carry scores for
//! training. `docs/training.md` has the format.

use std::io::Read;

use outflank_board::Square;

use crate::error::Error;
use crate::limits::too_large;
use crate::place::{Place, PlacedRecord};
use crate::record::Record;

pub(crate) const MAGIC: &[u8] = b"OFLKGAME";
const VERSION: u32 = 1;

/// Estimates are stored in this fraction of a disc.
const SCORE_UNITS: f32 = 64.0;

/// The checksum covers a whole file, which is therefore held in memory. One holds a batch of games,
/// and takes about 200 bytes for each.
const MAX_BYTES: usize = 1 << 30;

/// What is known of a position, in discs for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    /// Nothing.
    None,
    /// The result of a search.
    Estimate {
        /// The search's score.
        score: f32,
        /// Whether the game went on with the move that the search chose.
        followed: bool,
    },
    /// The score under perfect play.
    Exact(i8),
}

/// A move, with the label of the position in which it was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// The move. Passes are left out.
    pub square: Square,
    /// What is known of the position before it.
    pub label: Label,
}

/// Why a file of labelled games cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// It is of another kind.
    #[error("not a file of labelled games")]
    OtherKind,
    /// A later release wrote it. It may be intact, and must not be overwritten.
    #[error("a later release wrote these games, in a format that this one does not know")]
    LaterVersion,
    /// Some of its bytes have changed.
    #[error("the file is damaged: its checksum is wrong")]
    Checksum,
    /// It stops within its header or a game.
    #[error("the file is damaged: it ends too soon")]
    CutShort,
}

/// The bytes of a file that holds these games.
pub fn encode<'a>(games: impl IntoIterator<Item = &'a [Turn]>) -> Vec<u8> {
    let mut body = Vec::new();
    for turns in games {
        body.push(turns.len() as u8);
        for turn in turns {
            let square = turn.square.index() as u8;
            match turn.label {
                Label::None => body.push(square),
                Label::Exact(score) => body.extend([1 << 6 | square, score as u8]),
                Label::Estimate { score, followed } => {
                    body.push((2 + u8::from(followed)) << 6 | square);
                    body.extend(((score * SCORE_UNITS).round() as i16).to_le_bytes());
                }
            }
        }
    }
    [MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// The games of a file, whose moves have not been checked against the rules.
pub fn decode(mut bytes: &[u8]) -> Result<Vec<Vec<Turn>>, DecodeError> {
    check_header(&mut bytes)?;
    std::iter::from_fn(|| take_game(&mut bytes)).collect()
}

fn check_header(bytes: &mut &[u8]) -> Result<(), DecodeError> {
    *bytes = bytes.strip_prefix(MAGIC).ok_or(DecodeError::OtherKind)?;
    if u32::from_le_bytes(take(bytes)?) != VERSION {
        Err(DecodeError::LaterVersion)
    } else if u32::from_le_bytes(take(bytes)?) != crc32fast::hash(bytes) {
        Err(DecodeError::Checksum)
    } else {
        Ok(())
    }
}

fn take_game(bytes: &mut &[u8]) -> Option<Result<Vec<Turn>, DecodeError>> {
    let [count] = take(bytes).ok()?;
    Some((0..count).map(|_| take_turn(bytes)).collect())
}

fn take_turn(bytes: &mut &[u8]) -> Result<Turn, DecodeError> {
    let [first] = take(bytes)?;
    let label = match first >> 6 {
        0 => Label::None,
        1 => Label::Exact(i8::from_le_bytes(take(bytes)?)),
        kind => {
            let score = f32::from(i16::from_le_bytes(take(bytes)?)) / SCORE_UNITS;
            Label::Estimate { score, followed: kind == 3 }
        }
    };
    let square = Square::from_index(usize::from(first % 64)).expect("the index is below 64");
    Ok(Turn { square, label })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], DecodeError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(DecodeError::CutShort)?;
    *bytes = rest;
    Ok(*first)
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::malformed(error.to_string())
    }
}

/// Yields a file's games as records, without their labels.
pub(crate) struct LabelledReader {
    file: Vec<u8>,
    /// The number of bytes at the end of the file that have not been read.
    unread: usize,
    games: u64,
}

impl LabelledReader {
    pub(crate) fn new(input: impl Read) -> Result<Self, Error> {
        let mut file = Vec::new();
        if input.take(MAX_BYTES as u64 + 1).read_to_end(&mut file)? > MAX_BYTES {
            return Err(too_large("file", MAX_BYTES));
        }
        let mut body = &file[..];
        check_header(&mut body)?;
        Ok(Self { unread: body.len(), file, games: 0 })
    }

    pub(crate) fn next(&mut self) -> Option<PlacedRecord> {
        let mut rest = &self.file[self.file.len() - self.unread..];
        let turns = take_game(&mut rest)?;
        (self.unread, self.games) = (rest.len(), self.games + 1);
        let record = turns.map_err(Error::from).and_then(|turns| {
            let mut record = Record::default();
            turns.iter().try_for_each(|turn| record.replay(None, turn.square.into()))?;
            Ok(record)
        });
        Some((Place { line: None, game: Some(self.games) }, record))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_come_back_whole_and_any_damage_is_noticed() {
        let estimate = |score, followed| Label::Estimate { score, followed };
        let labels = [Label::None, estimate(-1.25, true), estimate(63.5, false), Label::Exact(-64)];
        let turns = Square::all().rev().zip(labels).map(|(square, label)| Turn { square, label });
        let games = vec![turns.collect(), Vec::new()];
        let bytes = encode(games.iter().map(Vec::as_slice));
        assert_eq!(decode(&bytes), Ok(games));
        for place in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[place] ^= 4;
            assert!(decode(&damaged).is_err() && decode(&bytes[..place]).is_err(), "{place}");
        }
    }
}
