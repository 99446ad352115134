//! Multi-ProbCut: a shallow search that misses the window by a wide margin stands in for a deep
//! one.

use crate::worker::{Aborted, Node, Worker};
use crate::{
    Score,
    effort::{Effort, Selectivity},
    kernel::SearchKernel,
    table::TableEntry,
};

/// A static value that misses the window by this many tenths of the margin for depth 0 cuts off at
/// once, with no shallow search. This is static null-move pruning (reverse futility), and razoring
/// on the other side.
const DECISIVE_LEAD: i32 = 35;
/// The same in a selective solve, where the shallow search is relatively cheaper.
const DECISIVE_LEAD_IN_SOLVE: i32 = 65;
/// The shallow search is tried only if the static value misses the window by this many tenths of
/// that search's margin.
const PROMISING_LEAD: i32 = 8;
/// A game counts as lopsided from a lead of this many discs.
const LOPSIDED_FROM_DISCS: i32 = 16;
/// With fewer empties than this, the evaluation is about as good in lopsided games as in even ones.
const LOPSIDED_FROM_EMPTIES: u32 = 28;
/// A table entry can answer a search that is up to this many moves deeper than its own.
const MAX_MISSING_DEPTH: u32 = 4;

/// The depth of the shallow search that predicts one of this effort.
#[inline(always)]
fn shallow_depth(effort: Effort, empties: u32) -> u32 {
    if effort.is_solve() { (empties / 2).saturating_sub(1) } else { effort.depth(empties) * 5 / 12 }
}

/// Scales ProbCut's margin at a node, in percent. A fail high needs only one good move, so with
/// many `moves` a predicted fail high is safe and gets a narrow margin. With few moves the margin
/// is wide, which costs little, since such a node is cheap to search.
#[inline(always)]
fn margin_percent(effort: Effort, moves: u32, expects_fail_high: bool) -> i32 {
    let moves = moves.min(16) as i32;
    match (effort.is_solve(), expects_fail_high) {
        (false, true) => 184 - 9 * moves,
        (false, false) => 144 - 2 * moves,
        (true, true) => 124 - 3 * moves,
        (true, false) => 140,
    }
}

/// By how many discs a score exceeds the lead from which a game is lopsided.
#[inline(always)]
pub fn lopsided_discs(score: Score) -> i32 {
    (score.0.abs() / Score::DISC - LOPSIDED_FROM_DISCS).max(0)
}

/// Widens the midgame's margin in a lopsided game, in percent. The spread is measured in games that
/// are mostly even, and the evaluation errs up to twice as much where one side is far ahead.
#[inline(always)]
fn lopsided_percent(effort: Effort, empties: u32, threshold: Score) -> i32 {
    if effort.is_solve() || empties < LOPSIDED_FROM_EMPTIES {
        0
    } else {
        6 * lopsided_discs(threshold)
    }
}

/// The transposition cut-off of the midgame: a bound on one side of `threshold` for a search to
/// `depth`, if `entry` gives one. A selective search also accepts a shallower entry that clears the
/// threshold by a margin.
#[inline(always)]
pub fn table_cutoff(
    entry: TableEntry,
    depth: u32,
    threshold: Score,
    selectivity: Selectivity,
) -> Option<Score> {
    let missing = depth - entry.effort().depth(depth);
    let margin = match missing {
        0 => Score(0),
        _ if selectivity == Selectivity::FULL_WIDTH => return None,
        1..=MAX_MISSING_DEPTH => Score(Score::DISC / 4 + missing as i32 * Score::DISC / 2),
        _ => return None,
    };
    let (lower, upper) = entry.bounds();
    if lower - margin > threshold {
        Some(lower - margin)
    } else {
        (upper + margin <= threshold).then_some(upper + margin)
    }
}

impl<K: SearchKernel> Worker<'_, K> {
    /// A bound on one side of `threshold` for a search of this effort, if it is as good as certain.
    #[inline(always)]
    pub fn probcut(
        &mut self,
        node: &Node,
        threshold: Score,
        effort: Effort,
    ) -> Result<Option<Score>, Aborted> {
        let margin = effort.probcut_margin(self.context.selectivity);
        let Some(tenths) = margin.filter(|_| !node.risks_wipe_out()) else { return Ok(None) };
        let (empties, spread) = (node.board.empties(), &self.weights.spread);
        let shallow = shallow_depth(effort, empties);

        // Only the cut-off that the static value points to is tried. `ahead` flips the sign for a
        // fail low, so that one piece of code serves both directions.
        let value = self.evaluate(node);
        let is_above = value > threshold;
        let percent = margin_percent(effort, node.moves.len(), is_above)
            + lopsided_percent(effort, empties, threshold);
        let margin = |depth| Score(spread.get(empties, depth, effort) * tenths * percent / 1000);
        let ahead = |score: Score| if is_above { score } else { -score };
        let lead = ahead(value - threshold);
        // At the lowest depths the static value is itself the shallow search, so its margin is
        // enough.
        let decisive_tenths = match shallow {
            0 => 10,
            _ if effort.is_solve() => DECISIVE_LEAD_IN_SOLVE,
            _ => DECISIVE_LEAD,
        };
        let decisive = Score(margin(0).0 * decisive_tenths / 10);
        if lead > decisive {
            return Ok(Some(value - ahead(decisive)));
        }
        if shallow == 0 || lead.0 * 10 < margin(shallow).0 * PROMISING_LEAD {
            return Ok(None);
        }
        let shallow_alpha = threshold + ahead(margin(shallow));
        if shallow_alpha.is_wipe_out() {
            return Ok(None);
        }
        let score = self.null_window(node, shallow, shallow_alpha)?;
        Ok(((score > shallow_alpha) == is_above).then_some(score - ahead(margin(shallow))))
    }
}
