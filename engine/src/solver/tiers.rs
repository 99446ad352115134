//! Every threshold of the solver, in empty squares. They were tuned together, against time.

/// From here, moves are sorted and results kept in the thread's own cache.
pub const SORTED_FROM: u32 = 6;
/// From here, the evaluation helps to order moves, and results go to the shared table.
pub const DEEP_FROM: u32 = 12;
/// From here, a selective solve may skip unlikely lines. Below, every solve is exact.
pub const PROBCUT_FROM: u32 = 12;

/// Stable discs seldom decide a search unless the pivot is at least this.
#[inline(always)]
pub fn stability_gate(empties: u32) -> i32 {
    2 * empties as i32 + crate::tune(15, -2)
}
