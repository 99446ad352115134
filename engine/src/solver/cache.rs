//! A thread's own cache of exact results near the end: small, direct-mapped and without locks.

use bytemuck::Zeroable;
use outflank_board::{Square, internal::Board};

use crate::memory::prefetch;
use crate::table::{hash, place};

/// It holds the whole board, so a collision can only evict.
#[derive(Clone, Copy, Zeroable)]
pub struct CacheSlot {
    discs: [u64; 2],
    epoch: u32,
    known: Known,
}

/// What is proven about a position.
#[derive(Clone, Copy, Zeroable)]
pub struct Known {
    lower: i8,
    upper: i8,
    /// The index of the move that proved the lower bound, or more for none.
    best: u8,
}

impl Known {
    const NOTHING: Self = Self { lower: -64, upper: 64, best: u8::MAX };

    /// A bound that says on which side of `pivot` the score lies.
    #[inline(always)]
    pub fn cutoff(self, pivot: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        if lower > pivot { Some(lower) } else { (upper < pivot).then_some(upper) }
    }

    #[inline(always)]
    pub fn best(self) -> Option<Square> {
        Square::from_index(self.best.into())
    }

    /// Adds the result of a search.
    #[inline(always)]
    pub fn with(self, score: i32, pivot: i32, best: Square) -> Self {
        if score > pivot {
            Self { lower: score as i8, best: best.index() as u8, ..self }
        } else {
            Self { upper: score as i8, ..self }
        }
    }
}

pub struct Cache<'a> {
    slots: &'a mut [CacheSlot],
    /// Slots of another epoch count as empty. It is never 0.
    epoch: u32,
}

impl<'a> Cache<'a> {
    pub fn new(slots: &'a mut [CacheSlot], epoch: u32) -> Self {
        Self { slots, epoch }
    }

    #[inline(always)]
    pub fn place(&self, board: Board) -> usize {
        place(hash(board), self.slots.len())
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(&self.slots[self.place(board)]);
    }

    #[inline(always)]
    pub fn get(&self, place: usize, board: Board) -> Known {
        let slot = &self.slots[place];
        let difference = (slot.discs[0] ^ board.mover.bits())
            | (slot.discs[1] ^ board.opponent.bits())
            | u64::from(slot.epoch ^ self.epoch);
        if difference == 0 { slot.known } else { Known::NOTHING }
    }

    #[inline(always)]
    pub fn set(&mut self, place: usize, board: Board, known: Known) {
        self.slots[place] = CacheSlot {
            discs: [board.mover.bits(), board.opponent.bits()],
            epoch: self.epoch,
            known,
        };
    }

    pub fn best(&self, board: Board) -> Option<Square> {
        self.get(self.place(board), board).best()
    }
}
