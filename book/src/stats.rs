//! What a book holds, by depth and by level.

use std::collections::BTreeMap;

use crate::Book;
use crate::node::Node;

/// How many positions there are of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// All of them.
    pub positions: usize,
    /// Those that are kept for study, and not played from.
    pub study_only: usize,
    /// Those whose leaf was solved exactly.
    pub solved: usize,
}

impl Count {
    fn add(&mut self, node: Node) {
        self.positions += 1;
        self.study_only += usize::from(node.is_study_only);
        self.solved += usize::from(node.leaf.is_some_and(|leaf| leaf.is_solved()));
    }
}

/// The positions of a book, counted in three ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The whole book.
    pub total: Count,
    /// By the number of moves played, passes not counted.
    pub by_depth: BTreeMap<u32, Count>,
    /// By the level of the position's deepest search.
    pub by_level: BTreeMap<u32, Count>,
}

impl Book {
    /// Counts the positions, in one pass over them.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        for (key, node) in self.nodes() {
            stats.total.add(node);
            stats.by_depth.entry(key.depth()).or_default().add(node);
            stats.by_level.entry(node.level.into()).or_default().add(node);
        }
        stats
    }
}
