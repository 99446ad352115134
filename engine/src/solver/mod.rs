//! The endgame solver: null-window searches to the end of the game, in tiers by empties.
//!
//! Scores here are whole discs, and always even. Every search asks on which side of an odd
//! `pivot` the score lies, and returns a bound on that side: a lower bound above the pivot, or an
//! upper bound below it. The opponent's pivot is simply the negation.
//!
//! The nearer the end, the less a node may cost: see [`tiers`].

pub mod cache;
pub mod cost;
mod deep;
pub mod forecast;
mod last;
mod moves;
mod ranking;
mod shallow;
pub mod tiers;

use outflank_board::Bitboard;
use outflank_board::internal::{Board, stable_discs};

/// Below every score.
const NO_SCORE: i32 = -66;

/// A move on an empty square with no empty neighbour cannot be answered nearby.
#[inline(always)]
fn isolated(empty: Bitboard) -> Bitboard {
    empty & !empty.neighbors()
}

/// The quadrants with an odd number of empties, where the mover can hope to play last.
#[inline(always)]
fn odd_quadrants(empty: Bitboard) -> Bitboard {
    let mut parity = empty.bits();
    for distance in [1, 2, 8, 16] {
        parity ^= parity >> distance;
    }
    Bitboard::from_bits((parity & 0x11_0000_0011) * 0x0f0f_0f0f)
}

/// An upper bound below `pivot`, if the opponent's stable discs prove one.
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
