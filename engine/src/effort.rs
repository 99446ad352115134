//! How thorough a search is: its depth, and how much ProbCut prunes.

use bytemuck::{Pod, Zeroable};

/// How sure ProbCut must be that a line does not matter before it skips the line. Values are
/// ordered by confidence, so a greater one prunes less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selectivity(u8);

/// For each [`Selectivity`] short of 100%: its confidence in percent, and ProbCut's margin in
/// tenths of a standard deviation. A normal distribution lies within that margin of its mean with
/// that confidence.
const STEPS: [(u32, i32); 6] = [(63, 9), (73, 11), (87, 15), (95, 20), (98, 23), (99, 26)];

impl Selectivity {
    /// The midgame search's default.
    pub const MIDGAME: Self = Self(1);
    /// The selective solves that lead up to a proof, the most selective first.
    pub const LADDER: [Self; 4] = [Self(0), Self(2), Self(3), Self(5)];
    /// No line is skipped or reduced.
    pub const FULL_WIDTH: Self = Self(STEPS.len() as u8);

    /// The most selective step with at least this confidence.
    pub fn at_least(percent: u32) -> Self {
        Self(STEPS.partition_point(|&(step, _)| step < percent) as u8)
    }

    fn percent(self) -> u32 {
        STEPS.get(usize::from(self.0)).map_or(100, |&(percent, _)| percent)
    }
}

/// How thoroughly a position is searched. Efforts are ordered, and a result may stand in for one
/// of less effort: midgame searches by depth, then selective solves, then the proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Effort(u8);

/// Efforts below this are midgame depths, and the others are this plus a [`Selectivity`].
const FIRST_SOLVE: u8 = 64;
/// Each move of depth beyond this widens ProbCut's margin by 0.06 standard deviations, because a
/// wrong cut-off does the most harm near the root.
const WIDENING_FROM: u8 = 6;

impl Effort {
    /// A search to the end of the game that skips nothing.
    pub const EXACT: Self = Self::solve(Selectivity::FULL_WIDTH);

    /// A search that evaluates the positions `depth` moves ahead.
    #[inline(always)]
    pub fn midgame(depth: u32) -> Self {
        Self(depth.min(u32::from(FIRST_SOLVE) - 1) as u8)
    }

    /// A search to the end of the game.
    pub const fn solve(selectivity: Selectivity) -> Self {
        Self(FIRST_SOLVE + selectivity.0)
    }

    #[inline(always)]
    pub fn is_solve(self) -> bool {
        self.0 >= FIRST_SOLVE
    }

    /// How many moves ahead this effort looks from a position with so many empties.
    #[inline(always)]
    pub fn depth(self, empties: u32) -> u32 {
        empties.min(self.0.into())
    }

    /// A solve's effort includes its selectivity. A midgame effort does not, and takes `midgame`.
    #[inline(always)]
    fn selectivity(self, midgame: Selectivity) -> Selectivity {
        self.0.checked_sub(FIRST_SOLVE).map_or(midgame, Selectivity)
    }

    /// The margin of ProbCut in tenths of a standard deviation, unless nothing may be skipped.
    #[inline(always)]
    pub fn probcut_margin(self, midgame: Selectivity) -> Option<i32> {
        let &(_, tenths) = STEPS.get(usize::from(self.selectivity(midgame).0))?;
        let beyond = if self.is_solve() { 0 } else { self.0.saturating_sub(WIDENING_FROM) };
        Some(tenths + i32::from(beyond) * 3 / 5)
    }

    /// The selectivity in percent, before the margin is adapted to a node. Depth 1 has nothing to
    /// skip.
    pub fn confidence(self, midgame: Selectivity) -> u32 {
        if self.0 > 1 { self.selectivity(midgame).percent() } else { 100 }
    }
}
