//! A thread's own transposition table for the last empties: small, direct-mapped and without locks.
//!
//! A slot identifies its board exactly, in 16 bytes. It holds the opponent's discs whole, and given
//! those, the hash is a one-to-one function of the mover's. The top bits of the hash are the slot's
//! index, so they need not be stored, and that leaves room for the epoch and the result.

use std::hint::black_box;

use bytemuck::Zeroable;
use outflank_board::{Bitboard, internal::Board};

use crate::memory::prefetch;

const RESULT_BITS: u32 = 8;
const EPOCH_BITS: u32 = 4;

#[derive(Clone, Copy, Zeroable)]
#[repr(align(16))]
pub struct CacheSlot {
    opponent: u64,
    /// The low bits of the hash, the epoch, and a bound: an even score, plus 1 for a lower bound.
    packed: u64,
}

pub struct BoundCache<'a> {
    slots: &'a mut [CacheSlot],
    /// A hash shifted right by this is an index into `slots`.
    shift: u32,
    /// The generation of the entries. Slots of another epoch count as empty, so clearing is free.
    epoch: u64,
}

impl<'a> BoundCache<'a> {
    /// With fewer slots, the index would not cover all the hash bits that a slot leaves out.
    const MIN_SLOTS: usize = 1 << (RESULT_BITS + EPOCH_BITS);
    /// Epochs are numbered from 1 to this. The slots must be zeroed before one is used again.
    pub const EPOCHS: u32 = (1 << EPOCH_BITS) - 1;

    pub fn new(slots: &'a mut [CacheSlot], epoch: u32) -> Self {
        assert!(slots.len() >= Self::MIN_SLOTS && (1..=Self::EPOCHS).contains(&epoch));
        Self { shift: 64 - slots.len().ilog2(), slots, epoch: u64::from(epoch) << RESULT_BITS }
    }

    /// A board's index, and its tag: what `packed` holds for it besides a result.
    #[inline(always)]
    fn locate(&self, board: Board) -> (usize, u64) {
        // Multiplying by an odd number is one-to-one modulo 2^64, so no two movers collide.
        let mover = board.mover.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mover.wrapping_add(
            board.opponent.bits().rotate_left(32).wrapping_mul(0xd1b5_4a32_d192_ed03),
        );
        ((hash >> self.shift) as usize, hash << (RESULT_BITS + EPOCH_BITS) | self.epoch)
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.slots.as_ptr().wrapping_add(self.locate(board).0));
    }

    /// Prefetches for several boards, whose indices are computed together in vector lanes.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only AVX-512 needs it"))]
    pub fn prefetch_each<const N: usize>(&self, movers: [Bitboard; N], opponents: [Bitboard; N]) {
        let mut places = [0; N];
        for (lane, place) in places.iter_mut().enumerate() {
            *place = self.locate(Board { mover: movers[lane], opponent: opponents[lane] }).0;
        }
        // Reading the lanes back from memory is faster than extracting them from vectors.
        for &place in black_box(&places) {
            prefetch(self.slots.as_ptr().wrapping_add(place));
        }
    }

    /// The cached bound, if it proves on which side of `pivot` the score lies.
    #[inline(always)]
    pub fn cutoff(&self, board: Board, pivot: i32) -> Option<i32> {
        let (place, tag) = self.locate(board);
        let CacheSlot { opponent, packed } = self.slots[place];
        let (bound, is_lower) = (i32::from(packed as i8) & !1, packed & 1);
        // Only a lower bound above the pivot, or an upper bound below it, settles the search.
        let is_useless = u64::from(bound > pivot) ^ is_lower;
        let difference = (opponent ^ board.opponent.bits()) | (packed ^ tag) >> RESULT_BITS;
        (difference | is_useless == 0).then_some(bound)
    }

    /// Stores the fail-soft `score` of a null-window solve at `pivot`.
    #[inline(always)]
    pub fn store(&mut self, board: Board, score: i32, pivot: i32) {
        let (place, tag) = self.locate(board);
        let packed = tag | u64::from(score as u8) | u64::from(score > pivot);
        self.slots[place] = CacheSlot { opponent: board.opponent.bits(), packed };
    }
}
