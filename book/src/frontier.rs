//! Which positions a book should gain next.
//!
//! A line has a cost: a little for each move, and more for each disc that a move gives away. The
//! book plays one side of it and so keeps to good moves, while the opponent may stray. Growing the
//! cheapest lines first makes the book deep where play is good, and wide near the start.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use outflank_board::Position;

use crate::graph::Graph;
use crate::node::{Key, Node};
use crate::{FEWEST_EMPTIES, MOVE_COST, Preference};

/// With moves this cheap, growth is close to best-first minimax: it follows the lines that decide
/// the start's value into the endgame, where searches are sure.
const NARROW_MOVE_COST: f64 = 0.02;
/// How many times the book's own loss counts. It plays no move beyond its margin, so those matter
/// only in case their values are wrong.
const OWN_LOSS_WEIGHT: f64 = 3.0;
/// The lines that the book may play against itself are sure to be met, so for this many moves
/// they count only a share of their cost.
const SELF_PLAY_MOVES: u32 = 20;
const SELF_PLAY_SHARE: f64 = 0.4;
/// Costs are summed in whole units, of which a disc has this many.
const UNITS: f64 = 1000.0;

/// Who is to move at the end of a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Mover {
    Book,
    Opponent,
    /// The book plays both sides.
    Both,
}

/// Dijkstra's algorithm over the lines of a book whose values are backed up. It gives the positions
/// at their ends that the book lacks or has for study only, the cheapest first.
pub struct Frontier<'a> {
    graph: &'a Graph,
    start: Key,
    move_cost: f64,
    open: BinaryHeap<Reverse<(u32, Key, Mover)>>,
    visited: HashSet<(Key, Mover)>,
    found: HashSet<Key>,
}

impl<'a> Frontier<'a> {
    pub fn new(graph: &'a Graph, start: Position, is_narrow: bool) -> Self {
        let start = Key::of(start);
        let move_cost = if is_narrow { NARROW_MOVE_COST } else { MOVE_COST };
        let open = [Mover::Book, Mover::Opponent, Mover::Both].map(|it| Reverse((0, start, it)));
        let (visited, found) = Default::default();
        Self { graph, start, move_cost, open: open.into(), visited, found }
    }

    /// How many steps the walk has taken so far.
    pub fn visited(&self) -> usize {
        self.visited.len()
    }

    fn expand(&mut self, cost: u32, key: Key, node: Node, mover: Mover) {
        let moves_played = self.start.position().empties() - key.position().empties();
        for (mv, child) in key.children() {
            let link = self.graph.nodes.get(&child).map(|child| -child.value);
            let leaf = node.leaf.filter(|leaf| leaf.mv == mv).map(|leaf| leaf.value);
            let Some(value) = link.or(leaf) else { continue };
            let loss = node.value.discs() - value.discs();
            let (step, next) = match mover {
                Mover::Book => (self.move_cost + OWN_LOSS_WEIGHT * loss, Mover::Opponent),
                Mover::Opponent => (self.move_cost + loss, Mover::Book),
                Mover::Both if loss > Preference::MARGIN || moves_played >= SELF_PLAY_MOVES => {
                    continue;
                }
                Mover::Both => (SELF_PLAY_SHARE * (self.move_cost + loss), Mover::Both),
            };
            self.open.push(Reverse((cost + (step * UNITS) as u32, child, next)));
        }
    }
}

impl Iterator for Frontier<'_> {
    type Item = Key;

    fn next(&mut self) -> Option<Key> {
        loop {
            let Reverse((cost, key, mover)) = self.open.pop()?;
            if !self.visited.insert((key, mover)) {
                continue;
            }
            let node = self.graph.nodes.get(&key);
            if let Some(&node) = node {
                self.expand(cost, key, node, mover);
            }
            if is_wanted(self.graph, key) && self.found.insert(key) {
                return Some(key);
            }
        }
    }
}

/// Whether a position should get a full search once a cheap line reaches it.
pub fn is_wanted(graph: &Graph, key: Key) -> bool {
    key.position().empties() >= FEWEST_EMPTIES
        && graph.nodes.get(&key).is_none_or(|node| node.is_study_only)
}
