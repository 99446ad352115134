//! Telling repeats from what is new.

use std::collections::HashSet;

use outflank_board::internal::Board;
use outflank_board::{Game, Move, Position, Symmetry};

/// The positions and games seen so far. Rotations and mirror images count as the same.
#[derive(Debug, Default)]
pub struct Unique {
    /// By the side to move, which keeps an entry to 16 bytes.
    positions: [HashSet<Board>; 2],
    games: HashSet<(Position, Box<[Move]>)>,
}

impl Unique {
    /// Remembers a position, and says whether it is new.
    pub fn insert_position(&mut self, position: Position) -> bool {
        self.positions[position.side() as usize].insert(position.canonical().0.into())
    }

    /// Remembers a game by its start and its moves, and says whether it is new.
    pub fn insert_game(&mut self, game: &Game) -> bool {
        let image = |symmetry: Symmetry| {
            let moves = game.moves().map(|mv| symmetry.of_move(mv)).collect();
            (game.start().transformed(symmetry), moves)
        };
        Symmetry::ALL.into_iter().map(image).min().is_some_and(|game| self.games.insert(game))
    }
}
