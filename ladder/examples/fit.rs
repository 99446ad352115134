//! Fits the ladder's patterns to the static values of the engine's network.
//!
//! `cargo run --example fit FILE` writes weights for a new version of the ladder. Those of a
//! released version are never fitted again.

use std::error::Error;

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Move, Position};
use outflank_engine::{Engine, Options};
use outflank_ladder::{Chance, DISC, WEIGHT_COUNT, features};

const GAMES: u32 = 120_000;
/// The learning rate at the start. It falls evenly to 0.
const LEARNING_RATE: f32 = 0.006;
/// Each game plays a random move with a probability of up to this many percent.
const MOST_RANDOM: u32 = 30;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: fit FILE")?;
    let teacher = Engine::new(Options::default())?;
    let (mut weights, mut chance) = (vec![0.0; WEIGHT_COUNT], Chance::new(&[]));
    for game in 0..GAMES {
        let rate = LEARNING_RATE * (1.0 - game as f32 / GAMES as f32);
        let (mut position, randomness) = (Position::START, chance.below(MOST_RANDOM));
        while !position.is_over() {
            // Every move is learned from, since most leaves of a search follow a bad one.
            let value = |(_, child): (Move, Position)| (teacher.evaluate(child), child);
            let children: Vec<_> = position.successors().map(value).collect();
            for &(value, child) in children.iter().filter(|it| !it.1.legal_moves().is_empty()) {
                learn(&mut weights, child.into(), value.discs() as f32 * DISC as f32, rate);
            }
            position = if position.empties() > 52 || chance.below(100) < randomness {
                children[chance.below(children.len() as u32) as usize].1
            } else {
                children.iter().min().ok_or("the game is not over")?.1
            };
        }
    }
    let bytes: Vec<_> = weights.iter().map(|it| (it.round() as i8).cast_unsigned()).collect();
    Ok(std::fs::write(path, bytes)?)
}

/// One step of gradient descent.
fn learn(weights: &mut [f32], board: Board, target: f32, rate: f32) {
    let moves = [board, board.passed()].map(|board| Scalar.legal_moves(board));
    let mut error = target;
    features(board, moves, |feature| error -= weights[feature]);
    features(board, moves, |feature| weights[feature] += rate * error);
}
