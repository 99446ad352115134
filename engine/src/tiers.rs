//! The thresholds that choose between the solver's tiers. They were tuned together, against time,
//! on generated positions.

use crate::models::forecast::Work;

/// From this many empties, moves are sorted and results kept in the thread's own cache.
pub const SORTED_FROM: u32 = 6;
/// From this many empties, results go to the thread's larger cache.
pub const LARGE_CACHE_FROM: u32 = 8;
/// From this many empties, forecasts of work help to order moves, results go to the shared table,
/// and a selective solve may skip lines.
pub const DEEP_FROM: u32 = 12;
/// From this many empties, a node's moves are worth handing to other threads.
pub const SPLIT_FROM: u32 = DEEP_FROM;
/// From this many empties, an expected all-node is split even while every thread is busy, so that
/// the next idle one finds a large move that must be searched.
pub const EAGER_SPLIT_FROM: u32 = 16;
/// From this many empties, a solve lasts long enough to repay starting threads.
pub const THREADS_FROM: u32 = 16;

/// If the cheapest move by cost is forecast to be less work than this, forecasting the other moves
/// would cost more than it saves.
pub const FORECAST_EACH_FROM: Work = Work::doublings(9.57);
/// From this much work, the likeliest moves are ranked by forecasts two plies ahead.
pub const LOOK_AHEAD_FROM: Work = Work::doublings(11.33);
/// From this much work, that look ahead is broad.
pub const BROAD_FROM: Work = Work::doublings(13.3);
/// From this much work, a proof's choice of refutation gets a deeper look ahead and a search.
pub const LARGE_CHOICE_FROM: Work = Work::doublings(19.0);
/// With fewer empties than this, hardly any refutation is that much work.
pub const LARGE_CHOICE_EMPTIES: u32 = 20;
/// Once a thread has visited this many nodes, it learns corrections to the forecasts. A shorter
/// proof would not repay their cost.
pub const CORRECTIONS_AFTER_NODES: u64 = 4_000_000;
/// A search with less forecast work than this teaches those corrections nothing of use.
pub const LEARN_FROM: Work = Work::doublings(8.0);
/// Forecasts are for an exact proof. A selective solve is this much less work.
pub const SELECTIVE_SAVING: Work = Work::doublings(2.5);

/// Where the estimated score is this many discs below the pivot, every move will probably need
/// searching. So the moves get no forecasts, and other threads need not wait for the first.
pub const FAIL_LOW_DISCS: i32 = 4;
/// A stability cut-off is tried only if the opponent has this many more discs than would have to be
/// stable.
pub const SPARE_DISCS: u32 = 10;

/// The lowest pivot at which a stability cut-off is worth trying.
#[inline(always)]
pub fn stability_gate(empties: u32) -> i32 {
    2 * empties as i32 - 16
}

/// How many selective solves to run before the exact one. More would cost more than their move
/// ordering saves.
pub fn selective_solves(empties: u32) -> usize {
    empties.saturating_sub(13).div_ceil(4) as usize
}
