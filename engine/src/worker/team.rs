//! What the threads of one search share: their split points, node counts and abort flags.
//!
//! Each worker keeps its own list of split points and its own node count, so no lock is common to
//! all, and no counter but that of the idle workers.

use std::iter;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::node::{Best, Child, Node, NullWindow};

/// A node whose remaining moves any worker may search. The worker that made it is its owner.
pub struct SplitPoint {
    /// The split point under which the owner was working.
    parent: Option<Arc<SplitPoint>>,
    pub node: Node,
    pub test: NullWindow,
    children: Vec<Child>,
    next_child: AtomicUsize,
    best: Mutex<Best>,
    has_failed_high: AtomicBool,
    /// Workers other than the owner that are searching a move.
    helpers: AtomicU32,
}

impl SplitPoint {
    /// The first of the `children` is kept for the owner, and never handed out.
    pub fn new(
        parent: Option<Arc<Self>>,
        node: &Node,
        children: &[Child],
        test: NullWindow,
        best: Best,
    ) -> Self {
        Self {
            parent,
            node: *node,
            test,
            children: children.to_vec(),
            next_child: 1.into(),
            best: best.into(),
            has_failed_high: false.into(),
            helpers: 0.into(),
        }
    }

    /// Hands out the next move that nobody has searched.
    pub fn take_child(&self) -> Option<&Child> {
        self.children.get(self.next_child.fetch_add(1, Relaxed))
    }

    /// Records the result of one move. A fail high cuts off the other workers here.
    pub fn record(&self, result: Best) {
        let mut best = lock(&self.best);
        if result.score > best.score {
            *best = result;
        }
        if result.score > self.test.alpha {
            self.has_failed_high.store(true, Relaxed);
        }
    }

    pub fn best(&self) -> Best {
        *lock(&self.best)
    }

    pub fn has_helpers(&self) -> bool {
        self.helpers.load(Acquire) > 0
    }

    /// Whether a move has failed high here or at a split point above.
    pub fn is_cut_off(&self) -> bool {
        self.ancestors().any(|split| split.has_failed_high.load(Relaxed))
    }

    /// This split point and those above it.
    fn ancestors(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn has_work(&self) -> bool {
        self.next_child.load(Relaxed) < self.children.len() && !self.is_cut_off()
    }

    fn depth(&self) -> u32 {
        self.test.effort.depth(self.node.board.empties())
    }
}

/// The part of one worker's state that the others read. The alignment prevents false sharing.
#[derive(Default)]
#[repr(align(128))]
struct Member {
    /// The split points that this worker owns, the outermost first.
    splits: Mutex<Vec<Arc<SplitPoint>>>,
    /// About the depth of the deepest of them that has work, or 0. Idle workers read this without
    /// taking the lock.
    open_depth: AtomicU32,
    nodes: AtomicU64,
}

/// The number of idle workers. It changes often, so it is aligned away from the flags that every
/// node reads.
#[derive(Default)]
#[repr(align(128))]
struct IdleCount(AtomicU32);

/// Counts a worker as idle until it is dropped.
pub struct Idle<'a>(&'a IdleCount);

impl Drop for Idle<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Relaxed);
    }
}

/// The workers of one search. Worker 0, the leader, searches the root; the others are helpers.
pub struct Team {
    members: Vec<Member>,
    idle: IdleCount,
    allows_splits: AtomicBool,
    /// Whether the limits on time and nodes still apply. A stop always does.
    is_limited: AtomicBool,
    is_halted: AtomicBool,
    has_panicked: AtomicBool,
}

/// Keeps the helpers looking for work. Dropping it, also in a panic, makes their threads end.
pub struct HelpersGuard<'a>(&'a Team);

impl Drop for HelpersGuard<'_> {
    fn drop(&mut self) {
        self.0.halt();
        self.0.allows_splits.store(false, Relaxed);
    }
}

/// A helper's place at a split point, whose owner waits until this is dropped.
pub struct Joined<'a> {
    team: &'a Team,
    pub split: Arc<SplitPoint>,
}

impl Drop for Joined<'_> {
    fn drop(&mut self) {
        // The owner must learn of a panic before it goes on, or it would take the unfinished move
        // for one that failed low.
        if std::thread::panicking() {
            self.team.has_panicked.store(true, Relaxed);
            self.team.halt();
        }
        self.split.helpers.fetch_sub(1, Release);
    }
}

impl Team {
    pub fn new(threads: usize) -> Self {
        Self {
            members: iter::repeat_with(Member::default).take(threads).collect(),
            idle: IdleCount::default(),
            allows_splits: false.into(),
            is_limited: true.into(),
            is_halted: false.into(),
            has_panicked: false.into(),
        }
    }

    /// Allows split points, for as long as the guard lives.
    pub fn admit_helpers(&self) -> HelpersGuard<'_> {
        self.allows_splits.store(true, Relaxed);
        HelpersGuard(self)
    }

    #[inline(always)]
    pub fn allows_splits(&self) -> bool {
        self.allows_splits.load(Relaxed)
    }

    /// Counts the caller as idle while the guard lives, which makes busy workers split their nodes.
    pub fn ask_for_work(&self) -> Idle<'_> {
        self.idle.0.fetch_add(1, Relaxed);
        Idle(&self.idle)
    }

    #[inline(always)]
    pub fn has_idle_worker(&self) -> bool {
        self.idle.0.load(Relaxed) > 0
    }

    /// Makes every worker abort its search.
    pub fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.is_halted.load(Relaxed)
    }

    /// Allows work again, free of the limits on time and nodes, unless a worker has panicked. Only
    /// the leader may call this, and only at the root, where no other worker is searching.
    pub fn lift_limits(&self) {
        self.is_limited.store(false, Relaxed);
        self.is_halted.store(self.has_panicked.load(Relaxed), Relaxed);
    }

    pub fn is_limited(&self) -> bool {
        self.is_limited.load(Relaxed)
    }

    pub fn report_nodes(&self, worker: usize, nodes: u64) {
        self.members[worker].nodes.store(nodes, Relaxed);
    }

    /// The nodes that all workers have reported.
    pub fn nodes(&self) -> u64 {
        self.members.iter().map(|member| member.nodes.load(Relaxed)).sum()
    }

    /// Lets other workers join a split point of `owner`.
    pub fn open(&self, owner: usize, split: &Arc<SplitPoint>) {
        let member = &self.members[owner];
        lock(&member.splits).push(Arc::clone(split));
        member.open_depth.fetch_max(split.depth(), Relaxed);
    }

    /// Withdraws the innermost split point of `owner`. Helpers join under the same lock, so none
    /// can arrive after this.
    pub fn close(&self, owner: usize) {
        lock(&self.members[owner].splits).pop();
    }

    /// Joins another worker's split point, as near the root as possible. If `within` is given, the
    /// split point must lie below that one.
    pub fn join(&self, worker: usize, within: Option<&SplitPoint>) -> Option<Joined<'_>> {
        let is_within = |split: &SplitPoint| {
            within.is_none_or(|within| split.ancestors().any(|above| std::ptr::eq(above, within)))
        };
        let join = |owner: &Member| {
            let splits = lock(&owner.splits);
            let mut open = splits.iter().filter(|split| split.has_work()).peekable();
            owner.open_depth.store(open.peek().map_or(0, |split| split.depth()), Relaxed);
            let split = open.find(|split| is_within(split))?;
            split.helpers.fetch_add(1, Relaxed);
            Some(Joined { team: self, split: Arc::clone(split) })
        };
        // Each worker starts from its own place in the list, so ties spread the workers out.
        let others = || self.members[worker + 1..].iter().chain(&self.members[..worker]);
        let owners = || others().filter(|member| member.open_depth.load(Relaxed) > 0);
        let deepest = owners().max_by_key(|member| member.open_depth.load(Relaxed))?;
        join(deepest).or_else(|| owners().find_map(join))
    }
}

/// Locks a mutex and ignores poisoning: no code that can panic runs under these locks.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
