//! The root: iterative deepening over its moves.

use outflank_board::{Square, internal::Board};

use super::root_move::{Bounds, RootMove, RootMoves};
use super::{blend::Blend, mirror::SelfSymmetries, schedule, wipe_out::WipeOutSearch};
use crate::worker::{Aborted, Best, Children, Node, Test, Worker};
use crate::{Line, Report, Score, effort::Effort, kernel::SearchKernel};

/// Half the width of the first aspiration window, around the last iteration's score.
const ASPIRATION: Score = Score::from_discs(2);

/// In one iteration, the search for wipe-outs may spend this many nodes on each move, or more when
/// the iterations are large. Its nodes cost a tenth of those that are evaluated.
const WIPE_OUT_NODES: u64 = 5_000;

impl<K: SearchKernel> Worker<'_, K> {
    pub(super) fn search_root(
        &mut self,
        board: Board,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (node, limits) = (self.node(board), self.context.limits);
        if !node.moves.is_empty() {
            return self.deepen(&node, limits.lines, limits.window, progress);
        }
        if let Some(passed) = self.pass(&node) {
            let window = (limits.window.1.saturating_neg(), limits.window.0.saturating_neg());
            let mut progress = |report: &Report| progress(&after_pass(report.clone()));
            return after_pass(self.deepen(&passed, 1, window, &mut progress));
        }
        let score = board.final_score();
        let best = Line {
            moves: Vec::new(),
            score: Score::from_discs(score),
            lower: score,
            upper: score,
            depth: board.empties(),
            confidence: 100,
        };
        Report { best, lines: Vec::new(), nodes: 0, elapsed: self.context.stopwatch.elapsed() }
    }

    fn deepen(
        &mut self,
        node: &Node,
        lines: usize,
        window: (i32, i32),
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (limits, empties) = (self.context.limits, node.board.empties());
        let (mut moves, lines) = (self.root_moves(node), lines.max(1));
        let (mut favourite, mut agreeing) = (None, 0);
        let mut iterations = schedule::iterations(empties, limits).peekable();
        while let Some(effort) = iterations.next() {
            if let Some(depth) = schedule::wipe_out_depth(effort, limits) {
                self.find_wipe_outs(&mut moves, depth);
            }
            // The moves' static values are the first iteration.
            let is_aborted = effort > Effort::midgame(1)
                && !moves.are_decided(lines)
                && self.iterate(node, &mut moves.open, lines, effort, window).is_err();
            if is_aborted || moves.are_decided(lines) || iterations.peek().is_none() {
                break;
            }
            let best = Some(moves.open[0].child.square);
            (agreeing, favourite) = (if best == favourite { agreeing + 1 } else { 1 }, best);
            progress(&self.report(node, &moves, lines, false));
            let elapsed = self.context.stopwatch.elapsed();
            if limits
                .target_time
                .is_some_and(|target| !schedule::has_time(elapsed, target, agreeing))
            {
                break;
            }
        }
        // An exact score gets its whole line even past the limits: that costs little beside the proof.
        self.context.team.lift_limits();
        self.report(node, &moves, lines, true)
    }

    /// The moves, each with the static value of the position that it leads to, best first.
    fn root_moves(&mut self, node: &Node) -> RootMoves {
        let mut moves = RootMoves { open: Vec::new(), ended: Vec::new() };
        for square in SelfSymmetries::of(node.board).distinct(node.moves) {
            let (child, next) = self.step(node, square);
            let mv = RootMove::new(child, -self.evaluate(&next));
            if next.moves.is_empty() && self.pass(&next).is_none() {
                moves.ended.push(mv.ending([], -child.board.final_score()));
            } else {
                moves.open.push(mv);
            }
        }
        moves.open.sort_by_key(|mv| -mv.score);
        moves
    }

    /// Closes the moves after which either side is wiped out by force, within `depth` moves of the
    /// root.
    fn find_wipe_outs(&mut self, moves: &mut RootMoves, depth: u32) {
        let budget = WIPE_OUT_NODES.max(self.nodes / 16);
        moves.open.retain(|mv| {
            let mut search = WipeOutSearch::new(self, budget);
            let won = search.defend(mv.child.board, depth - 1).map(|line| (line, 64));
            let end = won.or_else(|| Some((search.attack(mv.child.board, depth - 1)?, -64)));
            let Some((line, score)) = end else { return true };
            moves.ended.push(mv.ending(line.into_iter().rev(), score));
            false
        });
    }

    /// Values the best `lines` moves and brings them to the front.
    fn iterate(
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
            // When all moves are wanted, they need not compete.
            let rivals = &mut moves[line..if lines == count { line + 1 } else { count }];
            if effort.is_solve() {
                self.solve_best(node, rivals, effort, window)
            } else {
                self.value_best(node, rivals, effort)
            }
        });
        moves[..lines].sort_by_key(|mv| -mv.score);
        result
    }

    /// Brings the best move to the front, looking in a window around the last score first.
    fn value_best(
        &mut self,
        node: &Node,
        moves: &mut [RootMove],
        effort: Effort,
    ) -> Result<(), Aborted> {
        let (mut centre, mut reach) = (moves[0].score, ASPIRATION);
        loop {
            let alpha = (centre - reach).max(-Score::INFINITE);
            let beta = (centre + reach).min(Score::INFINITE);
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
            (centre, reach) = (best, reach + reach);
        }
    }

    /// Brings the best move to the front by null-window solves alone. Final scores are even, so a
    /// good guess needs just two: one to each side of it.
    fn solve_best(
        &mut self,
        node: &Node,
        moves: &mut [RootMove],
        effort: Effort,
        window: (i32, i32),
    ) -> Result<(), Aborted> {
        let lowest = window.0.clamp(-63, 63) | 1;
        let highest = ((window.1.clamp(-63, 64) - 1) | 1).max(lowest);
        // A guess is more often too low than too high, and then the test above it is not wasted.
        let mut pivot = moves[0].score.nearest_final() + 1;
        loop {
            let found = Bounds::of_best(moves.iter().map(|mv| mv.found));
            let (least, most) = (lowest.max(found.lower + 1), highest.min(found.upper - 1));
            if least > most {
                let best = moves.iter().position(|mv| mv.found.lower == found.lower).unwrap_or(0);
                moves[..=best].rotate_right(1);
                moves[0].settle(effort);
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
        let candidates = moves.iter().filter(|mv| mv.found.upper > pivot);
        let children: Children = candidates.map(|mv| mv.child).collect();
        let test = Test { effort, alpha: Score::from_discs(pivot - 1) };
        let none = Best { score: -Score::INFINITE, square: children[0].square };
        // Where the expected score is below the pivot, all moves will need searching.
        let serial = usize::from(moves[0].score > Score::from_discs(pivot));
        let best = self.kernel.run(
            #[inline(always)]
            || self.test_moves(node, &children, test, none, serial),
        )?;
        let score = best.score.nearest_final();
        if score > pivot {
            promote(moves, best.square);
            moves[0].narrow(Bounds { lower: score, ..Bounds::UNKNOWN }, effort);
        } else {
            for mv in moves.iter_mut().filter(|mv| mv.found.upper > pivot) {
                mv.narrow(Bounds { upper: score, ..Bounds::UNKNOWN }, effort);
            }
        }
        Ok(())
    }

    fn report(&mut self, node: &Node, moves: &RootMoves, count: usize, is_final: bool) -> Report {
        let open = moves.open.iter().take(count);
        let mut lines: Vec<_> = open.map(|mv| self.line(mv, is_final)).collect();
        if moves.open.first().is_some_and(|mv| !mv.effort.is_solve()) {
            let own = self.kernel.run(
                #[inline(always)]
                || self.evaluate(node),
            );
            blend_lines(&mut lines, own);
        }
        // Of equal scores a proven one comes first: the quickest win, or the slowest loss.
        let mut ended = moves.ended.clone();
        ended.sort_by_key(|line| line.moves.len() as i32 * line.lower.signum());
        lines.splice(0..0, ended);
        // A move that might escape a wipe-out is better than one that cannot.
        lines.sort_by_key(|line| (-line.score, line.upper == -64));
        let mut lines = SelfSymmetries::of(node.board).with_images(lines);
        lines.truncate(count);

        // The best line proves the position's lower bound, but only all moves together its upper.
        let uppers = moves.open.iter().map(|mv| mv.proven.upper);
        let upper = uppers.chain(moves.ended.iter().map(|line| line.upper)).fold(-64, i32::max);
        let best = Line { upper, ..lines[0].clone() };
        self.spend(0);
        self.context.team.report_nodes(self.id, self.nodes);
        Report {
            best,
            lines,
            nodes: self.context.team.nodes(),
            elapsed: self.context.stopwatch.elapsed(),
        }
    }
}

/// Brings the move on `square` to the front, and keeps the order of the others.
fn promote(moves: &mut [RootMove], square: Square) {
    let place = moves.iter().position(|mv| mv.child.square == square);
    moves[..=place.expect("the best is one of the moves")].rotate_right(1);
}

/// Blends the root's score as any node's. All estimates move with it, and so keep their distances.
fn blend_lines(lines: &mut [Line], own: Score) {
    let shift = Blend::new(own, lines[0].depth).apply(lines[0].score) - lines[0].score;
    for line in lines.iter_mut().filter(|line| line.score == Score::estimate(line.score.0)) {
        let (lower, upper) = (Score::from_discs(line.lower), Score::from_discs(line.upper));
        line.score = Score::estimate((line.score + shift).0).clamp(lower, upper);
    }
}

fn after_pass(report: Report) -> Report {
    let best = report.best.after_pass();
    Report { lines: vec![best.clone()], best, ..report }
}
