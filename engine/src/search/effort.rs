use bytemuck::{Pod, Zeroable};

/// How thoroughly a position is searched. Efforts are ordered, and a result may stand in for one
/// of less effort: midgame searches by depth, then selective solves, then the proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Effort(u8);

/// For the midgame and then each selective solve: by how many tenths of a standard deviation a
/// shallow search must miss the window to be believed, and the share of a normal distribution
/// that lies within that distance, in percent.
const MIDGAME_TRUST: (i32, u32) = (11, 73);
const SOLVE_TRUST: [(i32, u32); 4] = [(9, 63), (15, 87), (20, 95), (26, 99)];
/// Beyond this depth, the midgame's margin widens by 0.06 deviations a move. A mistake near the root
/// is the dearest, and a search that stayed narrow would run out of depth long before it could solve.
const WIDENING_FROM: u8 = 6;

impl Effort {
    /// Searches to the end of the game that skip unlikely lines, the boldest first.
    pub const SELECTIVE: [Self; 4] = [Self(64), Self(65), Self(66), Self(67)];
    /// A search to the end of the game that skips nothing.
    pub const EXACT: Self = Self(68);

    /// A search that evaluates the positions `depth` moves ahead.
    #[inline(always)]
    pub fn midgame(depth: u32) -> Self {
        Self(depth.min(63) as u8)
    }

    #[inline(always)]
    pub fn is_solve(self) -> bool {
        self >= Self::SELECTIVE[0]
    }

    #[inline(always)]
    pub fn depth(self, empties: u32) -> u32 {
        empties.min(self.0.into())
    }

    #[inline(always)]
    fn trust(self) -> Option<(i32, u32)> {
        match self.0.checked_sub(Self::SELECTIVE[0].0) {
            None => Some(MIDGAME_TRUST),
            Some(step) => SOLVE_TRUST.get(usize::from(step)).copied(),
        }
    }

    /// The margin of ProbCut in tenths of a standard deviation, unless nothing may be skipped.
    #[inline(always)]
    pub fn margin(self) -> Option<i32> {
        let beyond = if self.is_solve() { 0 } else { self.0.saturating_sub(WIDENING_FROM) };
        self.trust().map(|(tenths, _)| tenths + i32::from(beyond) * 3 / 5)
    }

    /// The selectivity in percent, where the search is boldest.
    pub fn confidence(self) -> u32 {
        self.trust().filter(|_| self.0 > 1).map_or(100, |(_, percent)| percent)
    }
}
