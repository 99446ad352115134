//! The caches that each thread has to itself, kept from one search to the next.

use std::io;

use bytemuck::Zeroable;

use super::exact_cache::{CacheSlot, ExactCache};
use crate::memory::HugeSlice;

/// Slots for the results of the fewest empties, and for static values. More would crowd the
/// processor's own cache.
const SMALL_SLOTS: usize = 1 << 13;
/// Slots for the results of more empties, which are worth a longer wait.
const LARGE_SLOTS: usize = 1 << 16;
/// Large slots for all threads together, which bounds the memory beyond the table's.
const TOTAL_LARGE_SLOTS: usize = 1 << 20;

pub struct Caches {
    threads: usize,
    solved: HugeSlice<CacheSlot>,
    evaluated: HugeSlice<u64>,
    epoch: u32,
}

impl Caches {
    pub fn new(threads: usize) -> io::Result<Self> {
        let large = (TOTAL_LARGE_SLOTS / threads).clamp(ExactCache::MIN_SLOTS, LARGE_SLOTS);
        let solved = HugeSlice::zeroed(threads * (SMALL_SLOTS + large))?;
        Ok(Self { threads, solved, evaluated: HugeSlice::zeroed(threads * SMALL_SLOTS)?, epoch: 1 })
    }

    /// Forgets what was solved. Static values can stay, since they change no search.
    pub fn clear(&mut self) {
        self.epoch = self.epoch % ExactCache::EPOCHS + 1;
        if self.epoch == 1 {
            self.solved.fill(CacheSlot::zeroed());
        }
    }

    pub(super) fn by_thread(&mut self) -> impl ExactSizeIterator<Item = ThreadCaches<'_>> {
        let (share, epoch) = (self.solved.len() / self.threads, self.epoch);
        let caches = self.solved.chunks_mut(share).zip(self.evaluated.chunks_mut(SMALL_SLOTS));
        caches.map(move |(solved, evaluated)| {
            let (small, large) = solved.split_at_mut(SMALL_SLOTS);
            ThreadCaches {
                exact: [small, large].map(|slots| ExactCache::new(slots, epoch)),
                evaluated,
            }
        })
    }
}

/// One thread's share of the [`Caches`].
pub(super) struct ThreadCaches<'a> {
    pub exact: [ExactCache<'a>; 2],
    pub evaluated: &'a mut [u64],
}
