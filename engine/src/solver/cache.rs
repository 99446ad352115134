//! A thread's own cache of exact results near the end: small, direct-mapped and without locks.

use bytemuck::Zeroable;
use outflank_board::internal::Board;

use crate::memory::prefetch;

/// It holds the whole board, so a collision can only evict.
#[derive(Clone, Copy, Zeroable)]
pub struct CacheSlot {
    discs: [u64; 2],
    epoch: u32,
    lower: i16,
    upper: i16,
}

pub struct Cache<'a> {
    slots: &'a mut [CacheSlot],
    /// Leaves as many bits of a hash as select a slot.
    shift: u32,
    /// Slots of another epoch count as empty. It is never 0.
    epoch: u32,
}

impl<'a> Cache<'a> {
    pub fn new(slots: &'a mut [CacheSlot], epoch: u32) -> Self {
        Self { shift: 64 - slots.len().ilog2(), slots, epoch }
    }

    #[inline(always)]
    fn place(&self, board: Board) -> usize {
        let mixed = board
            .mover
            .bits()
            .rotate_left(32)
            .wrapping_add(board.opponent.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.slots.as_ptr().wrapping_add(self.place(board)));
    }

    /// A bound that says on which side of `pivot` the score lies.
    #[inline(always)]
    pub fn cutoff(&self, board: Board, pivot: i32) -> Option<i32> {
        let slot = &self.slots[self.place(board)];
        let difference =
            (slot.discs[0] ^ board.mover.bits()) | (slot.discs[1] ^ board.opponent.bits());
        if difference != 0 || slot.epoch != self.epoch {
            return None;
        }
        let (lower, upper) = (i32::from(slot.lower), i32::from(slot.upper));
        if lower > pivot { Some(lower) } else { (upper < pivot).then_some(upper) }
    }

    /// Keeps the result of a search.
    #[inline(always)]
    pub fn store(&mut self, board: Board, score: i32, pivot: i32) {
        let (lower, upper) = if score > pivot { (score as i16, 64) } else { (-64, score as i16) };
        let discs = [board.mover.bits(), board.opponent.bits()];
        self.slots[self.place(board)] = CacheSlot { discs, epoch: self.epoch, lower, upper };
    }
}
