//! The line of play behind a score.

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Move, Square};

use super::root_move::RootMove;
use crate::worker::{Aborted, Node, Worker};
use crate::{Line, effort::Effort, kernel::SearchKernel, table::Entry};

impl<K: SearchKernel> Worker<'_, K> {
    /// What is known of a root move. With `prove`, an exact score gets a line to the very end.
    pub(super) fn line(&mut self, mv: &RootMove, prove: bool) -> Line {
        let (lower, upper) = (mv.proven.lower, mv.proven.upper);
        let depth = mv.effort.depth(mv.child.board.empties() + 1);
        let mut moves = vec![Move::Play(mv.child.square)];
        if prove && lower == upper {
            // A stop leaves the line short, and the score no less exact.
            let _ = self.extend_perfectly(&mut moves, mv.child.board, -lower);
        } else {
            self.extend_from_table(&mut moves, mv.child.board, depth - 1);
        }
        let confidence = mv.effort.confidence(self.context.selectivity);
        Line { moves, score: mv.score, lower, upper, depth, confidence }
    }

    fn extend_from_table(&self, moves: &mut Vec<Move>, mut board: Board, depth: u32) {
        for _ in 0..depth {
            let must_pass = Scalar.legal_moves(board).is_empty();
            board = if must_pass { board.passed() } else { board };
            let Some(square) = self.table.probe(board).and_then(Entry::best) else { return };
            moves.extend(must_pass.then_some(Move::Pass).into_iter().chain([square.into()]));
            board = Scalar.play(board, square);
        }
    }

    /// Plays out a board whose exact `score` is known.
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
                let (square, next) = self.move_that_keeps(&node, score)?;
                (square.into(), next)
            };
            moves.push(mv);
            (node, score) = (next, -score);
        }
    }

    /// A move that achieves the node's exact `score`. The proof has usually left one in the table,
    /// and the entries that confirm it.
    fn move_that_keeps(&mut self, node: &Node, score: i32) -> Result<(Square, Node), Aborted> {
        let hint = self.table.probe(node.board).and_then(Entry::best);
        let mut squares = hint
            .into_iter()
            .chain(node.moves.into_iter().filter(|&square| Some(square) != hint))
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
