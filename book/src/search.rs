//! The searches that give a position its leaf.

use outflank_board::FinalScore;
use outflank_engine::{Engine, Limits, Score, Stop};

use crate::graph::Graph;
use crate::node::{Key, Leaf, Node};

/// How many levels lower a scouting search is. It only has to say which move comes next: if that
/// move is any good, its position gets a full search of its own as the book grows.
const SCOUT_DISCOUNT: u8 = 4;
/// Searches below this level are too quick to be worth a scouting search before them.
const SCOUT_FIRST_FROM: u8 = 12;
/// A move that scouting finds this many discs behind the best needs no full search.
const HOPELESS: f64 = 2.0;

/// An engine at work on a book. A result is worthless if `stop` was signalled.
pub struct Searcher<'a> {
    pub graph: &'a Graph,
    pub engine: &'a mut Engine,
    pub stop: &'a Stop,
}

impl Searcher<'_> {
    /// The position after a full search at `level`, in place of what the book has of it.
    pub fn search_fully(&mut self, key: Key, level: u8, is_study_only: bool) -> Node {
        let leaf = self.full_leaf(key, level);
        let old = self.graph.nodes.get(&key);
        Node {
            value: leaf.map_or(Score::default(), |leaf| leaf.value),
            level: old.map_or(level, |old| old.level.max(level)),
            is_study_only: is_study_only && old.is_none_or(|old| old.is_study_only),
            leaf,
        }
    }

    /// The position with a new leaf, from a scouting search, in place of its spent one.
    pub fn scout(&mut self, key: Key, level: u8) -> Node {
        let node = self.graph.nodes[&key];
        let mut leaf = self.leaf(key, level.saturating_sub(SCOUT_DISCOUNT).max(1));
        if let Some((leaf, spent)) = leaf.as_mut().filter(|leaf| !leaf.is_solved()).zip(node.leaf) {
            // An earlier search has put this move behind the spent one.
            leaf.value = leaf.value.min(spent.value);
        }
        Node { leaf, ..node }
    }

    /// Valuing every link on the way to the leaf is expensive, so a poor leaf is only scouted.
    fn full_leaf(&mut self, key: Key, level: u8) -> Option<Leaf> {
        if level < SCOUT_FIRST_FROM || key.children().all(|(_, child)| self.graph.contains(child)) {
            return self.leaf(key, level);
        }
        let best = self.best_moves(key, 1, level).next()?;
        if self.is_unlinked(key, best) {
            return Some(best);
        }
        let scouted = self.leaf(key, level - SCOUT_DISCOUNT)?;
        if is_hopeless(scouted, best.value) { Some(scouted) } else { self.leaf(key, level) }
    }

    /// The best move that is no link.
    fn leaf(&mut self, key: Key, level: u8) -> Option<Leaf> {
        let links = key.children().filter(|&(_, child)| self.graph.contains(child)).count();
        if links == key.position().successors().count() {
            return None;
        }
        self.best_moves(key, links + 1, level).find(|&leaf| self.is_unlinked(key, leaf))
    }

    fn is_unlinked(&self, key: Key, leaf: Leaf) -> bool {
        key.after(leaf.mv).is_some_and(|child| !self.graph.contains(child))
    }

    fn best_moves(
        &mut self,
        key: Key,
        count: usize,
        level: u8,
    ) -> impl Iterator<Item = Leaf> + use<> {
        let mut limits = Limits::default();
        (limits.level, limits.lines) = (Some(level.into()), count);
        let lines = self.engine.search(key.position(), &limits, self.stop, |_| {}).lines().to_vec();
        lines.into_iter().filter_map(move |line| {
            let (mv, value) = (line.first_move()?, line.score());
            // A lost wipe-out, or a move that ends the game, is exact even where the moves that
            // rank behind it have only estimates.
            let is_shortcut =
                line.proven() == Some(FinalScore::MIN) || key.after(mv)?.position().is_over();
            let is_solved =
                line.proven() == Some(FinalScore::MAX) || (line.is_exact() && !is_shortcut);
            Some(Leaf { mv, value, level: if is_solved { Leaf::SOLVED } else { level } })
        })
    }
}

pub fn is_hopeless(leaf: Leaf, best: Score) -> bool {
    leaf.value.discs() < best.discs() - HOPELESS
}

/// A level as a node holds it. The engine treats all beyond this range alike.
pub fn stored_level(level: u32) -> u8 {
    level.clamp(1, Leaf::SOLVED.into()) as u8
}
