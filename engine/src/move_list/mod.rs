//! The move list of the solver's middle tier. Sibling moves are made together, in vector lanes.

#[cfg(target_arch = "x86_64")]
mod avx512;

use std::hint::{black_box, select_unpredictable};

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Bitboard, Square};

use crate::bound_cache::BoundCache;
use crate::models::cost::{CostFeatures, Costs};

/// The most moves that a list holds.
pub const CAPACITY: usize = 16;

/// A move's cost, its index in the list and its square, packed so that the cheapest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct MoveKey(i32);

impl MoveKey {
    const NONE: Self = Self(i32::MAX);

    #[inline(always)]
    fn new(cost: i16, place: usize, square: Square) -> Self {
        Self(i32::from(cost) << 16 | (place << 6 | square.index()) as i32)
    }

    #[inline(always)]
    fn place(self) -> usize {
        (self.0 >> 6) as usize % CAPACITY
    }

    #[inline(always)]
    fn square(self) -> Square {
        Square::from_index(self.0 as usize % 64).expect("the index is below 64")
    }
}

/// The moves of one board, in the order of their squares. Unused slots hold `MoveKey::NONE`.
#[repr(C, align(64))]
pub struct MoveList {
    flips: [Bitboard; CAPACITY],
    replies: [Bitboard; CAPACITY],
    keys: [MoveKey; CAPACITY],
}

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        let none = [Bitboard::EMPTY; CAPACITY];
        Self { flips: none, replies: none, keys: [MoveKey::NONE; CAPACITY] }
    }

    /// The least key above `key`. Most nodes need only one or two, so sorting would not pay.
    #[inline(always)]
    pub fn after(&self, key: MoveKey) -> MoveKey {
        // After a wrapping subtraction, keys up to `key` are the largest as unsigned numbers.
        let start = key.0.wrapping_add(1);
        let mut nearest = u32::MAX;
        // `black_box` keeps the keys in memory, so that this loop is vectorised.
        for key in black_box(&self.keys) {
            nearest = nearest.min(key.0.wrapping_sub(start) as u32);
        }
        MoveKey(start.wrapping_add(nearest as i32))
    }

    /// The boards after the list's `count` moves.
    #[inline(always)]
    pub fn boards(&self, board: Board, count: usize) -> impl Iterator<Item = Board> {
        self.keys[..count].iter().map(move |&key| self.get(board, key).1)
    }

    /// A move's square, the board after it, and the replies there.
    #[inline(always)]
    pub fn get(&self, board: Board, key: MoveKey) -> (Square, Board, Bitboard) {
        let (square, place) = (key.square(), key.place());
        (square, board.after(square, self.flips[place]), self.replies[place])
    }
}

pub trait MoveListKernel: Kernel {
    /// Makes `moves` and gives each its cost. Returns the cheapest. The new boards' slots in
    /// the `cache` start loading as early as possible.
    #[inline(always)]
    fn list_moves(
        self,
        list: &mut MoveList,
        (board, moves): (Board, Bitboard),
        (costs, features): (&Costs, &CostFeatures),
        cache: Option<&BoundCache<'_>>,
    ) -> MoveKey {
        let (mut cheapest, mut rest) = (MoveKey::NONE, moves);
        for first in (0..CAPACITY).step_by(4) {
            let squares = rest.lowest::<4>();
            let siblings = self.siblings(board, squares, moves.len() as usize - first);
            list.flips[first..][..4].copy_from_slice(&siblings.flips);
            list.replies[first..][..4].copy_from_slice(&siblings.replies);
            // Reading the lanes back from memory is faster than extracting them from vectors.
            let list = black_box(&mut *list);
            if let Some(cache) = cache {
                for (place, square) in (first..).zip(squares) {
                    cache.prefetch(board.after(square, list.flips[place]));
                }
            }
            for (place, square) in (first..).zip(squares) {
                let cost = costs.sum(features.of_move(square, list.replies[place]));
                let key = MoveKey::new(cost, place, square);
                list.keys[place] = select_unpredictable(rest.is_empty(), MoveKey::NONE, key);
                cheapest = cheapest.min(list.keys[place]);
                rest &= Bitboard::from_bits(rest.bits().wrapping_sub(1));
            }
            if rest.is_empty() {
                break;
            }
        }
        cheapest
    }
}

impl MoveListKernel for Scalar {}

#[cfg(target_arch = "x86_64")]
impl MoveListKernel for outflank_board::internal::Avx2 {}

#[cfg(target_arch = "aarch64")]
impl MoveListKernel for outflank_board::internal::Neon {}

#[cfg(target_feature = "simd128")]
impl MoveListKernel for outflank_board::internal::Simd128 {}
