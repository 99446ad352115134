//! The parallel search, by "young brothers wait" (YBWC): once a node's likeliest moves have failed
//! to cut off, the rest probably all need searching, and the node becomes a split point. A node
//! that is expected to fail low, or a null-window node of the midgame, may be split at once.

use std::{hint, sync::Arc, thread, time::Duration};

use crate::worker::simulation::{IDLE_TICKS, SPLIT_TICKS};
use crate::worker::{Aborted, Best, Child, Node, NullWindow, SplitPoint, Worker};
use crate::{
    Score,
    effort::Effort,
    kernel::SearchKernel,
    tiers::{EAGER_SPLIT_FROM, SPLIT_FROM, THREADS_FROM},
};

/// A shallower midgame search takes less time than handing it to another thread.
const SPLIT_FROM_DEPTH: u32 = 6;

/// Whether a search is long enough to repay starting threads.
pub fn is_worth_threads(effort: Effort, empties: u32) -> bool {
    let depth = effort.depth(empties);
    depth >= if effort.is_solve() { THREADS_FROM } else { SPLIT_FROM_DEPTH }
}

fn is_worth_splitting(effort: Effort, empties: u32) -> bool {
    effort.depth(empties) >= if effort.is_solve() { SPLIT_FROM } else { SPLIT_FROM_DEPTH }
}

impl<K: SearchKernel> Worker<'_, K> {
    /// Searches `children` in order with a null window until one fails high, and returns the best
    /// of them and `best`. The node may be split after the first `before_split` of them.
    #[inline(always)]
    pub fn test_moves(
        &mut self,
        node: &Node,
        children: &[Child],
        test: NullWindow,
        mut best: Best,
        before_split: usize,
    ) -> Result<Best, Aborted> {
        let may_split = self.context.team.allows_splits()
            && is_worth_splitting(test.effort, node.board.empties());
        // An eager node is split even if no worker is idle yet.
        let is_eager = !test.effort.is_solve()
            || (test.expects_fail_low && node.board.empties() >= EAGER_SPLIT_FROM);
        for (index, child) in children.iter().enumerate() {
            if may_split
                && (before_split..children.len() - 1).contains(&index)
                && (is_eager || self.context.team.has_idle_worker())
            {
                return self.split(node, &children[index..], test, best);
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
    fn test_move(
        &mut self,
        node: &Node,
        child: &Child,
        test: NullWindow,
    ) -> Result<Score, Aborted> {
        if test.effort.is_solve() {
            self.test_to_end(node, child, test)
        } else {
            self.test_to_depth(node, child, test)
        }
    }

    /// Tests `children` together with any workers that join.
    #[inline(never)]
    fn split(
        &mut self,
        node: &Node,
        children: &[Child],
        test: NullWindow,
        best: Best,
    ) -> Result<Best, Aborted> {
        let team = &self.context.team;
        let split = Arc::new(SplitPoint::new(self.split.clone(), node, children, test, best));
        self.advance_simulation(SPLIT_TICKS);
        team.open(self.id, &split);
        let mut next = children.first();
        while next.is_some_and(|child| self.search_child(&split, child).is_ok()) {
            next = split.take_child();
        }
        team.close(self.id);
        // "Helpful master": while it waits, the owner helps only below this node. Other work could
        // keep it busy long after the node is settled.
        self.help_while(Some(&split), || split.has_helpers());
        // A move that was aborted by a stop, or by a cut-off further up, leaves the result
        // incomplete. This poll then fails too.
        self.poll()?;
        Ok(split.best())
    }

    /// Tests one move of a split point, and records the result there.
    fn search_child(&mut self, split: &Arc<SplitPoint>, child: &Child) -> Result<(), Aborted> {
        let outer = self.split.replace(Arc::clone(split));
        let result = self.kernel.run(
            #[inline(always)]
            || self.poll().and_then(|()| self.test_move(&split.node, child, split.test)),
        );
        self.split = outer;
        self.advance_simulation(SPLIT_TICKS);
        split.record(Best { score: result?, square: child.square });
        Ok(())
    }

    /// The body of a helper thread: it joins split points until the search ends.
    pub(super) fn run_helper(&mut self) {
        let team = &self.context.team;
        self.advance_simulation(0);
        self.help_while(None, || team.allows_splits());
    }

    fn help_while(&mut self, within: Option<&SplitPoint>, go_on: impl Fn() -> bool) {
        let team = &self.context.team;
        let (mut idle, mut idle_rounds) = (None, 0u32);
        while go_on() {
            if let Some(joined) = team.join(self.id, within) {
                idle = None;
                if let Some(child) = joined.split.take_child() {
                    // An abort concerns the split point's owner, who finds its cause by polling.
                    let _ = self.search_child(&joined.split, child);
                }
                team.report_nodes(self.id, self.nodes);
                idle_rounds = 0;
                continue;
            }
            idle.get_or_insert_with(|| team.ask_for_work());
            self.report_if_due();
            // Work usually turns up within microseconds, unless its owner is waiting for a core.
            match idle_rounds {
                _ if self.context.simulation.is_some() => self.advance_simulation(IDLE_TICKS),
                0..64 => hint::spin_loop(),
                64..1024 => thread::yield_now(),
                _ => thread::sleep(Duration::from_micros(100)),
            }
            idle_rounds = idle_rounds.saturating_add(1);
        }
    }
}
