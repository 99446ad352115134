//! Openings for rated games. They are drawn afresh, so that no number of games exhausts a list.

use outflank_board::Game;

use crate::chance::Chance;
use crate::patterns::DISC;
use crate::search;

const MOVES: usize = 8;
/// An opening is balanced if a search of this depth values it within `BALANCE` of a draw.
const DEPTH: u32 = 4;
const BALANCE: i32 = 2 * DISC;

/// Eight random moves after which neither side is ahead.
pub fn balanced_opening(chance: &mut Chance) -> Game {
    loop {
        let mut game = Game::default();
        for _ in 0..MOVES {
            let moves = game.position().legal_moves();
            let square = moves.into_iter().nth(chance.below(moves.len()) as usize);
            let square = square.expect("the first pass of a game can come only after eight moves");
            game.play(square.into()).expect("the move is legal");
        }
        let value = search::value(game.position().into(), DEPTH, -BALANCE - 1, BALANCE + 1);
        if value.abs() <= BALANCE {
            return game;
        }
    }
}
