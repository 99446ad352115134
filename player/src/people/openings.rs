//! How often people have played each opening move.

use outflank_board::internal::Board;
use outflank_board::{Position, Square};

/// Few games follow a known line beyond this.
const FEWEST_EMPTIES: u32 = 28;

/// Names a move in a position, and is the same for their mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MoveKey(pub(super) u32);

impl MoveKey {
    /// The key of a legal move in the opening, and `None` for any other.
    #[inline]
    pub fn new(position: Position, square: Square) -> Option<Self> {
        if position.empties() < FEWEST_EMPTIES {
            return None;
        }
        let after = position.play(square.into()).ok()?;
        let [before, after] = [position, after].map(|it| Board::from(it.canonical().0));
        let words = [before.mover, before.opponent, after.mover, after.opponent];
        // Model files hold these keys, so the hash is part of their format.
        let hash = words.iter().fold(0u64, |hash, word| {
            let mixed = (hash ^ word.bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        Some(Self((hash >> 32) as u32))
    }
}

/// The popularity of opening moves: 1 for a move that is known from one game, and one more for
/// each doubling.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct OpeningTable {
    /// Sorted.
    pub(super) keys: Vec<u32>,
    pub(super) popularities: Vec<u8>,
}

impl OpeningTable {
    /// A table of moves, each with the number of games that it was played in.
    pub fn new(games: impl IntoIterator<Item = (MoveKey, u32)>) -> Self {
        let popularity = |games: u32| games.checked_ilog2().map_or(0, |log| log as u8 + 1);
        let mut entries = Vec::from_iter(games.into_iter().map(|(key, n)| (key.0, popularity(n))));
        entries.sort_unstable();
        let (keys, popularities) = entries.into_iter().unzip();
        Self { keys, popularities }
    }

    /// The popularity of each of these moves, which is 0 for an unknown one.
    #[inline]
    pub(super) fn popularities(
        &self,
        position: Position,
        squares: impl Iterator<Item = Square>,
    ) -> Vec<u32> {
        let popularity = |square| {
            let index = self.keys.binary_search(&MoveKey::new(position, square)?.0).ok()?;
            Some(self.popularities[index].into())
        };
        squares.map(|square| popularity(square).unwrap_or(0)).collect()
    }
}
