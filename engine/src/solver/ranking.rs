//! Move ordering in the top tier: the least forecast work first, with a look ahead where a wrong
//! choice would be expensive. A forecast costs as much as a dozen nodes, so the middle tier's costs
//! choose the moves that get one.

use arrayvec::ArrayVec;
use outflank_board::Square;

use super::look_ahead::{Breadth, Scope};
use crate::models::cost::CostFeatures;
use crate::models::forecast::{Outlook, Work};
use crate::tiers::{BROAD_FROM, DEEP_FROM, FORECAST_EACH_FROM, LOOK_AHEAD_FROM, SELECTIVE_SAVING};
use crate::worker::{Child, Node, Worker};
use crate::{Score, effort::Effort, kernel::SearchKernel};

/// A move whose cost exceeds the cheapest by this much, about two more replies, gets no forecast.
const COST_REACH: i32 = 500;
/// That limit grows by this much with each further empty square.
const COST_REACH_PER_EMPTY: i32 = 100;
/// If the cheap move with the least work is forecast to refute by less than this, the other moves
/// get forecasts too.
const SAFE_LEAD: Score = Score::from_discs(6);
/// If the move with the least work is forecast to fail by more than this, looking ahead would find
/// no refutation.
pub(super) const HOPELESS_DEFICIT: Score = Score::from_discs(3);
/// A move that a midgame search chose is likelier to refute than its forecast says.
const HASH_MOVE_BONUS: Work = Work::doublings(0.4);
/// A move whose forecast exceeds the best so far by this much gets no look ahead.
pub(super) const WORK_REACH: Work = Work::doublings(0.55);
/// In a selective solve, each disc by which a move refutes saves this much work.
const SAVING_PER_DISC: Work = Work::doublings(0.1875);
/// A lead or deficit beyond this changes the work of a selective solve no further.
const MAX_LEAD: Score = Score::from_discs(12);

/// Adapts a forecast, which is for an exact proof, to a selective solve. There, ProbCut prunes more
/// the further the value is from the pivot.
#[inline(always)]
fn adapted_to_effort(outlook: Outlook, effort: Effort) -> Outlook {
    if effort == Effort::EXACT {
        return outlook;
    }
    let margin = outlook.margin.clamp(-MAX_LEAD, MAX_LEAD);
    Outlook { work: outlook.work + Work(SAVING_PER_DISC.0 * margin.0 / Score::DISC), ..outlook }
}

fn hash_move_bonus(child: &Child, hash_move: Option<Square>) -> Work {
    if Some(child.square) == hash_move { HASH_MOVE_BONUS } else { Work(0) }
}

pub(super) fn sort(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| (child.rank, child.square));
}

impl<K: SearchKernel> Worker<'_, K> {
    /// Sorts moves as the middle tier does, without evaluating them.
    #[inline(always)]
    pub(super) fn rank_by_cost(&self, node: &Node, children: &mut [Child]) {
        let costs = self.weights.costs.stage(node.board.empties());
        let features = CostFeatures::new(node.board.empty_squares());
        for child in children.iter_mut() {
            child.rank = costs.sum(features.of_move(child.square, child.replies)).into();
        }
        sort(children);
    }

    /// Given two or more moves that are sorted by cost, brings those that are likely to refute
    /// with the least work to the front.
    #[inline(always)]
    pub(super) fn rank_by_work(
        &mut self,
        node: &Node,
        children: &mut [Child],
        pivot: i32,
        effort: Effort,
        hash_move: Option<Square>,
    ) {
        let mut count = children.len();
        if hash_move.is_none() {
            if self.outlook(&self.enter(node, &children[0]), -pivot).work < FORECAST_EACH_FROM {
                return;
            }
            let extra_empties = (node.board.empties() - DEEP_FROM) as i32;
            let reach = children[0].rank + COST_REACH + COST_REACH_PER_EMPTY * extra_empties;
            count = children.partition_point(|child| child.rank <= reach);
        }
        let mut best = self.forecast_each(node, &mut children[..count], -pivot, effort);
        if -best.margin < SAFE_LEAD {
            best = best.min(self.forecast_each(node, &mut children[count..], -pivot, effort));
            count = children.len();
        }
        let children = &mut children[..count];
        children.iter_mut().for_each(|child| child.rank -= hash_move_bonus(child, hash_move).0);
        sort(children);

        let least = Work(children[0].rank);
        let expected_work = if effort == Effort::EXACT { least } else { least - SELECTIVE_SAVING };
        let is_close = children.get(1).is_some_and(|next| Work(next.rank) <= least + WORK_REACH);
        if expected_work >= LOOK_AHEAD_FROM && is_close && best.margin <= HOPELESS_DEFICIT {
            let breadth = if expected_work < BROAD_FROM { Breadth::Narrow } else { Breadth::Broad };
            self.rank_by_look_ahead(node, children, pivot, breadth, hash_move);
        }
    }

    /// Given moves that are sorted by work, refines the work of those near the best by a look
    /// ahead, and sorts again.
    #[inline(always)]
    fn rank_by_look_ahead(
        &mut self,
        node: &Node,
        children: &mut [Child],
        pivot: i32,
        breadth: Breadth,
        hash_move: Option<Square>,
    ) {
        let mut least = Outlook::WORST.work;
        for child in children.iter_mut() {
            if Work(child.rank) > least + WORK_REACH {
                break;
            }
            let work = self.look_ahead(&self.enter(node, child), -pivot, Scope::two_moves(breadth))
                - hash_move_bonus(child, hash_move);
            (child.rank, least) = (work.0, least.min(work));
        }
        sort(children);
    }

    /// Sets each child's rank to its work, for a `pivot` as the child sees it. Returns the outlook
    /// with the least work.
    #[inline(always)]
    pub(super) fn forecast_each(
        &mut self,
        node: &Node,
        children: &mut [Child],
        pivot: i32,
        effort: Effort,
    ) -> Outlook {
        self.kernel.run(
            #[inline(always)]
            move || {
                let mut nodes = ArrayVec::<Node, 64>::new();
                for child in children.iter() {
                    let next = self.enter(node, child);
                    self.prefetch_outlook(&next);
                    nodes.push(next);
                }
                let mut best = Outlook::WORST;
                for (child, next) in children.iter_mut().zip(&nodes) {
                    let outlook = adapted_to_effort(self.outlook(next, pivot), effort);
                    (child.rank, best) = (outlook.work.0, best.min(outlook));
                }
                best
            },
        )
    }
}
