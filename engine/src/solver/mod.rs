//! The endgame solver: null-window searches to the end of the game, in tiers by empties.
//!
//! Scores here are whole discs, and always even. Every search asks on which side of an odd
//! `pivot` the score lies, and returns a bound on that side: a lower bound above the pivot, or an
//! upper bound below it. The opponent's pivot is simply the negation.
//!
//! A move "refutes" if it scores above the pivot, which gives a beta cut-off. The nearer the end,
//! the less a node may cost, so there are three tiers: `deep` is the top one, `shallow` the middle
//! one, and `last` has the last five empties. [`tiers`] has their thresholds.

mod deep;
mod large_choice;
mod last;
mod look_ahead;
mod proof_size;
mod ranking;
mod shallow;

pub use look_ahead::{Breadth, Scope};
use outflank_board::Bitboard;
use outflank_board::internal::{Board, stable_discs};

use crate::tiers;

/// Below every score.
const NO_SCORE: i32 = -66;

/// The empty squares with no empty neighbour. Each is an odd region of its own, so playing there
/// first is the cheapest form of parity ordering.
#[inline(always)]
fn isolated(empty: Bitboard) -> Bitboard {
    empty & !empty.neighbors()
}

/// The stability cut-off: an upper bound below `pivot`, if the opponent's stable discs prove one.
/// Counting them is slow, so two cheap tests first skip the hopeless cases.
#[inline(always)]
fn stability_cutoff(board: Board, empties: u32, pivot: i32) -> Option<i32> {
    let ceiling = |discs: u32| 64 - 2 * discs as i32;
    if pivot < tiers::stability_gate(empties)
        || ceiling(board.opponent.len().saturating_sub(tiers::SPARE_DISCS)) > pivot
    {
        return None;
    }
    let ceiling = ceiling(stable_discs(board.opponent, board.mover).len());
    (ceiling < pivot).then_some(ceiling)
}
