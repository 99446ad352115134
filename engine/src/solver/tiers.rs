//! Every threshold of the solver. They were tuned together, against time, on generated positions.

/// From this many empties, moves are sorted and results kept in the thread's own cache.
pub const SORTED_FROM: u32 = 6;
/// From here, results go to the thread's larger cache.
pub const LARGE_CACHE_FROM: u32 = 8;
/// From here, the evaluation helps to order moves, and results go to the shared table.
pub const DEEP_FROM: u32 = 12;
/// From here, a selective solve may skip unlikely lines. Below, every solve is exact.
pub const PROBCUT_FROM: u32 = 12;
/// From here, a node's moves are worth handing to other threads.
pub const SHARED_FROM: u32 = 15;

/// Where the static value is this many discs below the pivot, every move will probably need
/// searching, and so the moves are not evaluated.
pub const HOPELESS_DISCS: i32 = 10;
/// Stable discs seldom decide a search unless the opponent owns this many more than are needed.
pub const SPARE_DISCS: u32 = 10;

/// Nor do they unless the pivot is at least this.
#[inline(always)]
pub fn stability_gate(empties: u32) -> i32 {
    2 * empties as i32 - 6
}

/// How deep the search is that values a move, in order to rank it.
#[inline(always)]
pub fn ranking_depth(empties: u32) -> u32 {
    empties.saturating_sub(18) / 3
}

/// How many selective solves repay their cost in the exact one.
pub fn selective_solves(empties: u32) -> usize {
    empties.saturating_sub(17).div_ceil(4) as usize
}
