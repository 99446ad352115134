//! The middle tier: moves are sorted by their predicted cost, and results go to the thread's cache.

use outflank_board::Bitboard;
use outflank_board::internal::Board;

use super::{NO_SCORE, stability_cutoff};
use crate::move_list::MoveList;
use crate::worker::{Child, Worker};
use crate::{kernel::SearchKernel, models::cost::CostFeatures, tiers::SORTED_FROM};

impl<K: SearchKernel> Worker<'_, K> {
    /// Any board with fewer than [`crate::tiers::DEEP_FROM`] empties, with its legal moves.
    #[inline(always)]
    pub(super) fn solve_shallow(&mut self, board: Board, moves: Bitboard, pivot: i32) -> i32 {
        if board.empties() >= SORTED_FROM {
            self.solve_sorted(board, board.empty_squares(), moves, pivot)
        } else {
            self.solve_last(board, moves, pivot)
        }
    }

    /// A node of the middle tier. The `empty` squares are passed down rather than derived from the
    /// board, which takes them off the dependency chain of a move's flips.
    #[inline(always)]
    fn solve_sorted(&mut self, board: Board, empty: Bitboard, moves: Bitboard, pivot: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                if moves.is_empty() {
                    let replies = self.kernel.legal_moves(board.passed());
                    return if replies.is_empty() {
                        board.final_score()
                    } else {
                        -self.solve_sorted(board.passed(), empty, replies, -pivot)
                    };
                }
                if let Some(bound) = self.cache(empty.len()).cutoff(board, pivot) {
                    return bound;
                }
                if let Some(ceiling) = stability_cutoff(board, empty.len(), pivot) {
                    return ceiling;
                }
                let score = if moves.len() == 1 {
                    let child = self.child(board, moves.lowest::<1>()[0]);
                    self.solve_child(&child, empty, pivot)
                } else {
                    self.try_cheapest_first(board, empty, moves, pivot)
                };
                self.cache(empty.len()).store(board, score, pivot);
                score
            },
        )
    }

    /// The score of a move from a board with these `empty` squares.
    #[inline(always)]
    fn solve_child(&mut self, child: &Child, empty: Bitboard, pivot: i32) -> i32 {
        let rest = empty ^ child.square.bitboard();
        -if empty.len() > SORTED_FROM {
            self.solve_sorted(child.board, rest, child.replies, -pivot)
        } else {
            self.solve_five(child.board, rest, child.replies, -pivot)
        }
    }

    #[inline(always)]
    fn try_cheapest_first(
        &mut self,
        board: Board,
        empty: Bitboard,
        moves: Bitboard,
        pivot: i32,
    ) -> i32 {
        let (kernel, mut list) = (self.kernel, MoveList::new());
        let model = (self.weights.costs.stage(empty.len()), &CostFeatures::new(empty));
        let cache = (empty.len() > SORTED_FROM).then_some(&*self.cache(empty.len() - 1));
        let mut key = kernel.list_moves(&mut list, (board, moves), model, cache);
        self.nodes += u64::from(moves.len());
        let mut best = NO_SCORE;
        for left in (0..moves.len()).rev() {
            let (square, board, replies) = list.get(board, key);
            let child = Child { square, board, replies, rank: 0 };
            best = best.max(self.solve_child(&child, empty, pivot));
            if (best > pivot) | (left == 0) {
                break;
            }
            key = list.after(key);
        }
        best
    }
}
