//! The root: iterative deepening over its moves.

use outflank_board::{FinalScore, internal::Board};

use super::root_move::{RootMove, RootMoves};
use super::{mirror::SelfSymmetries, schedule, time_share::TimeShare, wipe_out::WipeOutSearch};
use crate::worker::{Node, RootQuery, Worker};
use crate::{Line, Report, effort::Effort, kernel::SearchKernel};

/// In one iteration, the search for wipe-outs may spend this many nodes on each root move, or more
/// once the main search is large. Its nodes need no evaluation, and so cost a tenth as much.
const WIPE_OUT_NODES: u64 = 5_000;

impl<K: SearchKernel> Worker<'_, K> {
    pub(super) fn search_root(&mut self, board: Board) -> Report {
        let (node, limits) = (self.node(board), self.context.limits);
        if !node.moves.is_empty() {
            return self.deepen(&node, RootQuery::new(limits));
        }
        if let Some(passed) = self.pass(&node) {
            return self.deepen(&passed, RootQuery::new(limits).after_pass()).after_pass();
        }
        let score = FinalScore::nearest(board.final_score());
        let best = Line::ending(Vec::new(), score, board.empties());
        Report::new(best, Vec::new(), 0, self.context.stopwatch.elapsed())
    }

    fn deepen(&mut self, node: &Node, query: RootQuery) -> Report {
        let (limits, empties) = (self.context.limits, node.board.empties());
        let (mut moves, RootQuery { lines, window, .. }) = (self.root_moves(node), query);
        let mut time_share = TimeShare::default();
        let mut iterations = schedule::iterations(empties, limits).peekable();
        while let Some(effort) = iterations.next() {
            if let Some(depth) = schedule::wipe_out_depth(effort, limits) {
                self.find_wipe_outs(&mut moves, depth);
            }
            if moves.are_decided(lines) {
                break;
            }
            // Depth 1 needs no search: `root_moves` has already evaluated each move.
            let result = match effort > Effort::midgame(1) {
                true => self.iterate(node, &mut moves.undecided, lines, effort, window),
                false => Ok(()),
            };
            if result.is_err() || iterations.peek().is_none() {
                break;
            }
            time_share.record(&moves.undecided, self.table);
            self.report_iteration(node, &moves, query, iterations.peek() == Some(&Effort::EXACT));
            let elapsed = self.context.stopwatch.elapsed();
            if limits.target_time.is_some_and(|target| !time_share.allows_more(elapsed, target)) {
                break;
            }
        }
        // An exact score gets its whole line even past the limits: that is cheap compared with the
        // proof.
        self.context.team.lift_limits();
        self.reporter = None;
        self.report(node, &moves, lines, true)
    }

    /// The moves, each with the static value of the position that it leads to, best first.
    fn root_moves(&mut self, node: &Node) -> RootMoves {
        let mut moves = RootMoves { undecided: Vec::new(), decided: Vec::new() };
        for square in SelfSymmetries::of(node.board).distinct(node.moves) {
            let (child, next) = self.step(node, square);
            let mv = RootMove::new(child, -self.evaluate(&next));
            if next.moves.is_empty() && self.pass(&next).is_none() {
                moves.decided.push(mv.ending([], -FinalScore::nearest(child.board.final_score())));
            } else {
                moves.undecided.push(mv);
            }
        }
        moves.undecided.sort_by_cached_key(|mv| -mv.score);
        moves
    }

    /// Finds the root moves after which either side is wiped out by force within `depth` moves, and
    /// puts them among the decided ones.
    fn find_wipe_outs(&mut self, moves: &mut RootMoves, depth: u32) {
        let budget = WIPE_OUT_NODES.max(self.nodes / 16);
        moves.undecided.retain(|mv| {
            let mut search = WipeOutSearch::new(self, budget);
            let won = search.defend(mv.child.board, depth - 1).map(|line| (line, FinalScore::MAX));
            let end =
                won.or_else(|| Some((search.attack(mv.child.board, depth - 1)?, FinalScore::MIN)));
            let Some((line, score)) = end else { return true };
            moves.decided.push(mv.ending(line.into_iter().rev(), score));
            false
        });
    }
}
