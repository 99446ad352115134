//! Multi-ProbCut: a shallow search that misses the window by a wide margin stands in for a deep one.

use super::{Aborted, Node, Worker, effort::Effort};
use crate::{Score, eval::kernels::NetworkKernel, table::Entry};

/// The standard deviation of a deep search's score around a shallow one's, in sixteenths of a
/// disc, by empties, shallow depth and the number of further moves. No further moves stands for
/// a search to the end of the game.
#[derive(Clone)]
pub struct Spread(pub(crate) Vec<u8>);

impl Spread {
    const EMPTIES: u32 = 64;
    const DEPTHS: u32 = 16;
    pub(crate) const LEN: usize = (Self::EMPTIES * Self::DEPTHS * Self::DEPTHS) as usize;

    /// Tabulates `discs(empties, shallow, deep)`, where `deep` is `empties` for a solve.
    pub fn from_fn(discs: impl Fn(u32, u32, u32) -> f64) -> Self {
        let entry = |index: u32| {
            let (further, rest) = (index % Self::DEPTHS, index / Self::DEPTHS);
            let (shallow, empties) = (rest % Self::DEPTHS, rest / Self::DEPTHS);
            let deep = if further == 0 { empties } else { empties.min(shallow + further) };
            (16.0 * discs(empties, shallow.min(deep), deep)).round() as u8
        };
        Self((0..Self::LEN as u32).map(entry).collect())
    }

    #[inline(always)]
    fn get(&self, empties: u32, shallow: u32, effort: Effort) -> i32 {
        let further = if effort.is_solve() { 0 } else { effort.depth(empties) - shallow };
        let row = empties.min(Self::EMPTIES - 1) * Self::DEPTHS + shallow.min(Self::DEPTHS - 1);
        i32::from(self.0[(row * Self::DEPTHS + further.min(Self::DEPTHS - 1)) as usize])
            * Score::DISC
            / 16
    }
}

impl Default for Spread {
    /// Wide enough for a poor evaluation.
    fn default() -> Self {
        Self::from_fn(|_, shallow, deep| 5.0 + f64::from(deep - shallow).min(10.0) / 2.0)
    }
}

/// A static value that misses the window by this many tenths of its margin needs no search.
const DECISIVE_LEAD: i32 = 35;
/// One that misses it by less than this many tenths of the shallow search's margin is not worth one.
const PROMISING_LEAD: i32 = 8;
/// A search in the table can stand in for one that is up to this many moves deeper.
const RECALL_MOVES: u32 = 4;

/// How deep the stand-in for a search is.
#[inline(always)]
fn shallow_depth(effort: Effort, empties: u32) -> u32 {
    if effort.is_solve() { empties.saturating_sub(1) / 3 } else { effort.depth(empties) / 3 }
}

/// A bound on one side of `threshold` for a search to `depth`, if `entry` has it or nearly so.
#[inline(always)]
pub fn recall(entry: Entry, depth: u32, threshold: Score) -> Option<Score> {
    let missing = depth - entry.effort().depth(depth);
    let doubt = match missing {
        0 => Score(0),
        1..=RECALL_MOVES => Score(Score::DISC / 4 + missing as i32 * Score::DISC * 9 / 16),
        _ => return None,
    };
    let (lower, upper) = entry.bounds();
    if lower - doubt > threshold {
        Some(lower - doubt)
    } else {
        (upper + doubt <= threshold).then_some(upper + doubt)
    }
}

impl<K: NetworkKernel> Worker<'_, K> {
    /// A bound on one side of `threshold` for a search of this effort, if it is as good as certain.
    #[inline(always)]
    pub fn predict(
        &mut self,
        node: &Node,
        threshold: Score,
        effort: Effort,
    ) -> Result<Option<Score>, Aborted> {
        let Some(tenths) = effort.margin() else { return Ok(None) };
        let (empties, spread) = (node.board.empties(), &self.weights.spread);
        let shallow = shallow_depth(effort, empties);
        let margin = |depth: u32| Score(spread.get(empties, depth, effort) * tenths / 10);

        // Seen from the side that the static value favours.
        let value = self.evaluate(node);
        let is_above = value > threshold;
        let ahead = |score: Score| if is_above { score } else { -score };
        let lead = ahead(value - threshold);
        let decisive = Score(margin(0).0 * if shallow == 0 { 10 } else { DECISIVE_LEAD } / 10);
        if lead > decisive {
            return Ok(Some(value - ahead(decisive)));
        }
        if shallow == 0 || lead.0 * 10 < margin(shallow).0 * PROMISING_LEAD {
            return Ok(None);
        }
        let bar = threshold + ahead(margin(shallow));
        if bar.0.abs() >= Score::from_discs(64).0 {
            return Ok(None);
        }
        let score = self.probe(node, shallow, bar)?;
        Ok(((score > bar) == is_above).then_some(score - ahead(margin(shallow))))
    }
}
