//! Which of a book's values are proven.

use std::collections::HashSet;

use outflank_board::{FinalScore, Move, Position};

use crate::Book;
use crate::node::{Key, Leaf};

impl Book {
    /// A move's score for its player, if the book's value of it rests on exact solves alone.
    pub fn proven(&self, position: Position, mv: Move) -> Option<FinalScore> {
        let known = self.moves(position).into_iter().find(|known| known.mv() == mv)?;
        let is_proven = match known.is_link() {
            true => self.is_proven(Key::of(position.play(mv).ok()?), &mut HashSet::new()),
            false => self.node(Key::of(position))?.leaf?.is_solved(),
        };
        is_proven.then(|| known.value().nearest_final())
    }

    /// Whether a position's leaf and all its links are proven. `proven` holds those known to be.
    pub(crate) fn is_proven(&self, key: Key, proven: &mut HashSet<Key>) -> bool {
        let Some(node) = self.node(key) else { return false };
        if proven.contains(&key) {
            return true;
        }
        // A spent leaf only bounds the moves that have no value, so it must not exceed the best.
        let covers_the_rest = |leaf: Leaf| leaf.is_solved() && leaf.value <= node.value;
        let is_proven = node.leaf.is_none_or(covers_the_rest)
            && key.children().all(|(_, child)| match self.node(child) {
                Some(_) => self.is_proven(child, proven),
                None => node.leaf.is_some(),
            });
        if is_proven {
            proven.insert(key);
        }
        is_proven
    }
}
