//! A book in a hash map, where it can change, and the negamax that backs its values up.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::IndexMap;
use outflank_board::{Bitboard, Symmetry};
use outflank_engine::Score;

use crate::Book;
use crate::node::{Key, Node};

/// If more than one position in this many has changed, it is quicker to back all of them up.
const CHANGES_WORTH_TRACKING: usize = 16;

/// Links are not stored: a move is one whenever the position after it is here. So no
/// transposition is ever missed, and joining two books needs no repair.
#[derive(Default)]
pub struct Graph {
    pub nodes: IndexMap<Key, Node>,
}

impl From<&Book> for Graph {
    fn from(book: &Book) -> Self {
        let mut nodes = IndexMap::with_capacity(book.len());
        nodes.extend(book.nodes());
        Self { nodes }
    }
}

impl Graph {
    pub fn contains(&self, key: Key) -> bool {
        self.nodes.contains_key(&key)
    }

    /// The position that a node's leaf leads to, if that has joined the book.
    pub fn spent_on(&self, key: Key, node: Node) -> Option<Key> {
        key.after(node.leaf?.mv).filter(|&child| self.contains(child))
    }

    /// Each position with a spent leaf, and where that leads.
    pub fn spent(&self) -> Vec<(Key, Key)> {
        self.nodes
            .iter()
            .filter_map(|(&key, &node)| Some((key, self.spent_on(key, node)?)))
            .collect()
    }

    /// Adds a book's positions. Of two leaves for one position, one that is not spent wins, then
    /// the deeper, then the newcomer.
    fn merge(&mut self, book: &Book) {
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
            let (level, is_study_only) =
                (old.level.max(new.level), old.is_study_only && new.is_study_only);
            self.nodes.insert(key, Node { level, is_study_only, ..winner });
        }
    }

    /// Gives each position the value of its best link or leaf.
    pub fn back_up(&mut self) {
        for index in self.last_to_first() {
            self.revalue(index as usize);
        }
    }

    /// Like [`Graph::back_up`], where all values were right before the `changed` positions were
    /// stored. Parents are not stored, so a position is revalued if its set of empty squares (its
    /// *footprint*) is one that the parent of a changed position could have.
    pub fn back_up_from(&mut self, changed: impl Iterator<Item = Key>) {
        let changed: Vec<_> = changed.collect();
        if changed.len() * CHANGES_WORTH_TRACKING > self.nodes.len() {
            return self.back_up();
        }
        let mut due: HashSet<_> = changed.into_iter().flat_map(parent_footprints).collect();
        for index in self.last_to_first() {
            let (&key, _) = self.nodes.get_index(index as usize).expect("the index is the map's");
            if due.contains(&footprint(key.board().empty_squares())) && self.revalue(index as usize)
            {
                due.extend(parent_footprints(key));
            }
        }
    }

    pub fn into_book(self) -> Book {
        Book::from_sorted(self.nodes.sorted_unstable_by(|a, _, b, _| a.cmp(b)))
    }

    /// Some of the positions, as a book of their own.
    pub fn part(&self, keys: impl Iterator<Item = Key>) -> Book {
        let mut part = Self { nodes: keys.map(|key| (key, self.nodes[&key])).collect() };
        part.back_up();
        part.into_book()
    }

    /// The index of every position, each after all that can follow from it.
    fn last_to_first(&self) -> impl Iterator<Item = u32> + use<> {
        let progress = |(key, index): (&Key, u32)| (Reverse(key.progress()), index);
        let mut order: Vec<_> = self.nodes.keys().zip(0..).map(progress).collect();
        order.sort_by_key(|&(progress, _)| progress);
        order.into_iter().map(|(_, index)| index)
    }

    /// Returns whether the value has changed.
    fn revalue(&mut self, index: usize) -> bool {
        let (&key, &node) = self.nodes.get_index(index).expect("the index is the map's");
        let links = key.children().filter_map(|(_, child)| Some(-self.nodes.get(&child)?.value));
        let leaf = node.leaf.filter(|_| self.spent_on(key, node).is_none());
        let value = match links.chain(leaf.map(|leaf| leaf.value)).max() {
            Some(best) => best,
            None if key.position().is_over() => Score::from_discs(key.board().final_score()),
            None => node.value,
        };
        self.nodes[index].value = value;
        value != node.value
    }
}

/// A set of empty squares, in its canonical image.
fn footprint(empty: Bitboard) -> Bitboard {
    Symmetry::ALL.into_iter().fold(empty, |least, symmetry| least.min(symmetry.bitboard(empty)))
}

/// The footprints of every possible parent: one more square was empty, or none before a pass.
fn parent_footprints(key: Key) -> impl Iterator<Item = Bitboard> {
    let (empty, last_mover) = (key.board().empty_squares(), key.board().opponent);
    last_mover
        .into_iter()
        .map(move |square| empty | square.bitboard())
        .chain([empty])
        .map(footprint)
}

impl Book {
    /// The positions of both books, with their values backed up together.
    pub(crate) fn joined(&self, addition: &Self) -> Self {
        if self.is_empty() || addition.is_empty() {
            return if self.is_empty() { addition } else { self }.clone();
        }
        let mut graph = Graph::from(self);
        graph.merge(addition);
        graph.back_up_from(addition.nodes().map(|(key, _)| key));
        graph.into_book()
    }
}
