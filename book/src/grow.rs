//! Growing a book, at the price of one full search for each position.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Instant;
use std::{panic, thread};

use outflank_board::Position;
use outflank_engine::{Engine, Stop};

use crate::file::SAVE_INTERVAL;
use crate::frontier::{Frontier, is_wanted};
use crate::graph::Graph;
use crate::node::{Key, Node};
use crate::search::{Searcher, stored_level};
use crate::{Book, BookFile, DEFAULT_LEVEL, Error};

/// How many positions a line gains at once. Each search after the first finds much of its work in
/// the transposition table.
const STRIDE: usize = 2;
/// Small rounds follow changing values more closely, but each takes a walk over the book. So a
/// round extends a line for every so many steps of its walk, and for every so many positions.
const STEPS_PER_LINE: usize = 96;
const POSITIONS_PER_LINE: usize = 8192;

/// How [`BookFile::grow`] extends a book.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// Stop when the book has this many positions. The default is no limit.
    pub positions: usize,
    /// The level of each new position's search.
    pub level: u32,
    /// Where the lines begin.
    pub start: Position,
    /// Whether to follow the best lines to the endgame before any others, so that the value of
    /// `start` becomes surer.
    pub is_narrow: bool,
}

impl Default for Growth {
    fn default() -> Self {
        Self {
            positions: usize::MAX,
            level: DEFAULT_LEVEL,
            start: Position::START,
            is_narrow: false,
        }
    }
}

impl BookFile {
    /// Extends the lines that good play reaches, with each engine on a thread of its own, until the
    /// book is large enough, has no line left to extend, or `stop` is signalled. It is saved then
    /// and about once a minute, and a later call goes on from there. `progress` is called with its size.
    pub fn grow(
        &mut self,
        growth: &Growth,
        engines: &mut [Engine],
        stop: &Stop,
        mut progress: impl FnMut(usize),
    ) -> Result<(), Error> {
        // A file that cannot be written should fail before the work, not after.
        self.add(&Book::default())?;
        while !stop.is_stopped() {
            let mut batch = Batch::new(self.book(), growth, stop);
            while !batch.is_over() && batch.round(engines) {
                progress(batch.graph.nodes.len());
            }
            if batch.changed.is_empty() {
                break;
            }
            self.add(&batch.graph.part(batch.changed.iter().copied()))?;
        }
        Ok(())
    }
}

/// The work between two saves.
struct Batch<'a> {
    graph: Graph,
    changed: HashSet<Key>,
    /// The positions that were stored since values were last backed up.
    fresh: Vec<Key>,
    growth: &'a Growth,
    stop: &'a Stop,
    started: Instant,
}

impl<'a> Batch<'a> {
    fn new(book: &Book, growth: &'a Growth, stop: &'a Stop) -> Self {
        let (changed, fresh) = Default::default();
        Self { graph: book.into(), changed, fresh, growth, stop, started: Instant::now() }
    }

    fn is_over(&self) -> bool {
        self.stop.is_stopped()
            || (!self.changed.is_empty() && self.started.elapsed() > SAVE_INTERVAL)
    }

    /// Replaces the spent leaves, then extends the cheapest lines. Returns whether it found any.
    fn round(&mut self, engines: &mut [Engine]) -> bool {
        let level = stored_level(self.growth.level);
        let spent: Vec<_> = self.graph.spent().into_iter().map(|(key, _)| key).collect();
        let scouted = self.share(&spent, engines, |key, it| vec![(key, it.scout(key, level))]);
        scouted.into_iter().for_each(|(key, node)| self.store(key, node));
        self.graph.back_up_from(self.fresh.drain(..));

        let lines = self.cheapest_lines(engines.len());
        for (key, node) in self.share(&lines, engines, |key, searcher| self.extend(key, searcher)) {
            if self.graph.nodes.len() < self.growth.positions {
                self.store(key, node);
            }
        }
        !self.fresh.is_empty()
    }

    fn cheapest_lines(&self, threads: usize) -> Vec<Key> {
        let size = self.graph.nodes.len();
        let room = self.growth.positions.saturating_sub(size);
        let mut frontier = Frontier::new(&self.graph, self.growth.start, self.growth.is_narrow);
        // The last rounds shrink, so that what they turn up can still be followed.
        let wanted = |steps: usize| {
            let count = (steps / STEPS_PER_LINE).max(size / POSITIONS_PER_LINE);
            count.min(room / (4 * STRIDE)).max(threads).min(room)
        };
        let mut lines = Vec::new();
        while lines.len() < wanted(frontier.visited())
            && let Some(key) = frontier.next()
        {
            lines.push(key);
        }
        lines
    }

    fn store(&mut self, key: Key, node: Node) {
        self.graph.nodes.insert(key, node);
        self.changed.insert(key);
        self.fresh.push(key);
    }

    /// Searches a position, and if it is new, those that its best moves lead to.
    fn extend(&self, first: Key, searcher: &mut Searcher<'_>) -> Vec<(Key, Node)> {
        let stride = if self.graph.contains(first) { 1 } else { STRIDE };
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(key) = next.filter(|&key| line.len() < stride && is_wanted(&self.graph, key))
        {
            let node = searcher.search_fully(key, stored_level(self.growth.level), false);
            line.push((key, node));
            // Where the position has links, its leaf need not be a good move.
            let has_links = key.children().any(|(_, child)| self.graph.contains(child));
            next = node.leaf.filter(|_| !has_links).and_then(|leaf| key.after(leaf.mv));
        }
        line
    }

    /// Shares jobs out among the engines until it is time to save, and drops those cut short.
    fn share(
        &self,
        jobs: &[Key],
        engines: &mut [Engine],
        work: impl Fn(Key, &mut Searcher<'_>) -> Vec<(Key, Node)> + Sync,
    ) -> Vec<(Key, Node)> {
        let jobs = Mutex::new(jobs.iter().copied());
        let next_job = || jobs.lock().ok()?.next();
        let worker = |engine: &mut Engine| {
            let mut searcher = Searcher { graph: &self.graph, engine, stop: self.stop };
            let mut done = Vec::new();
            while let Some(key) = next_job() {
                let results = work(key, &mut searcher);
                done.extend(results.into_iter().filter(|_| !self.stop.is_stopped()));
                if self.stop.is_stopped() || self.started.elapsed() > SAVE_INTERVAL {
                    break;
                }
            }
            done
        };
        thread::scope(|scope| {
            let threads: Vec<_> = engines.iter_mut().map(|it| scope.spawn(|| worker(it))).collect();
            let results = threads.into_iter().map(|thread| thread.join());
            results.flat_map(|it| it.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
        })
    }
}
