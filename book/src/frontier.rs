//! Which positions a book should gain next.
//!
//! A line has a cost: a little for each move, and more for each disc that a move gives away. The
//! book plays one side of it and so keeps to good moves, while the opponent may stray. Growing the
//! cheapest lines first makes the book deep where play is good, and wide near the start.

use std::collections::HashMap;

use crate::Choice;
use crate::FEWEST_EMPTIES;
use crate::graph::Graph;
use crate::node::{Key, Value};

/// The cost of a move that loses nothing, in discs. Less makes the book deeper and narrower.
const MOVE_COST: f64 = 0.5;
/// How many times the book's own loss counts. It plays no move beyond its margin, so those matter
/// only in case their values are wrong.
const OWN_LOSS_WEIGHT: f64 = 3.0;
/// The lines that the book may play against itself are sure to be met, so for this many moves
/// they count only a share of their cost.
const SELF_PLAY_MOVES: u32 = 20;
const SELF_PLAY_SHARE: f64 = 0.4;

/// The cheapest ways to reach a position.
#[derive(Clone, Copy)]
struct Reach {
    with_book_to_move: f64,
    with_opponent_to_move: f64,
    /// How many more moves may count as self-play, if all so far were within the margin.
    self_play_left: Option<u32>,
}

impl Reach {
    const START: Self = Self {
        with_book_to_move: 0.0,
        with_opponent_to_move: 0.0,
        self_play_left: Some(SELF_PLAY_MOVES),
    };

    fn after(self, loss: f64) -> Self {
        let is_playable = loss <= Choice::MARGIN;
        Self {
            with_book_to_move: self.with_opponent_to_move + MOVE_COST + loss,
            with_opponent_to_move: self.with_book_to_move + MOVE_COST + loss * OWN_LOSS_WEIGHT,
            self_play_left: self
                .self_play_left
                .filter(|_| is_playable)
                .and_then(|n| n.checked_sub(1)),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            with_book_to_move: self.with_book_to_move.min(other.with_book_to_move),
            with_opponent_to_move: self.with_opponent_to_move.min(other.with_opponent_to_move),
            self_play_left: self.self_play_left.max(other.self_play_left),
        }
    }

    fn cost(self) -> f64 {
        let share = if self.self_play_left.is_some() { SELF_PLAY_SHARE } else { 1.0 };
        share * self.with_book_to_move.min(self.with_opponent_to_move)
    }
}

/// The positions that the leaves below `start` lead to, cheapest first. Values must be backed up.
pub fn frontier(graph: &Graph, start: Key) -> Vec<Key> {
    let mut reached = HashMap::from([(start, Reach::START)]);
    for key in graph.keys_in_order() {
        let Some(reach) = reached.remove(&key) else { continue };
        let node = graph.nodes[&key];
        for (mv, child) in key.children() {
            let link = graph.nodes.get(&child).map(|child| -child.value);
            let leaf = node.leaf.filter(|leaf| leaf.mv == mv).map(|leaf| leaf.value);
            if let Some(value) = link.or(leaf).map(Value::discs) {
                let reach = reach.after(node.value.discs() - value);
                reached.entry(child).and_modify(|old| *old = old.or(reach)).or_insert(reach);
            }
        }
    }
    // Each position of the book has been taken out in its turn.
    let mut outside: Vec<_> = reached.into_iter().map(|(key, reach)| (reach.cost(), key)).collect();
    outside.retain(|(_, key)| key.position().empties() >= FEWEST_EMPTIES);
    outside.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    outside.into_iter().map(|(_, key)| key).collect()
}
