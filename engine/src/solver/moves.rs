//! The move list of the middle tiers. Sibling moves are made together, in vector lanes.

use std::hint::{black_box, select_unpredictable};

use outflank_board::internal::{Board, Siblings};
use outflank_board::{Bitboard, Square};

use crate::tiers::{LARGE_CACHE_FROM, SMALL_UP_TO};
use crate::worker::{Child, Worker};
use crate::{eval::kernels::NetworkKernel, models::cost::Features};

/// Moves are made in groups of four, and there are at most as many as empties.
const GROUPS: usize = (SMALL_UP_TO as usize).div_ceil(4);

/// A move's cost, its place in the list and its square, packed so that the cheapest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(i32);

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
}

pub struct MoveList {
    made: [Siblings; GROUPS],
    keys: [[Key; 4]; GROUPS],
}

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self { made: [Siblings::default(); GROUPS], keys: [[Key::NONE; 4]; GROUPS] }
    }

    /// The least key above `key`. Most nodes need only one or two, so sorting would not pay.
    #[inline(always)]
    pub fn after(&self, key: Key) -> Key {
        let start = key.0.wrapping_add(1);
        let mut nearest = u32::MAX;
        // Read from memory, the keys make a few vector operations.
        for key in black_box(&self.keys).as_flattened() {
            nearest = nearest.min(key.0.wrapping_sub(start) as u32);
        }
        Key(start.wrapping_add(nearest as i32))
    }

    #[inline(always)]
    pub fn child(&self, board: Board, key: Key) -> Child {
        let (siblings, lane, square) = (&self.made[key.place() / 4], key.place() % 4, key.square());
        let board = board.after(square, siblings.flips[lane]);
        Child { square, board, replies: siblings.replies[lane], rank: 0 }
    }
}

impl<K: NetworkKernel> Worker<'_, K> {
    /// Makes `moves` and gives each its cost. Returns the cheapest.
    #[inline(always)]
    pub(super) fn list_moves(
        &mut self,
        list: &mut MoveList,
        board: Board,
        moves: Bitboard,
        features: &Features,
    ) -> Key {
        let (empties, count) = (features.empty.len(), moves.len() as usize);
        let costs = self.weights.costs.stage(empties);
        let (mut cheapest, mut rest) = (Key::NONE, moves);
        for group in 0..GROUPS {
            let squares = rest.lowest::<4>();
            list.made[group] = self.kernel.siblings(board, squares, count - 4 * group);
            let Siblings { flips, replies } = black_box(&list.made[group]);
            if empties >= LARGE_CACHE_FROM {
                for (square, &flips) in squares.into_iter().zip(flips) {
                    self.cache(empties - 1).prefetch(board.after(square, flips));
                }
            }
            for (lane, square) in squares.into_iter().enumerate() {
                let cost = costs.sum(features.of_move(square, replies[lane]));
                let key = Key::new(cost, 4 * group + lane, square);
                list.keys[group][lane] = select_unpredictable(rest.is_empty(), Key::NONE, key);
                cheapest = cheapest.min(list.keys[group][lane]);
                rest &= Bitboard::from_bits(rest.bits().wrapping_sub(1));
            }
            if rest.is_empty() {
                break;
            }
        }
        self.nodes += count as u64;
        cheapest
    }
}
