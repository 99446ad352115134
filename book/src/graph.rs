//! A book while it changes.

use std::collections::{HashMap, HashSet};

use outflank_engine::{Engine, Limits, Stop};

use crate::Book;
use crate::node::{Key, Leaf, Node, Value};

/// Links are not stored: a move is one whenever the position after it is here. So no
/// transposition is ever missed, and joining two books needs no repair.
#[derive(Default)]
pub struct Graph {
    pub nodes: HashMap<Key, Node>,
}

impl Graph {
    pub fn contains(&self, key: Key) -> bool {
        self.nodes.contains_key(&key)
    }

    /// The position that a node's leaf leads to, if that has joined the book.
    pub fn spent_on(&self, key: Key, node: Node) -> Option<Key> {
        key.after(node.leaf?.mv).filter(|&child| self.contains(child))
    }

    /// Each position with a spent leaf, and where that leads, in a fixed order.
    pub fn spent(&self) -> Vec<(Key, Key)> {
        let pair = |(&key, &node)| Some((key, self.spent_on(key, node)?));
        let mut spent: Vec<_> = self.nodes.iter().filter_map(pair).collect();
        spent.sort_unstable();
        spent
    }

    /// Every position, each before all that can follow from it.
    pub fn keys_in_order(&self) -> Vec<Key> {
        let mut keys: Vec<_> = self.nodes.keys().copied().collect();
        keys.sort_by_cached_key(|&key| (key.progress(), key));
        keys
    }

    /// Adds a book's positions. Of two leaves for one position, one that is not spent wins, then
    /// the deeper, then the newcomer.
    pub fn merge(&mut self, book: &Book) {
        self.nodes.reserve(book.len().saturating_sub(self.nodes.len()));
        let mut rivals = Vec::new();
        for (key, node) in book.nodes() {
            if let Some(old) = self.nodes.insert(key, node).filter(|&old| old != node) {
                rivals.push((key, old, node));
            }
        }
        for (key, old, new) in rivals {
            let rank =
                |node: Node| (self.spent_on(key, node).is_none(), node.leaf.map(|it| it.level));
            let winner = if rank(old) > rank(new) { old } else { new };
            self.nodes.insert(key, Node { level: old.level.max(new.level), ..winner });
        }
    }

    /// Gives each position the value of its best link or leaf.
    pub fn back_up(&mut self) {
        for key in self.keys_in_order().into_iter().rev() {
            let node = self.nodes[&key];
            let links =
                key.children().filter_map(|(_, child)| Some(-self.nodes.get(&child)?.value));
            let leaf = node.leaf.filter(|_| self.spent_on(key, node).is_none());
            let value = match links.chain(leaf.map(|leaf| leaf.value)).max() {
                Some(best) => best,
                None if key.position().is_over() => {
                    Value::from_discs(key.board().final_score().into())
                }
                None => node.value,
            };
            self.nodes.insert(key, Node { value, ..node });
        }
    }

    /// The positions with their values as they stand.
    pub fn to_book(&self) -> Book {
        Book::from_nodes(self.nodes.iter().map(|(&key, &node)| (key, node)))
    }

    /// Some of the positions, to be added to a file.
    pub fn part(&self, keys: &HashSet<Key>) -> Book {
        Book::from_nodes(keys.iter().map(|&key| (key, self.nodes[&key])))
    }

    /// Searches for the best move that is no link. The result is worthless if `stop` was signalled.
    pub fn find_leaf(&self, key: Key, engine: &mut Engine, level: u8, stop: &Stop) -> Option<Leaf> {
        let unlinked = || key.children().filter(|&(_, child)| !self.contains(child));
        let unlinked: Vec<_> = unlinked().map(|(mv, _)| mv).collect();
        if unlinked.is_empty() {
            return None;
        }
        let links = key.position().successors().count() - unlinked.len();
        best_moves(key, links + 1, engine, level, stop).find(|leaf| unlinked.contains(&leaf.mv))
    }
}

/// Searches for the `count` best moves.
pub fn best_moves(
    key: Key,
    count: usize,
    engine: &mut Engine,
    level: u8,
    stop: &Stop,
) -> impl Iterator<Item = Leaf> + use<> {
    let mut limits = Limits::default();
    (limits.level, limits.lines) = (Some(level.into()), count);
    let lines = engine.search(key.position(), &limits, stop, |_| {}).lines().to_vec();
    lines.into_iter().filter_map(move |line| {
        Some(Leaf { mv: line.first_move()?, value: Value::from_discs(line.score().discs()), level })
    })
}

/// A level as a node holds it. The engine treats all beyond this range alike.
pub fn stored_level(level: u32) -> u8 {
    level.clamp(1, 64) as u8
}

impl Book {
    /// The positions of all the books, with their values backed up anew.
    pub(crate) fn join<'a>(books: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut graph = Graph::default();
        books.into_iter().for_each(|book| graph.merge(book));
        graph.back_up();
        graph.to_book()
    }
}
