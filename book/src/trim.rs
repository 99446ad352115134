//! Smaller books with the same values.
//!
//! Where a position loses links, the best of them competes for its leaf. So negamax still gives
//! every position that is kept the value that it had.

use std::collections::HashSet;

use outflank_board::Position;
use outflank_engine::Score;

use crate::node::{Key, Leaf, Node};
use crate::{Book, Selection};

impl Book {
    /// The selected positions, on lines from `start`, or else from the book's earliest positions.
    /// A limit on the depth alone needs no lines, and also keeps positions that none reaches.
    pub fn trimmed(&self, start: Option<Position>, selection: &Selection) -> Self {
        if start.is_none() && selection.loss.is_none() && selection.positions.is_none() {
            return self.filtered(|key| selection.allows(key, Score::default()));
        }
        let roots = start.map_or_else(|| self.earliest(), |start| vec![Key::of(start)]);
        let selected = self.select(roots, selection);
        self.filtered(|key| selected.contains_key(&key))
    }

    /// The book without the positions that are kept for study, and without those whose best moves
    /// all lead to one. The engine would search in either.
    pub fn without_study(&self) -> Self {
        let study_only = self.nodes().filter(|(_, node)| node.is_study_only).map(|(key, _)| key);
        let mut dropped: HashSet<_> = study_only.collect();
        if dropped.is_empty() {
            return self.clone();
        }
        let leads_to_study = |&key: &Key| {
            let moves = self.moves(key.position());
            let mut best = moves.iter().filter(|known| known.value() == moves[0].value());
            let is_dropped = |mv| key.after(mv).is_some_and(|child| dropped.contains(&child));
            !moves.is_empty() && best.all(|known| is_dropped(known.mv()))
        };
        let others = self.nodes().filter(|(_, node)| !node.is_study_only).map(|(key, _)| key);
        let parents: Vec<_> = others.filter(leads_to_study).collect();
        dropped.extend(parents);
        self.filtered(|key| !dropped.contains(&key))
    }

    fn earliest(&self) -> Vec<Key> {
        let keys = || self.nodes().map(|(key, _)| key);
        let least = keys().map(Key::depth).min();
        keys().filter(|key| Some(key.depth()) == least).collect()
    }

    fn filtered(&self, is_kept: impl Fn(Key) -> bool) -> Self {
        let kept = self.nodes().filter(|&(key, _)| is_kept(key));
        Self::from_sorted(kept.map(|(key, node)| {
            (key, Node { leaf: self.leaf_after_trim(key, node, &is_kept), ..node })
        }))
    }

    fn leaf_after_trim(&self, key: Key, node: Node, is_kept: impl Fn(Key) -> bool) -> Option<Leaf> {
        let dropped = key.children().filter(|&(_, child)| !is_kept(child));
        let dropped = dropped.filter_map(|(mv, key)| Some((mv, key, self.node(key)?)));
        let links = dropped.map(|(mv, child_key, child)| {
            // A leaf is playable if its level is at least its node's.
            let level = match child.is_study_only {
                true => child.level.min(node.level.saturating_sub(1)),
                false => child.level.max(node.level),
            };
            (Leaf { mv, value: -child.value, level }, child_key)
        });
        let (links, children): (Vec<_>, Vec<_>) = links.unzip();
        if links.is_empty() {
            return node.leaf;
        }
        let is_unspent = |leaf: &Leaf| key.after(leaf.mv).is_some_and(|it| self.node(it).is_none());
        let candidates = links.into_iter().chain(node.leaf.filter(is_unspent));
        let best = candidates.max_by_key(|leaf| (leaf.value, leaf.level))?;

        // A spent leaf bounds the moves without a value, so one of those may beat the new leaf.
        let bound = node.leaf.map_or(best.value, |leaf| leaf.value);
        let is_doubtful = bound > node.value;
        let mut proven = HashSet::new();
        let is_solved = node.leaf.is_none_or(Leaf::is_solved)
            && bound <= best.value
            && children.iter().all(|&child| self.is_proven(child, &mut proven));
        let level = match (is_doubtful, is_solved) {
            (true, _) => best.level.min(node.level.saturating_sub(1)),
            (false, true) => Leaf::SOLVED,
            (false, false) if best.is_solved() => node.level.min(Leaf::SOLVED - 1),
            (false, false) => best.level,
        };
        Some(Leaf { level, ..best })
    }
}
