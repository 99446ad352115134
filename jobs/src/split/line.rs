//! Turns what a split has proven into the answer, with its lines, that a plain solve would give.

use outflank_board::{Bounds, FinalScore, Move, Position};
use outflank_engine::{Engine, Limits, Stop};

use super::pivot::window_around;
use super::tree::{Key, Tree};
use crate::answer::{Answer, Variation};

/// Turns what a tree has proven into lines of play.
pub struct Tracer<'a> {
    pub tree: &'a Tree,
    pub engine: &'a mut Engine,
    pub stop: &'a Stop,
    pub nodes: u64,
}

impl Tracer<'_> {
    pub fn answer(mut self, position: Position, all_moves: bool) -> Answer {
        let moves = self.tree.moves(position);
        let wanted = moves.into_iter().take(if all_moves { usize::MAX } else { 1 });
        let moves: Vec<_> = wanted.map(|(mv, it)| self.variation(position, Some(mv), it)).collect();
        let bounds = self.tree.proven(Key::of(position));
        let best = moves.first().cloned().unwrap_or_else(|| self.variation(position, None, bounds));
        let best = Variation { bounds, ..best };
        Answer { position, best, moves, shares: Vec::new(), nodes: self.nodes, seconds: 0.0 }
    }

    fn variation(&mut self, position: Position, mv: Option<Move>, bounds: Bounds) -> Variation {
        let mut line = Vec::from_iter(mv);
        let next = mv.and_then(|mv| position.play(mv).ok());
        let guess = next.and_then(|next| self.tree.guesses.get(&Key::of(next)));
        let estimate = guess.map_or(0.0, |guess| -guess.estimate().discs());
        if let Some((next, score)) = next.zip(bounds.proven()) {
            self.extend(&mut line, next, -score);
        }
        let score = estimate.clamp(bounds.lower.discs().into(), bounds.upper.discs().into());
        let confidence = if bounds == Bounds::UNKNOWN { 0 } else { 100 };
        let depth = position.empties();
        Variation { line, score, bounds, depth, confidence, is_from_book: false }
    }

    /// Appends the principal variation of a position whose `score` is proven. It follows the tree,
    /// and then solves its frontier position once more. A stop leaves the line short.
    fn extend(&mut self, line: &mut Vec<Move>, mut position: Position, mut score: FinalScore) {
        while let Some((mv, next)) =
            position.successors().find(|&(_, next)| self.tree.proven(Key::of(next)).upper == -score)
        {
            line.push(mv);
            (position, score) = (next, -score);
        }
        let mut limits = Limits::default();
        limits.window = window_around(score);
        let report = self.engine.search(position, &limits, self.stop, |_| {});
        self.nodes += report.nodes();
        if report.best().is_exact() {
            line.extend(report.best().moves());
        }
    }
}
