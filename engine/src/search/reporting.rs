//! What a search reports: its best moves, each with the line of play behind its score.

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{FinalScore, Move, Square};

use super::root_move::{RootMove, RootMoves};
use super::{blend::Blend, calibration::calibrated, mirror::SelfSymmetries};
use crate::worker::{Aborted, Node, Worker};
use crate::{Line, Report, Score, effort::Effort, kernel::SearchKernel, table::TableEntry};

impl<K: SearchKernel> Worker<'_, K> {
    /// The best `count` lines. In the final report, an exact line runs to the end of the game.
    pub(super) fn report(
        &mut self,
        node: &Node,
        moves: &RootMoves,
        count: usize,
        is_final: bool,
    ) -> Report {
        let undecided = moves.undecided.iter().take(count);
        let mut lines: Vec<_> = undecided.map(|mv| self.line(mv, is_final)).collect();
        if moves.undecided.first().is_some_and(|mv| !mv.effort.is_solve()) {
            let static_value = self.kernel.run(
                #[inline(always)]
                || self.evaluate(node),
            );
            finish_estimates(&mut lines, static_value);
        }
        // Of equal scores a proven one comes first: the quickest win, or the slowest loss.
        let mut decided = moves.decided.clone();
        decided.sort_by_cached_key(|line| {
            line.moves.len() as i32 * line.bounds.lower.discs().signum()
        });
        lines.splice(0..0, decided);
        // A move that might escape a wipe-out is better than one that cannot.
        lines.sort_by_cached_key(|line| (-line.score, line.bounds.upper == FinalScore::MIN));
        let mut lines = SelfSymmetries::of(node.board).with_images(lines);
        lines.truncate(count);

        // The best line proves the position's lower bound, but only all moves together its upper.
        let uppers = moves.undecided.iter().map(|mv| mv.proven.upper);
        let uppers = uppers.chain(moves.decided.iter().map(|line| line.bounds.upper));
        let mut best = lines[0].clone();
        best.bounds.upper = uppers.fold(FinalScore::MIN, FinalScore::max);
        if let Some(mv) = moves.undecided.first().filter(|_| !best.is_exact()) {
            // An unproven position is known only as well as its undecided moves are.
            best.depth = mv.effort.depth(node.board.empties());
            best.confidence = mv.effort.confidence(self.context.selectivity);
        }
        self.advance_simulation(0);
        self.context.team.report_nodes(self.id, self.nodes);
        Report::new(best, lines, self.context.team.nodes(), self.context.stopwatch.elapsed())
    }

    /// The principal variation of a root move. With `prove`, that of an exact score is solved to
    /// the end of the game.
    fn line(&mut self, mv: &RootMove, prove: bool) -> Line {
        let depth = mv.effort.depth(mv.child.board.empties() + 1);
        let mut moves = vec![Move::Play(mv.child.square)];
        if let Some(score) = mv.proven.proven().filter(|_| prove) {
            // If this is aborted, the line stays short but the score is still exact.
            let _ = self.extend_perfectly(&mut moves, mv.child.board, -score.discs());
        } else {
            self.extend_from_table(&mut moves, mv.child.board, depth - 1);
        }
        let confidence = mv.effort.confidence(self.context.selectivity);
        Line { moves, score: mv.score, bounds: mv.proven, depth, confidence }
    }

    fn extend_from_table(&self, moves: &mut Vec<Move>, mut board: Board, depth: u32) {
        for _ in 0..depth {
            let must_pass = Scalar.legal_moves(board).is_empty();
            board = if must_pass { board.passed() } else { board };
            let Some(square) = self.table.probe(board).and_then(TableEntry::best) else { return };
            moves.extend(must_pass.then_some(Move::Pass).into_iter().chain([square.into()]));
            board = Scalar.play(board, square);
        }
    }

    /// Appends perfect play to the end of the game, from a board whose exact `score` is known.
    fn extend_perfectly(
        &mut self,
        moves: &mut Vec<Move>,
        board: Board,
        mut score: i32,
    ) -> Result<(), Aborted> {
        let mut node = self.node(board);
        loop {
            let (mv, next) = if node.moves.is_empty() {
                let Some(passed) = self.pass(&node) else { return Ok(()) };
                (Move::Pass, passed)
            } else {
                let (square, next) = self.optimal_move(&node, score)?;
                (square.into(), next)
            };
            moves.push(mv);
            (node, score) = (next, -score);
        }
    }

    /// A move that achieves the node's exact `score`. The proof has usually left one in the table,
    /// and the entries that confirm it.
    fn optimal_move(&mut self, node: &Node, score: i32) -> Result<(Square, Node), Aborted> {
        let hash_move = self.table.probe(node.board).and_then(TableEntry::best);
        let mut squares = hash_move
            .into_iter()
            .chain(node.moves.into_iter().filter(|&square| Some(square) != hash_move))
            .peekable();
        loop {
            let square = squares.next().expect("the last move is never rejected");
            let (_, next) = self.step(node, square);
            if squares.peek().is_none() || -self.solve(&next, 1 - score, Effort::EXACT)? >= score {
                return Ok((square, next));
            }
        }
    }
}

/// Mixes the root's static value into the best score, as at any other node, and shifts the other
/// estimates equally. Then calibrates them. The score of a wipe-out is certain, and stays.
fn finish_estimates(lines: &mut [Line], static_value: Score) {
    let shift = Blend::new(static_value, lines[0].depth).apply(lines[0].score) - lines[0].score;
    for line in lines.iter_mut().filter(|line| !line.score.is_wipe_out()) {
        line.score = calibrated(Score::from_evaluation((line.score + shift).0)).within(line.bounds);
    }
}
