//! Picking a book's best lines, by depth, loss and number of positions.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap, HashSet};

use outflank_board::Position;
use outflank_engine::Score;

use crate::node::Key;
use crate::{Book, BookMove, MOVE_COST};

/// Limits on the lines of a book. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// The most moves, counted from the standard start and without passes.
    pub depth: Option<u32>,
    /// The most that the moves of a line may lose against the best moves, both sides' together.
    pub loss: Option<Score>,
    /// The most positions. Those on short lines that lose little come first.
    pub positions: Option<usize>,
}

impl Selection {
    pub(crate) fn allows(&self, key: Key, loss: Score) -> bool {
        self.depth.is_none_or(|most| key.depth() <= most)
            && self.loss.is_none_or(|most| loss <= most)
    }
}

impl Book {
    /// Calls `visit` with each selected line from `start`, the best first. A line ends where it
    /// leaves the selection, or transposes into a position that another line goes on from. Of moves
    /// that mirror each other only one is given. The first error ends the walk.
    pub fn visit_lines<E>(
        &self,
        start: Position,
        selection: &Selection,
        visit: impl FnMut(&[BookMove]) -> Result<(), E>,
    ) -> Result<(), E> {
        let due = self.select([Key::of(start)], selection);
        let mut walk = Walk { book: self, selection, due, line: Vec::new(), visit };
        walk.follow(start, Score::default())
    }

    /// The selected positions, each with the least loss of a line to it, by Dijkstra's algorithm.
    pub(crate) fn select(
        &self,
        roots: impl IntoIterator<Item = Key>,
        selection: &Selection,
    ) -> HashMap<Key, Score> {
        let entry = |key: Key, loss: Score| {
            let cost = loss + Score::nearest(MOVE_COST * f64::from(key.depth()));
            selection.allows(key, loss).then_some(Reverse((cost, key, loss)))
        };
        let roots = roots.into_iter().filter_map(|root| entry(root, Score::default()));
        let (mut open, mut selected) = (BinaryHeap::from_iter(roots), HashMap::new());
        while selection.positions.is_none_or(|most| selected.len() < most)
            && let Some(Reverse((_, key, loss))) = open.pop()
        {
            let (Entry::Vacant(place), Some(node)) = (selected.entry(key), self.node(key)) else {
                continue;
            };
            place.insert(loss);
            for (_, child) in key.children().filter(|(_, child)| !selected.contains_key(child)) {
                let link = self.node(child).map(|child| -child.value);
                open.extend(link.and_then(|value| entry(child, loss + node.value - value)));
            }
        }
        selected
    }
}

/// A depth-first walk that goes on from each position once, on a line with its least loss.
struct Walk<'a, F> {
    book: &'a Book,
    selection: &'a Selection,
    /// The selected positions that no line has gone on from yet.
    due: HashMap<Key, Score>,
    line: Vec<BookMove>,
    visit: F,
}

impl<E, F: FnMut(&[BookMove]) -> Result<(), E>> Walk<'_, F> {
    fn follow(&mut self, position: Position, loss: Score) -> Result<(), E> {
        let key = Key::of(position);
        let is_due = self.due.get(&key) == Some(&loss) && self.due.remove(&key).is_some();
        let mut moves = if is_due { self.book.moves(position) } else { Vec::new() };
        // By custom a game begins with f5, although its mirror images are as good.
        moves.sort_by_key(|known| {
            (-known.value(), position == Position::START && known.mv().to_string() != "f5")
        });
        let mut children = HashSet::new();
        for known in &moves {
            let after = position.play(known.mv()).expect("a book's moves are legal");
            let (child, loss) = (Key::of(after), loss + moves[0].value() - known.value());
            if self.selection.allows(child, loss) && children.insert(child) {
                self.line.push(*known);
                self.follow(after, loss)?;
                self.line.pop();
            }
        }
        let is_end = children.is_empty() && !self.line.is_empty();
        if is_end { (self.visit)(&self.line) } else { Ok(()) }
    }
}
