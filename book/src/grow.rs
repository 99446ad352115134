//! Growing a book, at the price of one full search for each position.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use outflank_board::Position;
use outflank_engine::{Engine, Stop};

use crate::FEWEST_EMPTIES;
use crate::frontier::frontier;
use crate::graph::{Graph, best_moves, stored_level};
use crate::node::{Key, Node};
use crate::{Book, BookFile, DEFAULT_LEVEL, Error};

/// How many positions a line gains at once. Each search after the first finds much of its work in
/// the table.
const STRIDE: usize = 2;
/// How many levels lower a spent leaf's successor is looked for. That search only has to say which
/// move is next: if the move is any good, its position soon gets a full search of its own.
const SCOUT_DISCOUNT: u8 = 4;
/// A round extends a line for every so many positions. Small rounds follow changing values more
/// closely, but each takes a walk over the whole book.
const POSITIONS_PER_LINE: usize = 48;
const SAVE_INTERVAL: Duration = Duration::from_secs(60);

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
}

impl Default for Growth {
    fn default() -> Self {
        Self { positions: usize::MAX, level: DEFAULT_LEVEL, start: Position::START }
    }
}

impl BookFile {
    /// Extends the lines that good play reaches, with each engine on a thread of its own, until the
    /// book is large enough, has no line left to extend, or `stop` is signalled. It is saved then
    /// and about once a minute, and a later call goes on from there. `progress` hears its size.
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
            let mut shift = Shift::new(self.book(), growth, stop);
            while !shift.is_over() && shift.round(engines) {
                progress(shift.graph.nodes.len());
            }
            if shift.changed.is_empty() {
                break;
            }
            self.add(&shift.graph.part(&shift.changed))?;
        }
        Ok(())
    }
}

/// The work between two saves.
struct Shift<'a> {
    graph: Graph,
    changed: HashSet<Key>,
    growth: &'a Growth,
    stop: &'a Stop,
    started: Instant,
}

impl<'a> Shift<'a> {
    fn new(book: &Book, growth: &'a Growth, stop: &'a Stop) -> Self {
        let mut graph = Graph::default();
        graph.merge(book);
        Self { graph, changed: HashSet::new(), growth, stop, started: Instant::now() }
    }

    fn is_over(&self) -> bool {
        self.stop.is_stopped()
            || (!self.changed.is_empty() && self.started.elapsed() > SAVE_INTERVAL)
    }

    /// Replaces the spent leaves, then extends the cheapest lines. Returns whether it found any.
    fn round(&mut self, engines: &mut [Engine]) -> bool {
        let spent: Vec<_> = self.graph.spent().into_iter().map(|(key, _)| key).collect();
        let scouted = self.share(&spent, engines, |key, engine| vec![self.scout(key, engine)]);
        scouted.into_iter().for_each(|(key, node)| self.store(key, node));
        self.graph.back_up();

        let size = self.graph.nodes.len();
        let room = self.growth.positions.saturating_sub(size);
        // The last rounds shrink, so that what they turn up can still be followed.
        let count = (size / POSITIONS_PER_LINE).min(room / (4 * STRIDE)).max(engines.len());
        let mut lines = frontier(&self.graph, Key::of(self.growth.start));
        lines.truncate(count.min(room));
        for (key, node) in self.share(&lines, engines, |key, engine| self.extend(key, engine)) {
            if self.graph.nodes.len() < self.growth.positions {
                self.store(key, node);
            }
        }
        self.graph.nodes.len() > size
    }

    fn store(&mut self, key: Key, node: Node) {
        self.graph.nodes.insert(key, node);
        self.changed.insert(key);
    }

    /// Searches a new position, and those that its best moves lead to.
    fn extend(&self, first: Key, engine: &mut Engine) -> Vec<(Key, Node)> {
        let level = stored_level(self.growth.level);
        let is_new =
            |&key: &Key| !self.graph.contains(key) && key.position().empties() >= FEWEST_EMPTIES;
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(key) = next.filter(|key| line.len() < STRIDE && is_new(key)) {
            let leaf = best_moves(key, 1, engine, level, self.stop).next();
            line.push((key, Node::new(leaf, level)));
            next = leaf.and_then(|leaf| key.after(leaf.mv));
        }
        line
    }

    /// Finds a successor to a spent leaf.
    fn scout(&self, key: Key, engine: &mut Engine) -> (Key, Node) {
        let node = self.graph.nodes[&key];
        let level = stored_level(self.growth.level).saturating_sub(SCOUT_DISCOUNT).max(1);
        let mut leaf = self.graph.find_leaf(key, engine, level, self.stop);
        if let Some((leaf, spent)) = leaf.as_mut().zip(node.leaf) {
            // An earlier search, at least as deep, has put this move behind the spent one.
            leaf.value = leaf.value.min(spent.value);
        }
        (key, Node { leaf, ..node })
    }

    /// Shares jobs out among the engines while the shift lasts, and drops those cut short.
    fn share(
        &self,
        jobs: &[Key],
        engines: &mut [Engine],
        work: impl Fn(Key, &mut Engine) -> Vec<(Key, Node)> + Sync,
    ) -> Vec<(Key, Node)> {
        let jobs = Mutex::new(jobs.iter().copied());
        let next_job = || jobs.lock().ok()?.next();
        let worker = |engine: &mut Engine| {
            let mut done = Vec::new();
            while let Some(key) = next_job() {
                done.extend(work(key, engine).into_iter().filter(|_| !self.stop.is_stopped()));
                if self.stop.is_stopped() || self.started.elapsed() > SAVE_INTERVAL {
                    break;
                }
            }
            done
        };
        thread::scope(|scope| {
            let threads: Vec<_> = engines.iter_mut().map(|it| scope.spawn(|| worker(it))).collect();
            threads.into_iter().flat_map(|it| it.join().expect("no search panics")).collect()
        })
    }
}
