//! Threads share a search by "young brothers wait": once a node's likeliest moves have failed to
//! refute, the rest probably all need searching, and the thread offers them to others.
//!
//! Each thread keeps its own offers and its own node count, so no lock or counter is common to
//! all. An idle thread takes a move from the offer nearest to the root.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{hint, iter, thread, time::Duration};

use outflank_board::Square;

use super::{Aborted, Child, Node, Worker, effort::Effort};
use crate::solver::tiers::SHARED_FROM;
use crate::{Score, eval::kernels::NetworkKernel};

/// Shallower searches take less time than handing them over.
const SHARE_FROM_DEPTH: u32 = 6;

pub fn is_worth_sharing(effort: Effort, empties: u32) -> bool {
    effort.depth(empties) >= if effort.is_solve() { SHARED_FROM } else { SHARE_FROM_DEPTH }
}

/// What is asked of each move at a node: does it score more than `alpha`?
#[derive(Clone, Copy)]
pub struct Test {
    pub effort: Effort,
    pub alpha: Score,
}

/// The best move so far, with its score.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    pub square: Square,
}

/// A node whose remaining moves any thread may search.
pub struct SplitPoint {
    parent: Option<Arc<SplitPoint>>,
    node: Node,
    test: Test,
    children: Vec<Child>,
    next_child: AtomicUsize,
    best: Mutex<Best>,
    is_refuted: AtomicBool,
    /// Threads other than the owner that are searching a move.
    helpers: AtomicU32,
}

impl SplitPoint {
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether a move has passed the test here or at a shared node above.
    pub fn is_needless(&self) -> bool {
        self.lineage().any(|split| split.is_refuted.load(Relaxed))
    }

    fn has_work(&self) -> bool {
        self.next_child.load(Relaxed) < self.children.len() && !self.is_needless()
    }

    fn height(&self) -> u32 {
        self.test.effort.depth(self.node.board.empties())
    }
}

/// What one thread shows the others, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Desk {
    /// Outermost first.
    offers: Mutex<Vec<Arc<SplitPoint>>>,
    /// About the height of the best offer, or 0 if there is none: a look that takes no lock.
    best_height: AtomicU32,
    nodes: AtomicU64,
}

pub struct Team {
    desks: Vec<Desk>,
    has_helpers: AtomicBool,
    is_halted: AtomicBool,
}

/// Sends the helpers home when dropped, even by a panic.
pub struct Dismissal<'a>(&'a Team);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.halt();
        self.0.has_helpers.store(false, Relaxed);
    }
}

impl Team {
    pub fn new(threads: usize) -> Self {
        let desks = iter::repeat_with(Desk::default).take(threads).collect();
        Self { desks, has_helpers: false.into(), is_halted: false.into() }
    }

    pub fn assemble(&self) -> Dismissal<'_> {
        self.has_helpers.store(true, Relaxed);
        Dismissal(self)
    }

    /// Aborts all work.
    pub fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    /// Allows work again. Only the leader may call this, and only at the root.
    pub fn resume(&self) {
        self.is_halted.store(false, Relaxed);
    }

    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.is_halted.load(Relaxed)
    }

    pub fn report_nodes(&self, thread: usize, nodes: u64) {
        self.desks[thread].nodes.store(nodes, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.desks.iter().map(|desk| desk.nodes.load(Relaxed)).sum()
    }

    /// Joins an offer, which must lie under `within` if that is given.
    fn join(&self, thread: usize, within: Option<&SplitPoint>) -> Option<Arc<SplitPoint>> {
        // Starting from different desks spreads the threads over equal offers.
        let others = || self.desks[thread + 1..].iter().chain(&self.desks[..thread]);
        let join = |desk: &Desk| {
            let offers = lock(&desk.offers);
            let mut open = offers.iter().filter(|offer| offer.has_work()).peekable();
            desk.best_height.store(open.peek().map_or(0, |offer| offer.height()), Relaxed);
            let is_within = |offer: &SplitPoint| {
                within.is_none_or(|within| offer.lineage().any(|split| std::ptr::eq(split, within)))
            };
            let offer = open.find(|offer| is_within(offer))?;
            offer.helpers.fetch_add(1, Relaxed);
            Some(Arc::clone(offer))
        };
        let inviting = || others().filter(|desk| desk.best_height.load(Relaxed) > 0);
        let highest = inviting().max_by_key(|desk| desk.best_height.load(Relaxed))?;
        join(highest).or_else(|| inviting().find_map(join))
    }
}

/// No code that can panic runs under these locks.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: NetworkKernel> Worker<'_, K> {
    /// Tests `children` in order until one passes, and returns the best of them and `best`.
    /// The first `alone` are searched before the rest are offered to other threads.
    #[inline(always)]
    pub fn test_moves(
        &mut self,
        node: &Node,
        children: &[Child],
        test: Test,
        mut best: Best,
        alone: usize,
    ) -> Result<Best, Aborted> {
        let may_share = self.context.team.has_helpers.load(Relaxed)
            && is_worth_sharing(test.effort, node.board.empties());
        for (index, child) in children.iter().enumerate() {
            if may_share && index >= alone && index + 1 < children.len() {
                return self.share(node, &children[index..], test, best);
            }
            let score = self.test_move(node, child, test)?;
            if score > best.score {
                best = Best { score, square: child.square };
                if score > test.alpha {
                    break;
                }
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn test_move(&mut self, node: &Node, child: &Child, test: Test) -> Result<Score, Aborted> {
        if test.effort.is_solve() {
            self.test_to_end(node, child, test)
        } else {
            self.test_to_depth(node, child, test)
        }
    }

    #[inline(never)]
    fn share(
        &mut self,
        node: &Node,
        children: &[Child],
        test: Test,
        best: Best,
    ) -> Result<Best, Aborted> {
        let split = Arc::new(SplitPoint {
            parent: self.split.clone(),
            node: *node,
            test,
            children: children.to_vec(),
            // The first is kept for this thread.
            next_child: 1.into(),
            best: best.into(),
            is_refuted: false.into(),
            helpers: 0.into(),
        });
        let desk = &self.context.team.desks[self.id];
        lock(&desk.offers).push(Arc::clone(&split));
        desk.best_height.fetch_max(split.height(), Relaxed);
        let mut index = 0;
        while self.work_on(&split, index) {
            index = split.next_child.fetch_add(1, Relaxed);
        }
        // Helpers join under the lock, so none can come after this.
        lock(&desk.offers).pop();
        // Work outside this node could keep the thread long after the node is settled.
        self.help_while(Some(&split), || split.helpers.load(Acquire) > 0);
        // If a move was abandoned for any reason but a refutation here, that reason still holds.
        self.poll()?;
        Ok(*lock(&split.best))
    }

    /// Tests one move of a shared node. Returns whether it was there and could be finished.
    fn work_on(&mut self, split: &Arc<SplitPoint>, index: usize) -> bool {
        let Some(child) = split.children.get(index) else { return false };
        let outer = self.split.replace(Arc::clone(split));
        let result = self.kernel.run(
            #[inline(always)]
            || self.poll().and_then(|()| self.test_move(&split.node, child, split.test)),
        );
        self.split = outer;
        let Ok(score) = result else { return false };
        let mut best = lock(&split.best);
        if score > best.score {
            *best = Best { score, square: child.square };
        }
        if score > split.test.alpha {
            split.is_refuted.store(true, Relaxed);
        }
        true
    }

    /// A helper thread's whole life.
    pub(super) fn serve(&mut self) {
        let team = &self.context.team;
        self.help_while(None, || team.has_helpers.load(Relaxed));
    }

    fn help_while(&mut self, within: Option<&SplitPoint>, go_on: impl Fn() -> bool) {
        let team = &self.context.team;
        let mut idle_rounds = 0u32;
        while go_on() {
            if let Some(split) = team.join(self.id, within) {
                self.work_on(&split, split.next_child.fetch_add(1, Relaxed));
                team.report_nodes(self.id, self.nodes);
                split.helpers.fetch_sub(1, Release);
                idle_rounds = 0;
                continue;
            }
            // Work usually turns up within microseconds, unless its owner is waiting for a core.
            match idle_rounds {
                0..64 => hint::spin_loop(),
                64..1024 => thread::yield_now(),
                _ => thread::sleep(Duration::from_micros(100)),
            }
            idle_rounds = idle_rounds.saturating_add(1);
            self.check_limits();
        }
    }
}
