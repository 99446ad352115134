//! Move ordering near the root of a proof. A refutation there takes a million nodes or more, so
//! thousands are well spent on choosing it: on a deeper look ahead for its work, and on a midgame
//! search for its risk of not refuting at all.

use outflank_board::Square;

use super::look_ahead::{Breadth, Scope};
use super::ranking::{HOPELESS_DEFICIT, WORK_REACH, sort};
use crate::models::forecast::{Outlook, Work};
use crate::tiers::LARGE_CHOICE_FROM;
use crate::worker::{Aborted, Child, Node, Worker};
use crate::{Score, effort::Effort, kernel::SearchKernel};

/// The look ahead follows the parts of a proof that are no more than this much smaller than the
/// whole.
const LOOK_AHEAD_SPAN: Work = Work::doublings(4.5);
/// It seldom goes this many moves ahead. The limit bounds its time where forecasts are out of range.
const MAX_LOOK_AHEAD: u32 = 8;
/// A move that is forecast to refute by more than this needs no search to confirm it.
const CERTAIN_LEAD: Score = Score::from_discs(14);
/// That search is one move deep for each doubling by which the work exceeds this.
const WORK_AT_DEPTH_ZERO: Work = Work::doublings(12.0);
const MAX_DEPTH: u32 = 18;
/// Half the width of its window around the pivot.
const HALF_WINDOW: Score = Score::from_discs(8);
/// Each disc of its value changes the odds against refuting by this factor.
const ODDS_PER_DISC: Work = Work::doublings(0.72);
/// A move that gets no look ahead is ranked this much worse, so that it follows those that do.
const OUT_OF_REACH: Work = Work::doublings(4.0);

impl<K: SearchKernel> Worker<'_, K> {
    /// Sorts the moves of an exact solve and returns true, if one is likely to refute and even the
    /// cheapest is a lot of work. `hash_move` has refuted in a solve, perhaps a selective one. That
    /// makes it safe, but its proof may be far from the smallest.
    pub(super) fn rank_large_choice(
        &mut self,
        node: &Node,
        children: &mut [Child],
        pivot: i32,
        hash_move: Option<Square>,
    ) -> Result<bool, Aborted> {
        let best = self.forecast_each(node, children, -pivot, Effort::EXACT);
        if best.work < LARGE_CHOICE_FROM || (best.margin > HOPELESS_DEFICIT && hash_move.is_none())
        {
            return Ok(false);
        }
        sort(children);
        let floor = best.work - LOOK_AHEAD_SPAN;
        let scope = Scope { breadth: Breadth::Broad, depth: MAX_LOOK_AHEAD, floor };
        let depth = ((best.work - WORK_AT_DEPTH_ZERO).0 / Work::DOUBLING) as u32;
        let mut least = Outlook::WORST.work;
        for child in children.iter_mut() {
            let is_safe = Some(child.square) == hash_move;
            if !is_safe && Work(child.rank) > least + WORK_REACH {
                child.rank += OUT_OF_REACH.0;
                continue;
            }
            let next = self.enter(node, child);
            let risk = if is_safe { Work(0) } else { self.risk(&next, -pivot, depth)? };
            let work = self.look_ahead(&next, -pivot, scope) + risk;
            (child.rank, least) = (work.0, least.min(work));
        }
        sort(children);
        Ok(true)
    }

    /// The factor by which the work of a proof that a node's score is below `pivot` grows, because
    /// the score may not be: one plus the odds against it.
    fn risk(&mut self, node: &Node, pivot: i32, depth: u32) -> Result<Work, Aborted> {
        if node.moves.is_empty() || -self.outlook(node, pivot).margin > CERTAIN_LEAD {
            return Ok(Work(0));
        }
        let (pivot, depth) = (Score::from_discs(pivot), depth.min(MAX_DEPTH));
        let value = self.pvs_best(node, depth, pivot - HALF_WINDOW, pivot + HALF_WINDOW)?.score;
        Ok(Work(0).log_sum(Work(ODDS_PER_DISC.0 * (value - pivot).0 / Score::DISC)))
    }
}
