//! A proof search for forced wipe-outs: lines in which one side loses every disc.
//!
//! A side with few discs usually stands well, so the evaluation likes it and ProbCut skips the
//! very moves that would wipe it out. This search needs no evaluation, and what it finds is exact.

use outflank_board::internal::Board;
use outflank_board::{Bitboard, Move};

use crate::{kernel::SearchKernel, worker::Worker};

/// The search gives up if the defender's disc count times its mobility exceeds this. That misses
/// almost no wipe-out, and ends the search at once in an ordinary position.
const MAX_DISCS_TIMES_MOVES: u32 = 40;

/// One attempt to prove a wipe-out. Its `depth` arguments count the moves of both sides, but no
/// passes. Its lines are built from the end, so they list the last move first.
pub struct WipeOutSearch<'w, 'a, K> {
    worker: &'w mut Worker<'a, K>,
    /// The search gives up when the worker's node count reaches this.
    node_limit: u64,
}

impl<'w, 'a, K: SearchKernel> WipeOutSearch<'w, 'a, K> {
    pub fn new(worker: &'w mut Worker<'a, K>, budget: u64) -> Self {
        Self { node_limit: worker.nodes + budget, worker }
    }

    /// A line in which the mover takes every disc within `depth` moves, whatever the replies.
    pub fn attack(&mut self, board: Board, depth: u32) -> Option<Vec<Move>> {
        if depth == 0 || owns_corner(board.opponent) || self.must_give_up() {
            return None;
        }
        let kernel = self.worker.kernel;
        kernel.run(
            #[inline(always)]
            || {
                let moves = kernel.legal_moves(board);
                if moves.is_empty() {
                    let is_over = kernel.legal_moves(board.passed()).is_empty();
                    let line = if is_over { None } else { self.defend(board.passed(), depth) };
                    return preceded_by(Move::Pass, line);
                }
                moves.into_iter().find_map(|square| {
                    self.worker.nodes += 1;
                    preceded_by(square.into(), self.defend(kernel.play(board, square), depth - 1))
                })
            },
        )
    }

    /// The longest defence, if the mover cannot avoid losing every disc within `depth` moves.
    pub fn defend(&mut self, board: Board, depth: u32) -> Option<Vec<Move>> {
        if board.mover.is_empty() {
            return Some(Vec::new());
        } else if depth == 0 || owns_corner(board.mover) {
            return None;
        }
        let kernel = self.worker.kernel;
        kernel.run(
            #[inline(always)]
            || {
                let moves = kernel.legal_moves(board);
                if moves.is_empty() {
                    return preceded_by(Move::Pass, self.attack(board.passed(), depth));
                } else if depth == 1 || board.mover.len() * moves.len() > MAX_DISCS_TIMES_MOVES {
                    return None;
                }
                // A disc on an edge is the hardest to flip, and so the likeliest escape.
                let edges_first =
                    (moves & Bitboard::EDGES).into_iter().chain(moves & !Bitboard::EDGES);
                let mut longest = Vec::new();
                for square in edges_first {
                    self.worker.nodes += 1;
                    let line = self.attack(kernel.play(board, square), depth - 1);
                    longest =
                        std::cmp::max_by_key(preceded_by(square.into(), line)?, longest, Vec::len);
                }
                Some(longest)
            },
        )
    }

    fn must_give_up(&mut self) -> bool {
        self.worker.nodes >= self.node_limit || self.worker.poll().is_err()
    }
}

/// A corner cannot be flipped, so its owner cannot be wiped out.
fn owns_corner(discs: Bitboard) -> bool {
    !(discs & Bitboard::CORNERS).is_empty()
}

fn preceded_by(mv: Move, mut line: Option<Vec<Move>>) -> Option<Vec<Move>> {
    line.as_mut()?.push(mv);
    line
}
