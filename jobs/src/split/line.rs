//! Turns what a split has proven into the answer, with its lines, that a plain solve would give.

use outflank_board::{Bounds, FinalScore, Move, Position};
use outflank_engine::{Engine, Limits, Line, Score, Stop};

use super::pivot::window_around;
use super::tree::{Key, Tree};
use crate::answer::{Answer, Variation};

/// The depth of the search that values a move which is not proven.
const UNPROVEN_DEPTH: u32 = 12;

/// Turns what a tree has proven into lines of play.
pub struct Tracer<'a> {
    pub tree: &'a Tree,
    pub engine: &'a mut Engine,
    pub stop: &'a Stop,
    pub nodes: u64,
    /// Whether the tree proves all that was asked.
    pub is_done: bool,
}

impl Tracer<'_> {
    pub fn answer(mut self, position: Position, all_moves: bool) -> Answer {
        let wanted = if all_moves { usize::MAX } else { 1 };
        // Until the proof is done, the best lower bound need not belong to the best move.
        let candidates = if self.is_done { wanted } else { usize::MAX };
        let moves = self.tree.moves(position).into_iter().take(candidates);
        let mut moves: Vec<_> =
            moves.map(|(mv, it)| self.variation(position, Some(mv), it)).collect();
        if !self.is_done {
            moves.sort_by(|a, b| b.score.total_cmp(&a.score));
            moves.truncate(wanted);
        }
        let bounds = self.tree.proven(Key::of(position));
        let best = moves.first().cloned().unwrap_or_else(|| self.variation(position, None, bounds));
        let best = Variation { bounds, ..best };
        Answer { position, best, moves, shares: Vec::new(), nodes: self.nodes, seconds: 0.0 }
    }

    fn variation(&mut self, position: Position, mv: Option<Move>, bounds: Bounds) -> Variation {
        let (mut line, mut score) = (Vec::from_iter(mv), Score::from(bounds.lower));
        let (mut depth, mut confidence) = (position.empties(), 100);
        match (mv.and_then(|mv| position.play(mv).ok()), bounds.proven()) {
            (None, _) => {}
            (Some(next), Some(proven)) => self.extend(&mut line, next, -proven),
            (Some(next), None) => {
                let estimate = self.search_briefly(next);
                score = (-estimate.score()).within(bounds);
                line.extend(estimate.moves());
                if bounds == Bounds::UNKNOWN {
                    (depth, confidence) = (depth.min(estimate.depth() + 1), estimate.confidence());
                }
            }
        }
        Variation { line, score: score.discs(), bounds, depth, confidence, is_from_book: false }
    }

    /// It takes milliseconds, and so ignores a stop, after which it is most needed.
    fn search_briefly(&mut self, position: Position) -> Line {
        let mut limits = Limits::default();
        limits.depth = Some(UNPROVEN_DEPTH);
        let report = self.engine.search(position, &limits, &Stop::default(), |_| {});
        self.nodes += report.nodes();
        report.best().clone()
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
