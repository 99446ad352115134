//! The middle tier: moves are sorted by their predicted cost, and results go to the thread's cache.

use std::hint::{black_box, select_unpredictable};

use outflank_board::internal::{Board, Siblings};
use outflank_board::{Bitboard, Square};

use super::cost::Features;
use super::tiers::{DEEP_FROM, SORTED_FROM};
use super::{NO_SCORE, stability_cutoff};
use crate::{eval::kernels::NetworkKernel, search::Worker};

/// Moves are made in groups of four, and there are at most as many as empties.
const GROUPS: usize = (DEEP_FROM as usize - 1).div_ceil(4);

/// A move's cost, its place in the list and its square, packed so that the cheapest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(i32);

impl Key {
    const NONE: Self = Self(i32::MAX);

    #[inline(always)]
    fn new(cost: i32, place: usize, square: Square) -> Self {
        Self(cost << 10 | (place << 6 | square.index()) as i32)
    }

    #[inline(always)]
    fn place(self) -> usize {
        (self.0 >> 6) as usize % 16
    }

    #[inline(always)]
    fn square(self) -> Square {
        Square::from_index(self.0 as usize % 64).expect("the index is below 64")
    }

    /// The least key above this one. Most nodes need only one or two, so sorting would not pay.
    #[inline(always)]
    fn next_in(self, keys: &[[Self; 4]; GROUPS]) -> Self {
        let start = self.0.wrapping_add(1);
        let mut nearest = u32::MAX;
        // Read from memory, the keys make a few vector operations.
        for key in black_box(keys).as_flattened() {
            nearest = nearest.min(key.0.wrapping_sub(start) as u32);
        }
        Self(start.wrapping_add(nearest as i32))
    }
}

impl<K: NetworkKernel> Worker<'_, K> {
    /// Any board below the deep tier, with its legal moves.
    #[inline(always)]
    pub(super) fn solve_shallow(&mut self, board: Board, moves: Bitboard, pivot: i32) -> i32 {
        if board.empties() >= SORTED_FROM {
            self.solve_sorted(board, moves, pivot)
        } else {
            self.solve_last(board, moves, pivot)
        }
    }

    #[inline(always)]
    fn solve_sorted(&mut self, board: Board, moves: Bitboard, pivot: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                if moves.is_empty() {
                    let replies = self.kernel.legal_moves(board.passed());
                    return if replies.is_empty() {
                        board.final_score()
                    } else {
                        -self.solve_sorted(board.passed(), replies, -pivot)
                    };
                }
                if let Some(bound) = self.cache.cutoff(board, pivot) {
                    return bound;
                }
                if let Some(ceiling) = stability_cutoff(board, board.empties(), pivot) {
                    return ceiling;
                }
                let score = if moves.len() == 1 && crate::tune(20, 1) == 1 {
                    let child = self.child(board, moves.lowest::<1>()[0]);
                    -self.solve_child(child.board, child.replies, -pivot)
                } else {
                    self.try_cheapest_first(board, moves, pivot)
                };
                self.cache.store(board, score, pivot);
                score
            },
        )
    }

    #[inline(always)]
    fn solve_child(&mut self, board: Board, moves: Bitboard, pivot: i32) -> i32 {
        if board.empties() >= SORTED_FROM {
            self.solve_sorted(board, moves, pivot)
        } else {
            self.solve_five(board, moves, pivot)
        }
    }

    #[inline(always)]
    fn try_cheapest_first(&mut self, board: Board, moves: Bitboard, pivot: i32) -> i32 {
        let (empties, count) = (board.empties(), moves.len() as usize);
        let (costs, features) = (self.weights.costs.stage(empties), Features::new(board, pivot));
        let mut made = [Siblings::default(); GROUPS];
        let mut keys = [[Key::NONE; 4]; GROUPS];
        let (mut key, mut rest) = (Key::NONE, moves);
        for group in 0..GROUPS {
            let squares = rest.lowest::<4>();
            made[group] = self.kernel.siblings(board, squares, count - 4 * group);
            let Siblings { flips, replies } = black_box(&made[group]);
            for (lane, square) in squares.into_iter().enumerate() {
                let cost = costs.sum(features.of_move(square, replies[lane]));
                keys[group][lane] = select_unpredictable(
                    rest.is_empty(),
                    Key::NONE,
                    Key::new(cost, 4 * group + lane, square),
                );
                key = key.min(keys[group][lane]);
                rest &= Bitboard::from_bits(rest.bits().wrapping_sub(1));
            }
            if empties > SORTED_FROM {
                for (square, &flips) in squares.into_iter().zip(flips) {
                    self.cache.prefetch(board.after(square, flips));
                }
            }
            if rest.is_empty() {
                break;
            }
        }
        self.nodes += count as u64;

        let mut best = NO_SCORE;
        for left in (0..count).rev() {
            let (siblings, lane) = (&made[key.place() / 4], key.place() % 4);
            let (child, replies) =
                (board.after(key.square(), siblings.flips[lane]), siblings.replies[lane]);
            best = best.max(-self.solve_child(child, replies, -pivot));
            if (best > pivot) | (left == 0) {
                break;
            }
            key = key.next_in(&keys);
        }
        best
    }
}
