//! The caches that each thread has to itself, kept from one search to the next.

use std::io;

use bytemuck::Zeroable;

use super::history::HistoryWeights;
use crate::bound_cache::{BoundCache, CacheSlot};
use crate::memory::HugeSlice;

/// A thread's slots for solved boards with fewer than `LARGE_CACHE_FROM` empties.
const SMALL_SLOTS: usize = 1 << 13;
/// A thread's slots for the middle tier's other solved boards. Larger caches save nodes but lose
/// time, since they no longer fit in the core's L2 cache beside the network's rows.
const LARGE_SLOTS: usize = 1 << 14;
/// A thread's slots for static values. Each iteration evaluates much of what the last one did.
const EVALUATED_SLOTS: usize = 1 << 15;

pub struct Caches {
    solved: HugeSlice<CacheSlot>,
    evaluated: HugeSlice<u64>,
    histories: Vec<HistoryWeights>,
    epoch: u32,
}

impl Caches {
    pub fn new(threads: usize) -> io::Result<Self> {
        let solved = HugeSlice::zeroed(threads * (SMALL_SLOTS + LARGE_SLOTS))?;
        let evaluated = HugeSlice::zeroed(threads * EVALUATED_SLOTS)?;
        Ok(Self { solved, evaluated, histories: vec![[0; _]; threads], epoch: 1 })
    }

    /// Forgets what was solved, and the history of moves. Static values and outlooks can stay,
    /// since recomputing them would give the same.
    pub fn clear(&mut self) {
        self.histories.as_flattened_mut().fill(0);
        self.epoch = self.epoch % BoundCache::EPOCHS + 1;
        if self.epoch == 1 {
            self.solved.fill(CacheSlot::zeroed());
        }
    }

    pub fn by_thread(&mut self) -> impl ExactSizeIterator<Item = ThreadCaches<'_>> {
        let (share, epoch) = (SMALL_SLOTS + LARGE_SLOTS, self.epoch);
        let caches = self.solved.chunks_mut(share).zip(self.evaluated.chunks_mut(EVALUATED_SLOTS));
        caches.zip(&mut self.histories).map(move |((solved, evaluated), history)| {
            let (small, large) = solved.split_at_mut(SMALL_SLOTS);
            ThreadCaches {
                bounds: [small, large].map(|slots| BoundCache::new(slots, epoch)),
                evaluated,
                history,
            }
        })
    }
}

/// One thread's share of the [`Caches`].
pub struct ThreadCaches<'a> {
    pub bounds: [BoundCache<'a>; 2],
    pub evaluated: &'a mut [u64],
    pub history: &'a mut HistoryWeights,
}
