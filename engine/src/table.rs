//! The transposition table that all threads share.
//!
//! Three things keep an exact result right. An entry holds the whole board, so a collision can
//! only evict. A sequence number exposes a half-written entry. And an entry answers only a search
//! that asks for no more [`Effort`] than went into it.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use bytemuck::{Pod, Zeroable};
use outflank_board::{Square, internal::Board};

use crate::memory::{HugeSlice, prefetch};
use crate::{Score, effort::Effort};

/// A 64-bit hash of a board. It must mix well, since the evaluation cache tells boards apart by it
/// alone.
#[inline(always)]
pub fn hash(board: Board) -> u64 {
    // Folding in the high half matters: in the low half, the last row's discs affect only the top
    // byte.
    let folded_product = |bits: u64, factor: u128| {
        let product = u128::from(bits) * factor;
        (product >> 64) as u64 ^ product as u64
    };
    let mover = folded_product(board.mover.bits(), 0x9e37_79b9_7f4a_7c15);
    folded_product(mover ^ board.opponent.bits(), 0xd1b5_4a32_d192_ed03)
}

/// The index of a hash in a table of `len` entries.
#[inline(always)]
pub fn index_of(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}

/// What a search learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TableEntry {
    lower: i16,
    upper: i16,
    effort: Effort,
    /// The hash move's square index, or 255 for none.
    best: u8,
    /// The depth that was searched, which gives the entry its priority against replacement.
    depth: u16,
}

impl TableEntry {
    /// The result of a search that returned `score` for the window from `alpha` to `beta`.
    #[inline(always)]
    pub fn new(effort: Effort, score: Score, (alpha, beta): (Score, Score), best: Square) -> Self {
        let limit = Score::from_discs(64);
        Self {
            lower: if score > alpha { score } else { -limit }.0 as i16,
            upper: if score < beta { score } else { limit }.0 as i16,
            effort,
            // When all moves fail low, nothing says which is best.
            best: if score > alpha { best.index() as u8 } else { u8::MAX },
            depth: 0,
        }
    }

    #[inline(always)]
    pub fn effort(self) -> Effort {
        self.effort
    }

    #[inline(always)]
    pub fn best(self) -> Option<Square> {
        Square::from_index(self.best.into())
    }

    #[inline(always)]
    pub fn bounds(self) -> (Score, Score) {
        (Score(self.lower.into()), Score(self.upper.into()))
    }

    /// The score to return at once, if this entry settles a search of that effort and window.
    #[inline(always)]
    pub fn cutoff(self, effort: Effort, (alpha, beta): (Score, Score)) -> Option<Score> {
        let (lower, upper) = self.bounds();
        if self.effort < effort {
            None
        } else if lower >= beta {
            Some(lower)
        } else {
            (upper <= alpha).then_some(upper)
        }
    }

    /// Combines this with an older entry for the same position.
    #[inline(always)]
    fn merged(mut self, old: Self) -> Self {
        if old.effort > self.effort {
            return old;
        }
        // Selective searches can contradict each other; then the newer one stands alone.
        if old.effort == self.effort && old.lower <= self.upper && self.lower <= old.upper {
            self.lower = self.lower.max(old.lower);
            self.upper = self.upper.min(old.upper);
        }
        if self.best().is_none() {
            self.best = old.best;
        }
        self
    }
}

#[derive(Zeroable)]
struct Slot {
    /// The counter of a seqlock: odd while a thread writes.
    sequence: AtomicU32,
    /// The generation of the search that wrote this, or 0 if none has.
    generation: AtomicU32,
    mover: AtomicU64,
    opponent: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn holds(&self, board: Board, first_generation: u32) -> bool {
        self.mover.load(Relaxed) == board.mover.bits()
            && self.opponent.load(Relaxed) == board.opponent.bits()
            && self.generation.load(Relaxed) >= first_generation
    }

    #[inline(always)]
    fn entry(&self) -> TableEntry {
        bytemuck::cast(self.entry.load(Relaxed))
    }
}

/// One cache line.
#[derive(Zeroable)]
#[repr(align(64))]
struct Bucket([Slot; 2]);

pub struct TranspositionTable {
    buckets: HugeSlice<Bucket>,
    /// A small search uses only the first buckets. They stay in the processor's cache, and the
    /// system need not find memory for the rest.
    in_use: usize,
    /// The number of the present search, which ages the entries.
    generation: u32,
    /// Entries of searches before this one count as absent, which makes clearing free.
    first_generation: u32,
    is_touched: bool,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let buckets = HugeSlice::zeroed((bytes / size_of::<Bucket>()).max(1))?;
        Ok(Self { buckets, in_use: 0, generation: 0, first_generation: 1, is_touched: false })
    }

    /// Ages the present entries, so that they are replaced first, and makes room for about so many
    /// new `entries`.
    pub fn begin_search(&mut self, entries: f64) {
        // Growing changes every board's index and so loses the old entries. It is therefore done
        // seldom, by factors of four.
        let wanted = 1usize << (entries.clamp(16_384.0, 1e9) as u32).ilog2().next_multiple_of(2);
        self.in_use = self.in_use.max(wanted).min(self.buckets.len());
        self.generation = self.generation.saturating_add(1);
    }

    /// Forgets everything, without touching the memory.
    pub fn clear(&mut self) {
        self.first_generation = self.generation.saturating_add(1);
        self.in_use = 0;
    }

    /// Pre-faults the memory by writing to every page once. No entry changes.
    pub fn touch(&mut self) {
        if std::mem::replace(&mut self.is_touched, true) {
            return;
        }
        for bucket in self.buckets.iter().step_by(4096 / size_of::<Bucket>()) {
            bucket.0[0].sequence.fetch_add(2, Relaxed);
        }
    }

    #[inline(always)]
    fn slots(&self, board: Board) -> &[Slot; 2] {
        &self.buckets[index_of(hash(board), self.in_use)].0
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.slots(board));
    }

    #[inline(always)]
    pub fn probe(&self, board: Board) -> Option<TableEntry> {
        for slot in self.slots(board) {
            let before = slot.sequence.load(Acquire);
            if slot.holds(board, self.first_generation) {
                let entry = slot.entry();
                fence(Acquire);
                return (before % 2 == 0 && slot.sequence.load(Relaxed) == before).then_some(entry);
            }
        }
        None
    }

    /// Stores an entry, unless another thread is writing in the same place.
    #[inline(always)]
    pub fn store(&self, board: Board, mut entry: TableEntry) {
        // The slot with the lower priority is replaced: the same board, then an empty slot, then an
        // entry of an earlier search, and last the shallower one.
        let priority = |slot: &Slot| match slot.generation.load(Relaxed) {
            _ if slot.holds(board, self.first_generation) => 0,
            generation if generation < self.first_generation => 1,
            generation => {
                2 + slot.entry().depth + if generation == self.generation { 64 } else { 0 }
            }
        };
        let slots = self.slots(board);
        let slot = &slots[usize::from(priority(&slots[1]) < priority(&slots[0]))];

        let sequence = slot.sequence.fetch_or(1, Acquire);
        if sequence % 2 == 1 {
            return;
        }
        fence(Release);
        entry.depth = entry.effort.depth(board.empties()) as u16;
        if slot.holds(board, self.first_generation) {
            entry = entry.merged(slot.entry());
        }
        slot.generation.store(self.generation, Relaxed);
        slot.mover.store(board.mover.bits(), Relaxed);
        slot.opponent.store(board.opponent.bits(), Relaxed);
        slot.entry.store(bytemuck::cast(entry), Relaxed);
        slot.sequence.store(sequence.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use outflank_board::Bitboard;

    use super::*;
    use crate::effort::Selectivity;

    const WIDE: (Score, Score) = (Score::from_discs(-64), Score::from_discs(64));

    fn board(id: i32) -> Board {
        let bits = |shift: i32| Bitboard::from_bits((id as u64) << shift);
        Board { mover: bits(0), opponent: bits(32) }
    }

    fn entry(effort: Effort, score: i32) -> TableEntry {
        TableEntry::new(effort, Score(score), WIDE, Square::from_index(0).unwrap())
    }

    #[test]
    fn an_inexact_entry_neither_answers_nor_narrows_an_exact_search() {
        let mut table = TranspositionTable::new(0).unwrap();
        table.begin_search(1.0);
        let window = (Score(0), Score(1));
        for effort in [Effort::midgame(40), Effort::solve(Selectivity::at_least(99))] {
            table.store(board(1), entry(effort, 128));
            let found = table.probe(board(1)).unwrap();
            assert_eq!(found.cutoff(effort, window), Some(Score(128)));
            assert_eq!(found.cutoff(Effort::EXACT, window), None);
        }
        let square = Square::from_index(0).unwrap();
        table.store(
            board(1),
            TableEntry::new(Effort::EXACT, Score(256), (Score(256), Score(257)), square),
        );
        assert_eq!(table.probe(board(1)).unwrap().bounds(), (WIDE.0, Score(256)));
        table.clear();
        assert_eq!(table.probe(board(1)), None);
    }

    #[test]
    fn threads_that_share_one_bucket_never_read_a_mixed_entry() {
        let mut table = TranspositionTable::new(0).unwrap();
        table.begin_search(1.0);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for turn in 0..200_000 {
                        let (written, read) = ((turn + thread) % 5, turn % 3);
                        table.store(board(written), entry(Effort::EXACT, written));
                        if let Some(found) = table.probe(board(read)) {
                            assert_eq!(found.bounds(), (Score(read), Score(read)));
                        }
                    }
                });
            }
        });
    }

    #[test]
    fn boards_that_differ_only_in_two_rows_have_different_hashes() {
        for rows in 0..64 {
            let board = |discs: u64| Board {
                mover: Bitboard::from_bits((discs & 0xff) << (rows / 8 * 8)),
                opponent: Bitboard::from_bits((discs >> 8 & 0x3f) << (rows % 8 * 8)),
            };
            let mut hashes = Vec::from_iter((0..1 << 14).map(|discs| hash(board(discs))));
            hashes.sort_unstable();
            assert!(hashes.is_sorted_by(|a, b| a < b), "rows {} and {}", rows / 8, rows % 8);
        }
    }
}
