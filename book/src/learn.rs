//! Adding played games to a book.

use std::collections::HashSet;

use outflank_board::Game;
use outflank_engine::{Engine, Stop};

use crate::graph::Graph;
use crate::node::{Key, Node};
use crate::{Book, FEWEST_EMPTIES};

/// The positions that the games add to a book or change in it.
pub fn learn(book: &Book, games: &[Game], engine: &mut Engine, level: u8, stop: &Stop) -> Book {
    let mut lesson = Lesson { graph: Graph::default(), changed: HashSet::new(), engine, stop };
    lesson.graph.merge(book);
    for game in games {
        // Backwards, so that the move played is a link and the search looks for a better one.
        let earlier = game.history().iter().rev().map(|&(position, _)| position);
        let positions = [game.position()].into_iter().chain(earlier);
        for position in positions.filter(|position| position.empties() >= FEWEST_EMPTIES) {
            lesson.study(Key::of(position), level);
        }
    }
    // Other lines may transpose into the games, by a move that was their leaf.
    for (key, child) in lesson.graph.spent() {
        if lesson.changed.contains(&child) {
            lesson.study(key, level);
        }
    }
    lesson.graph.part(&lesson.changed)
}

struct Lesson<'a> {
    graph: Graph,
    changed: HashSet<Key>,
    engine: &'a mut Engine,
    stop: &'a Stop,
}

impl Lesson<'_> {
    /// Gives a position a leaf of this level, unless it has one or needs none.
    fn study(&mut self, key: Key, level: u8) {
        let old = self.graph.nodes.get(&key).copied();
        let is_settled = |node: Node| {
            node.leaf.is_none_or(|leaf| leaf.level >= level)
                && self.graph.spent_on(key, node).is_none()
        };
        if old.is_some_and(is_settled) || self.stop.is_stopped() {
            return;
        }
        let leaf = self.graph.find_leaf(key, self.engine, level, self.stop);
        if !self.stop.is_stopped() {
            let level = old.map_or(level, |old| old.level.max(level));
            self.graph.nodes.insert(key, Node::new(leaf, level));
            self.changed.insert(key);
        }
    }
}
