//! The last five empties, where most nodes are: no move lists, no tables and few branches.

use std::hint::select_unpredictable;

use outflank_board::internal::{Board, last_flip_counts};
use outflank_board::{Bitboard, Square};

use super::{NO_SCORE, stability_cutoff};
use crate::{eval::kernels::NetworkKernel, search::Worker};

/// The lowest square of a set that has one.
#[inline(always)]
fn lowest(squares: Bitboard) -> Square {
    Square::from_index(squares.bits().trailing_zeros() as usize % 64)
        .expect("the index is below 64")
}

/// Takes the lowest square out of `moves`, but a `preferred` one if there is any.
#[inline(always)]
fn take_next(moves: &mut Bitboard, preferred: Bitboard) -> Square {
    let choice = *moves & preferred;
    let square = lowest(select_unpredictable(choice.is_empty(), *moves, choice));
    *moves ^= square.bitboard();
    square
}

/// A move on an empty square with no empty neighbour cannot be answered nearby.
#[inline(always)]
fn isolated(empty: Bitboard) -> Bitboard {
    empty & !empty.neighbors()
}

impl<K: NetworkKernel> Worker<'_, K> {
    /// Any board with at most five empties.
    #[inline(always)]
    pub(super) fn solve_last(&mut self, board: Board, moves: Bitboard, pivot: i32) -> i32 {
        match board.empties() {
            5 => self.solve_five(board, moves, pivot),
            4 => self.solve_four(board, pivot),
            3 => self.solve_three(board, pivot),
            2 => self.solve_two(board),
            1 => self.solve_one(board.mover, lowest(board.empty_squares()), true),
            _ => board.final_score(),
        }
    }

    #[inline(always)]
    pub(super) fn solve_five(&mut self, board: Board, mut moves: Bitboard, pivot: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                if moves.is_empty() {
                    let replies = self.kernel.legal_moves(board.passed());
                    return if replies.is_empty() {
                        board.final_score()
                    } else {
                        -self.solve_five(board.passed(), replies, -pivot)
                    };
                }
                if let Some(ceiling) = stability_cutoff(board, 5, pivot) {
                    return ceiling;
                }
                let preferred = isolated(board.empty_squares());
                let mut best = NO_SCORE;
                while best < pivot && !moves.is_empty() {
                    self.nodes += 1;
                    let child = self.kernel.play(board, take_next(&mut moves, preferred));
                    best = best.max(-self.solve_four(child, -pivot));
                }
                best
            },
        )
    }

    #[inline(always)]
    fn solve_four(&mut self, board: Board, pivot: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                if let Some(ceiling) = stability_cutoff(board, 4, pivot) {
                    return ceiling;
                }
                self.solve_eagerly::<4>(
                    board,
                    pivot,
                    #[inline(always)]
                    |worker, child, pivot| worker.solve_three(child, pivot),
                )
            },
        )
    }

    #[inline(always)]
    fn solve_three(&mut self, board: Board, pivot: i32) -> i32 {
        self.solve_eagerly::<3>(
            board,
            pivot,
            #[inline(always)]
            |worker, child, _| worker.solve_two(child),
        )
    }

    /// With so few empties, flipping on all of them is quicker than first finding the legal ones.
    #[inline(always)]
    fn solve_eagerly<const EMPTIES: usize>(
        &mut self,
        mut board: Board,
        pivot: i32,
        solve_child: impl Fn(&mut Self, Board, i32) -> i32,
    ) -> i32 {
        let empty = board.empty_squares();
        let mut sign = 1;
        let (mut moves, flips) = loop {
            let (mut moves, mut flips, mut rest) = (0, [Bitboard::EMPTY; EMPTIES], empty.bits());
            for flips in &mut flips {
                *flips = self.kernel.flips(board, lowest(Bitboard::from_bits(rest)));
                moves |= select_unpredictable(flips.is_empty(), 0, rest & rest.wrapping_neg());
                rest &= rest.wrapping_sub(1);
            }
            if moves != 0 {
                break (Bitboard::from_bits(moves), flips);
            } else if sign < 0 {
                return -board.final_score();
            }
            (board, sign) = (board.passed(), -1);
        };
        let (pivot, preferred) = (sign * pivot, isolated(empty));
        let mut best = NO_SCORE;
        loop {
            self.nodes += 1;
            let square = take_next(&mut moves, preferred);
            let earlier = (empty.bits() & (square.bitboard().bits() - 1)).count_ones() as usize;
            let child = board.after(square, flips[earlier.min(EMPTIES - 1)]);
            best = best.max(-solve_child(self, child, -pivot));
            if (best > pivot) | moves.is_empty() {
                return sign * best;
            }
        }
    }

    /// The exact score. Playing out both orders costs less than a mispredicted branch.
    #[inline(always)]
    fn solve_two(&mut self, mut board: Board) -> i32 {
        let empty = board.empty_squares();
        let first = lowest(empty);
        let second = lowest(empty ^ first.bitboard());
        let mut sign = 1;
        let mut flips = self.kernel.flips_of_two(board, [first, second]);
        if (flips[0] | flips[1]).is_empty() {
            (board, sign) = (board.passed(), -1);
            flips = self.kernel.flips_of_two(board, [first, second]);
            if (flips[0] | flips[1]).is_empty() {
                return -board.final_score();
            }
        }
        let mut best = NO_SCORE;
        for (flips, last) in [(flips[0], second), (flips[1], first)] {
            let is_legal = !flips.is_empty();
            self.nodes += u64::from(is_legal);
            let score = -self.solve_one(board.opponent ^ flips, last, is_legal);
            best = best.max(select_unpredictable(is_legal, score, NO_SCORE));
        }
        sign * best
    }

    /// The exact score when only `square` is empty. The move is a node if the board `is_real`.
    #[inline(always)]
    fn solve_one(&mut self, mover: Bitboard, square: Square, is_real: bool) -> i32 {
        let [own, other] = last_flip_counts(mover, square).map(|flips| flips as i32);
        self.nodes += u64::from(is_real & (own | other != 0));
        let lead = 2 * mover.len() as i32 - 63;
        let unplayed = lead + lead.signum();
        let after_pass = select_unpredictable(other == 0, unplayed, lead - 1 - 2 * other);
        select_unpredictable(own == 0, after_pass, lead + 1 + 2 * own)
    }
}
