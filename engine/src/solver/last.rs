//! The last five empties, where most nodes are: no move lists, no tables and few branches.

use std::hint::select_unpredictable;

use outflank_board::internal::{Board, Playout, last_one};
use outflank_board::{Bitboard, Square};

use super::{NO_SCORE, isolated, stability_cutoff};
use crate::{eval::kernels::NetworkKernel, worker::Worker};

/// For each square, its neighbours that have a further square behind them. A legal move needs an
/// opposing disc on one of these, which is far quicker to test than computing its flips.
static FLIPPABLE_NEIGHBORS: [Bitboard; 64] = {
    let mut table = [Bitboard::EMPTY; 64];
    let mut entry = 0i32;
    while entry < 64 * 9 {
        let (square, right, down) = (entry / 9, entry % 3 - 1, entry / 3 % 3 - 1);
        let (column, row) = (square % 8 + 2 * right, square / 8 + 2 * down);
        if 0 <= column && column < 8 && 0 <= row && row < 8 {
            let bits = table[square as usize].bits() | 1 << (square + right + 8 * down);
            table[square as usize] = Bitboard::from_bits(bits & !(1 << square));
        }
        entry += 1;
    }
    table
};

/// Takes the most promising square out of `squares`: an `isolated` one, and then a corner.
#[inline(always)]
fn take_next(squares: &mut Bitboard, isolated: Bitboard) -> Square {
    let prefer =
        |all: Bitboard, some| select_unpredictable((all & some).is_empty(), all, all & some);
    let [square] = prefer(prefer(*squares, isolated), Bitboard::CORNERS).lowest();
    *squares ^= square.bitboard();
    square
}

impl<K: NetworkKernel> Worker<'_, K> {
    /// Any board with at most five empties.
    #[inline(always)]
    pub(super) fn solve_last(&mut self, board: Board, moves: Bitboard, pivot: i32) -> i32 {
        let empty = board.empty_squares();
        match empty.len() {
            5 => self.solve_five(board, empty, moves, pivot),
            4 => self.solve_four(board, empty, pivot),
            3 => self.solve_three(board, empty, pivot),
            2 => self.solve_two(board, empty),
            1 => self.counted(last_one(board.mover, empty.lowest::<1>()[0])),
            _ => board.final_score(),
        }
    }

    /// Five empties. The middle tier has already generated the legal `moves`.
    #[inline(always)]
    pub(super) fn solve_five(
        &mut self,
        board: Board,
        empty: Bitboard,
        mut moves: Bitboard,
        pivot: i32,
    ) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                if moves.is_empty() {
                    let replies = self.kernel.legal_moves(board.passed());
                    return if replies.is_empty() {
                        board.final_score()
                    } else {
                        -self.solve_five(board.passed(), empty, replies, -pivot)
                    };
                }
                if let Some(ceiling) = stability_cutoff(board, 5, pivot) {
                    return ceiling;
                }
                let mut best = NO_SCORE;
                while best < pivot && !moves.is_empty() {
                    self.nodes += 1;
                    let square = take_next(&mut moves, isolated(empty));
                    let (child, rest) =
                        (self.kernel.play(board, square), empty ^ square.bitboard());
                    best = best.max(-self.solve_four(child, rest, -pivot));
                }
                best
            },
        )
    }

    #[inline(always)]
    fn solve_four(&mut self, board: Board, empty: Bitboard, pivot: i32) -> i32 {
        if let Some(ceiling) = stability_cutoff(board, 4, pivot) {
            return ceiling;
        }
        self.try_squares::<4>(
            board,
            empty,
            pivot,
            #[inline(always)]
            |worker, child, rest, pivot| worker.solve_three(child, rest, pivot),
        )
    }

    #[inline(always)]
    fn solve_three(&mut self, board: Board, empty: Bitboard, pivot: i32) -> i32 {
        self.try_squares::<3>(
            board,
            empty,
            pivot,
            #[inline(always)]
            |worker, child, rest, _| worker.solve_two(child, rest),
        )
    }

    /// The move loop for three or four empties, where trying each square is quicker than generating
    /// the legal moves.
    #[inline(always)]
    fn try_squares<const EMPTIES: usize>(
        &mut self,
        mut board: Board,
        empty: Bitboard,
        mut pivot: i32,
        solve_child: impl Fn(&mut Self, Board, Bitboard, i32) -> i32,
    ) -> i32 {
        // If no square is legal, the loop runs once more for the opponent, with `sign` negated.
        let mut sign = 1;
        loop {
            let (mut best, mut untried) = (NO_SCORE, empty);
            for _ in 0..EMPTIES {
                // At three empties, ordering costs more than it saves.
                let square = if EMPTIES > 3 {
                    take_next(&mut untried, isolated(empty))
                } else {
                    untried.lowest::<1>()[0]
                };
                untried &= !square.bitboard();
                if (FLIPPABLE_NEIGHBORS[square.index()] & board.opponent).is_empty() {
                    continue;
                }
                let flips = self.kernel.flips(board, square);
                if !flips.is_empty() {
                    self.nodes += 1;
                    best = best.max(-solve_child(
                        self,
                        board.after(square, flips),
                        empty ^ square.bitboard(),
                        -pivot,
                    ));
                    if best > pivot {
                        break;
                    }
                }
            }
            if best > NO_SCORE {
                return sign * best;
            } else if sign < 0 {
                return -board.final_score();
            }
            (board, pivot, sign) = (board.passed(), -pivot, -1);
        }
    }

    #[inline(always)]
    fn solve_two(&mut self, board: Board, empty: Bitboard) -> i32 {
        self.counted(self.kernel.last_two(board, empty.lowest()))
    }

    /// Adds a playout's moves to the node count, and returns its score.
    #[inline(always)]
    fn counted(&mut self, playout: Playout) -> i32 {
        self.nodes += u64::from(playout.moves);
        playout.score
    }
}
