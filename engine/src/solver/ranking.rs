//! Move ordering in the top tier: the least forecast work first, with a look ahead where a wrong
//! choice would be dear.
//!
//! Looking ahead sums and minimises work as proof-number search does proof numbers: a move refutes
//! only if every reply is answered, and each reply needs just its cheapest answer.

use outflank_board::Square;

use crate::models::cost::Features;
use crate::models::forecast::{Goal, Terms, Work};
use crate::tiers::{ANSWERS_FROM, REPLIES_FROM, SELECTIVE_SAVING};
use crate::worker::{Child, Children, Node, Worker};
use crate::{effort::Effort, kernel::SearchKernel};

/// A move that a midgame search chose is likelier to refute than its static value says.
const FAVOUR: Work = Work::doublings(0.4);
/// A move that is forecast to be this much more work than the best so far is not looked into.
const OUT_OF_REACH: Work = Work::doublings(0.55);
/// A sum of rough forecasts comes out too high, and the least of them too low.
const SUM_BIAS: Work = Work::doublings(0.72);
const LEAST_BIAS: Work = Work::doublings(0.96);

/// How far beyond a move its work is forecast from: the opponent's replies, or our answers to them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LookAhead {
    OnePly,
    TwoPlies,
}

impl LookAhead {
    /// How much such a forecast counts against the static one, in percent.
    fn trust(self) -> i32 {
        match self {
            Self::OnePly => 65,
            Self::TwoPlies => 80,
        }
    }
}

fn sort(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| (child.rank, child.square));
}

impl<K: SearchKernel> Worker<'_, K> {
    /// The work of showing that a node's score is on one side of `pivot`.
    #[inline(always)]
    pub(super) fn forecast(&mut self, node: &Node, pivot: i32, goal: Goal) -> Work {
        let terms = Terms::new(self.kernel, node.board, node.moves, self.evaluate(node), pivot);
        self.weights.forecast.work(goal, terms)
    }

    /// Sorts moves as the middle tier does, without evaluating them.
    #[inline(always)]
    pub(super) fn rank_by_cost(&self, node: &Node, children: &mut [Child]) {
        let costs = self.weights.costs.stage(node.board.empties());
        let features = Features::new(node.board.empty_squares());
        for child in children.iter_mut() {
            child.rank = costs.sum(features.of_move(child.square, child.replies)).into();
        }
        sort(children);
    }

    /// Sorts two or more moves so that the one likely to refute with the least work comes first.
    #[inline(always)]
    pub(super) fn rank_by_work(
        &mut self,
        node: &Node,
        children: &mut [Child],
        pivot: i32,
        effort: Effort,
        favourite: Option<Square>,
    ) {
        let favour = |child: &Child| if Some(child.square) == favourite { FAVOUR } else { Work(0) };
        self.forecast_each(node, children, -pivot, Goal::Below);
        children.iter_mut().for_each(|child| child.rank -= favour(child).0);
        sort(children);

        let (least, next) = (Work(children[0].rank), Work(children[1].rank));
        let at_stake = if effort == Effort::EXACT { least } else { least - SELECTIVE_SAVING };
        if at_stake < REPLIES_FROM || next > least + OUT_OF_REACH {
            return;
        }
        let look_ahead =
            if at_stake < ANSWERS_FROM { LookAhead::OnePly } else { LookAhead::TwoPlies };
        let mut best = Work::doublings(256.0);
        for child in children.iter_mut() {
            if Work(child.rank) > best + OUT_OF_REACH {
                break;
            }
            let (next, favour) = (self.enter(node, child), favour(child));
            let work = self.all_replies(&next, -pivot, look_ahead, best + favour) - favour;
            (child.rank, best) = (work.0, best.min(work));
        }
        sort(children);
    }

    /// The work of answering every move of a node. Past `limit` it is only a rough figure.
    fn all_replies(&mut self, node: &Node, pivot: i32, look_ahead: LookAhead, limit: Work) -> Work {
        self.kernel.run(
            #[inline(always)]
            move || {
                let guess = self.forecast(node, pivot, Goal::Below);
                let mut replies = Children::new();
                self.expand(node, &mut replies, -pivot, Goal::Above);
                let (mut sum, mut work) = (Work(0), guess);
                for reply in &replies {
                    sum = sum.and(match look_ahead {
                        LookAhead::OnePly => Work(reply.rank),
                        LookAhead::TwoPlies => {
                            self.cheapest_answer(&self.enter(node, reply), -pivot, Work(reply.rank))
                        }
                    });
                    work = guess.towards(sum - SUM_BIAS, look_ahead.trust());
                    if look_ahead == LookAhead::TwoPlies && work > limit {
                        return work + SUM_BIAS;
                    }
                }
                work
            },
        )
    }

    /// Improves on a `guess` at the work of getting above `pivot`.
    #[inline(always)]
    fn cheapest_answer(&mut self, node: &Node, pivot: i32, guess: Work) -> Work {
        let mut answers = Children::new();
        self.expand(node, &mut answers, -pivot, Goal::Below);
        let least = answers.iter().map(|answer| Work(answer.rank)).min();
        least.map_or(guess, |least| guess.towards(least + LEAST_BIAS, LookAhead::TwoPlies.trust()))
    }

    /// Makes all moves, and forecasts each.
    #[inline(always)]
    fn expand(&mut self, node: &Node, children: &mut Children, pivot: i32, goal: Goal) {
        for square in node.moves {
            children.push(self.child(node.board, square));
        }
        self.forecast_each(node, children, pivot, goal);
    }

    /// Sets each child's rank to its work, for a `pivot` and `goal` as the child sees them. The
    /// solver has pushed the network out of the processor's cache, so it loads one move ahead.
    #[inline(always)]
    fn forecast_each(&mut self, node: &Node, children: &mut [Child], pivot: i32, goal: Goal) {
        self.kernel.run(
            #[inline(always)]
            move || {
                let Some(first) = children.first() else { return };
                let mut next = self.enter(node, first);
                for index in 0..children.len() {
                    let current = next;
                    if let Some(child) = children.get(index + 1) {
                        next = self.enter(node, child);
                        self.prefetch_value(&next);
                    }
                    children[index].rank = self.forecast(&current, pivot, goal).0;
                }
            },
        )
    }
}
