//! The middle tier: moves are sorted by their predicted cost, and results go to the thread's cache.

use outflank_board::internal::Board;
use outflank_board::{Bitboard, Square};

use super::cost::Features;
use super::tiers::{DEEP_FROM, SORTED_FROM};
use super::{NO_SCORE, stability_cutoff};
use crate::{eval::kernels::NetworkKernel, search::Worker};

/// More moves than a position of this tier can have.
const CAPACITY: usize = 16;
const _: () = assert!(DEEP_FROM as usize <= CAPACITY);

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
        (self.0 >> 6) as usize % CAPACITY
    }

    #[inline(always)]
    fn square(self) -> Square {
        Square::from_index(self.0 as usize % 64).expect("the index is below 64")
    }

    /// The least key above this one. Most nodes need only one or two, so sorting would not pay.
    #[inline(always)]
    fn next_in(self, keys: &[Self; CAPACITY]) -> Self {
        let mut next = i32::MAX;
        for key in keys {
            next = next.min(if key.0 > self.0 { key.0 } else { i32::MAX });
        }
        Self(next)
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
                let place = self.cache.place(board);
                let known = self.cache.get(place, board);
                if let Some(bound) = known.cutoff(pivot) {
                    return bound;
                }
                if let Some(ceiling) = stability_cutoff(board, board.empties(), pivot) {
                    return ceiling;
                }
                let (score, best) = self.try_cheapest_first(board, moves, pivot, known.best());
                self.cache.set(place, board, known.with(score, pivot, best));
                score
            },
        )
    }

    #[inline(always)]
    fn try_cheapest_first(
        &mut self,
        board: Board,
        moves: Bitboard,
        pivot: i32,
        hint: Option<Square>,
    ) -> (i32, Square) {
        let empties = board.empties();
        let costs = self.weights.costs.stage(empties);
        let features = Features::new(board, pivot);
        let mut made = [(Bitboard::EMPTY, Bitboard::EMPTY); CAPACITY];
        let mut keys = [Key::NONE; CAPACITY];
        let mut key = Key::NONE;
        for (place, square) in moves.into_iter().enumerate() {
            let flips = self.kernel.flips(board, square);
            let child = board.after(square, flips);
            let replies = self.kernel.legal_moves(child);
            if empties > SORTED_FROM {
                self.cache.prefetch(child);
            }
            let cost = if Some(square) == hint {
                i16::MIN.into()
            } else {
                costs.sum(features.of_move(square, child, replies))
            };
            made[place % CAPACITY] = (flips, replies);
            keys[place % CAPACITY] = Key::new(cost, place, square);
            key = key.min(keys[place % CAPACITY]);
        }
        self.nodes += u64::from(moves.len());

        let mut best = NO_SCORE;
        loop {
            let (square, (flips, replies)) = (key.square(), made[key.place()]);
            let child = board.after(square, flips);
            key = key.next_in(&keys);
            let score = if empties > SORTED_FROM {
                self.solve_sorted(child, replies, -pivot)
            } else {
                self.solve_five(child, replies, -pivot)
            };
            best = best.max(-score);
            if (best > pivot) | (key == Key::NONE) {
                return (best, square);
            }
        }
    }
}
