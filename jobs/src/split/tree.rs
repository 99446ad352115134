//! The top of the game tree: what is guessed of each position, and what is proven.

use std::collections::HashMap;

use outflank_board::{Bounds, Color, Move, Position};
use outflank_engine::Score;
use serde::{Deserialize, Serialize};

use super::problem::Problem;

/// A position in the form that its eight mirror images share, whichever colour is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(Position);

impl Key {
    pub fn of(position: Position) -> Self {
        let (mover, opponent) = (position.discs(position.side()), position.discs(!position.side()));
        let black = Position::new(mover, opponent, Color::Black).expect("no square has two discs");
        Self(black.canonical().0)
    }

    pub fn position(self) -> Position {
        self.0
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.0.successors().map(|(_, next)| Self::of(next))
    }
}

/// What searches have said of a position. None of it is certain.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Guess {
    /// A shallow search's estimate, in discs.
    value: f32,
    /// Where selective null-window solves have placed the score.
    pub bounds: Bounds,
}

impl Guess {
    pub fn new(estimate: Score) -> Self {
        Self { value: estimate.discs() as f32, bounds: Bounds::UNKNOWN }
    }

    pub fn estimate(self) -> Score {
        Score::nearest(self.value.into())
    }
}

#[derive(Default)]
pub struct Tree {
    /// Every position that planning has looked at.
    pub guesses: HashMap<Key, Guess>,
    proven: HashMap<Key, Bounds>,
}

impl Tree {
    pub fn proven(&self, key: Key) -> Bounds {
        self.proven.get(&key).copied().unwrap_or_else(|| match key.0.outcome() {
            Some(outcome) => outcome.final_score(key.0.side()).into(),
            None => Bounds::UNKNOWN,
        })
    }

    /// Adds a result. If it contradicts what is proven already, that is returned instead.
    pub fn add(&mut self, key: Key, bounds: Bounds) -> Result<(), Bounds> {
        let known = self.proven(key);
        self.proven.insert(key, known.intersection(bounds).ok_or(known)?);
        Ok(())
    }

    /// Derives by negamax what is proven above the frontier.
    pub fn back_up(&mut self, problem: &Problem) {
        let inner = self.guesses.keys().filter(|key| key.0.empties() > problem.job_empties);
        let mut inner: Vec<_> = inner.copied().chain([Key::of(problem.position)]).collect();
        // Children come first. The child of a forced pass has as many empties as its parent.
        inner.sort_by_cached_key(|key| (key.0.empties(), key.0.must_pass()));
        for key in inner {
            if let Some(best) = key.children().map(|it| -self.proven(it)).reduce(Bounds::of_higher)
            {
                self.proven.insert(key, best);
            }
        }
    }

    /// Each move with what is proven of it, the highest lower bound first.
    pub fn moves(&self, position: Position) -> Vec<(Move, Bounds)> {
        let moves = position.successors().map(|(mv, next)| (mv, -self.proven(Key::of(next))));
        let mut moves: Vec<_> = moves.collect();
        moves.sort_by_key(|(_, bounds)| (-bounds.lower, -bounds.upper));
        moves
    }
}
