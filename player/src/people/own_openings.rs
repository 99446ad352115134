//! The openings of one person.

use std::collections::BTreeMap;

use outflank_board::{Move, Position, Square};

use super::{openings::MoveKey, shares::Shares};

/// In how many games a person played each opening move.
#[derive(Default, Hash)]
pub struct OwnOpenings(BTreeMap<MoveKey, u64>);

impl OwnOpenings {
    pub fn new(moves: impl IntoIterator<Item = (Position, Square)>) -> Self {
        let mut games = BTreeMap::new();
        for key in moves.into_iter().filter_map(|(position, square)| MoveKey::new(position, square))
        {
            *games.entry(key).or_default() += 1;
        }
        Self(games)
    }

    /// How the person's games divide among the moves of a position, and how many they are, unless
    /// none reached it.
    pub fn shares(&self, position: Position) -> Option<(Shares, u64)> {
        /// Up to eight moves mirror each other and share one count. Each such number divides this.
        const PARTS_OF_A_GAME: u64 = 8;
        if self.0.is_empty() {
            return None;
        }
        let squares = position.legal_moves().into_iter();
        let keys = Vec::from_iter(squares.map(|square| (square, MoveKey::new(position, square))));
        let weights = Vec::from_iter(keys.iter().map(|&(square, key)| {
            let games = key.and_then(|key| self.0.get(&key)).copied().unwrap_or(0);
            let mirror_images = keys.iter().filter(|other| other.1 == key).count() as u64;
            (Move::Play(square), games * PARTS_OF_A_GAME / mirror_images)
        }));
        let games = weights.iter().map(|&(_, weight)| weight).sum::<u64>() / PARTS_OF_A_GAME;
        (games > 0).then(|| (Shares::from_weights(weights), games))
    }
}
