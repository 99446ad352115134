//! One iteration at the root: aspiration windows in the midgame, and MTD(f) in a solve.

use outflank_board::{Bounds, Square};

use super::root_move::RootMove;
use crate::worker::{Aborted, Best, Children, Node, NullWindow, Worker};
use crate::{Score, effort::Effort, kernel::SearchKernel};

/// Half the width of the first aspiration window, around the last iteration's score.
const ASPIRATION: Score = Score::from_discs(1);

impl<K: SearchKernel> Worker<'_, K> {
    /// Multi-PV: finds the best `lines` moves with their scores, and brings them to the front.
    pub(super) fn iterate(
        &mut self,
        node: &Node,
        moves: &mut [RootMove],
        lines: usize,
        effort: Effort,
        window: (i32, i32),
    ) -> Result<(), Aborted> {
        moves.iter_mut().for_each(|mv| mv.found = Bounds::UNKNOWN);
        let (count, lines) = (moves.len(), lines.min(moves.len()));
        let result = (0..lines).try_for_each(|line| {
            // When every move is to be valued, each is searched alone, since none can be pruned.
            let rivals = &mut moves[line..if lines == count { line + 1 } else { count }];
            if effort.is_solve() {
                self.mtdf(node, rivals, effort, window)
            } else {
                self.aspiration_search(node, rivals, effort)
            }
        });
        moves[..lines].sort_by_cached_key(|mv| -mv.score);
        result
    }

    /// Brings the best move to the front, with an aspiration window around the last score.
    fn aspiration_search(
        &mut self,
        node: &Node,
        moves: &mut [RootMove],
        effort: Effort,
    ) -> Result<(), Aborted> {
        let (mut centre, mut half_width) = (moves[0].score, ASPIRATION);
        loop {
            let alpha = (centre - half_width).max(-Score::INFINITE);
            let beta = (centre + half_width).min(Score::INFINITE);
            let mut children = moves.iter().map(|mv| mv.child).collect();
            let mut improved = |best: Best| {
                promote(moves, best.square);
                (moves[0].score, moves[0].effort) = (best.score, effort);
            };
            let Best { score: best, .. } = self.kernel.run(
                #[inline(always)]
                || self.pvs_moves(node, &mut children, effort, (alpha, beta), &mut improved),
            )?;
            if alpha < best && best < beta {
                return Ok(());
            }
            (centre, half_width) = (best, half_width + half_width);
        }
    }

    /// Brings the best move to the front by null-window solves alone, as MTD(f) does. Final scores
    /// are even, so a good guess needs just two: one to each side of it.
    fn mtdf(
        &mut self,
        node: &Node,
        moves: &mut [RootMove],
        effort: Effort,
        window: (i32, i32),
    ) -> Result<(), Aborted> {
        // The odd pivots that the caller's window leaves to be tested.
        let lowest = window.0.clamp(-63, 63) | 1;
        let highest = ((window.1.clamp(-63, 64) - 1) | 1).max(lowest);
        // Test just above the guess first. Guesses tend to be low, and if this one is, a test below
        // it would be wasted.
        let mut pivot = moves[0].score.nearest_final().discs() + 1;
        loop {
            let found = moves.iter().map(|mv| mv.found).fold(moves[0].found, Bounds::of_higher);
            let (least, most) =
                (lowest.max(found.lower.discs() + 1), highest.min(found.upper.discs() - 1));
            // With no pivot left between the bounds, the score is known as well as was asked.
            if least > most {
                let best = moves.iter().position(|mv| mv.found.lower == found.lower).unwrap_or(0);
                moves[..=best].rotate_right(1);
                moves[0].finish_solve(effort);
                return Ok(());
            }
            pivot = pivot.clamp(least, most);
            self.test_root_moves(node, moves, pivot, effort)?;
        }
    }

    /// Looks for a move that scores above `pivot`, and brings it to the front. If there is none,
    /// all moves get an upper bound.
    fn test_root_moves(
        &mut self,
        node: &Node,
        moves: &mut [RootMove],
        pivot: i32,
        effort: Effort,
    ) -> Result<(), Aborted> {
        let candidates = moves.iter().filter(|mv| mv.found.upper.discs() > pivot);
        let children: Children = candidates.map(|mv| mv.child).collect();
        let expects_fail_low = moves[0].score <= Score::from_discs(pivot);
        let test = NullWindow { effort, alpha: Score::from_discs(pivot - 1), expects_fail_low };
        let none = Best { score: -Score::INFINITE, square: children[0].square };
        // Split at once if a fail low is expected; otherwise search the first move alone.
        let before_split = usize::from(!expects_fail_low);
        let best = self.kernel.run(
            #[inline(always)]
            || self.test_moves(node, &children, test, none, before_split),
        )?;
        let score = best.score.nearest_final();
        if score.discs() > pivot {
            promote(moves, best.square);
            moves[0].narrow(Bounds::at_least(score), effort);
        } else {
            for mv in moves.iter_mut().filter(|mv| mv.found.upper.discs() > pivot) {
                mv.narrow(Bounds::at_most(score), effort);
            }
        }
        Ok(())
    }
}

/// Brings the move on `square` to the front, and keeps the order of the others.
fn promote(moves: &mut [RootMove], square: Square) {
    let place = moves.iter().position(|mv| mv.child.square == square);
    moves[..=place.expect("the best is one of the moves")].rotate_right(1);
}
