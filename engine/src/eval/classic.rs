//! The classic evaluation: what Othello players count, weighted by the phase of the game.

use outflank_board::internal::{Board, Kernel, Scalar, stable_discs};
use outflank_board::{Bitboard, Position};

use crate::Score;

/// Each term's name, and what one of it is worth in tenths of a disc with 60, 30 and 0 empties.
const TERMS: [(&str, [i32; 3]); 8] = [
    ("mobility", [14, 16, 18]),
    ("potential mobility", [6, 6, 0]),
    ("corners", [120, 80, 10]),
    ("X-squares", [-100, -60, -5]),
    ("C-squares", [-25, -12, 0]),
    ("edges", [-4, 2, 6]),
    ("stable discs", [16, 12, 9]),
    ("parity", [0, 10, 30]),
];

/// The squares diagonally next to the corners.
const X_SQUARES: Bitboard = Bitboard::from_bits(0x0042_0000_0000_4200);

/// How much of each term the mover has.
#[inline(always)]
fn counts(kernel: impl Kernel, board: Board, plays_last: bool) -> [u32; TERMS.len()] {
    let empty = board.empty_squares();
    let beside_empty_corner = board.mover & (empty & Bitboard::CORNERS).neighbors();
    [
        kernel.legal_moves(board).len(),
        (board.opponent.neighbors() & empty).len(),
        (board.mover & Bitboard::CORNERS).len(),
        (beside_empty_corner & X_SQUARES).len(),
        (beside_empty_corner & Bitboard::EDGES).len(),
        (board.mover & Bitboard::EDGES).len(),
        stable_discs(board.mover, board.opponent).len(),
        plays_last.into(),
    ]
}

#[inline(always)]
fn terms(kernel: impl Kernel, board: Board) -> [ClassicTerm; TERMS.len()] {
    let empties = board.empties().min(60) as i32;
    let odd = board.empties() % 2 == 1;
    let (own, other) = (counts(kernel, board, odd), counts(kernel, board.passed(), !odd));
    std::array::from_fn(|term| {
        let (name, [opening, middle, end]) = TERMS[term];
        // Interpolate between the weight at 30 empties and that at the nearer end of the game.
        let (extreme, distance) = (if empties > 30 { opening } else { end }, (empties - 30).abs());
        let weight = extreme * distance + middle * (30 - distance);
        let lead = own[term] as i32 - other[term] as i32;
        let value = Score(lead * weight * Score::DISC / (30 * 10));
        ClassicTerm { name, mover: own[term], opponent: other[term], value }
    })
}

#[inline(always)]
pub fn evaluate(kernel: impl Kernel, board: Board) -> Score {
    Score::from_evaluation(terms(kernel, board).iter().map(|term| term.value.0).sum())
}

/// One thing that the classic evaluation counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassicTerm {
    /// What is counted: `mobility` (legal moves), `potential mobility` (empty squares next to
    /// opposing discs), `corners`, `X-squares` and `C-squares` (discs diagonally and sideways next
    /// to an empty corner), `edges`, `stable discs` or `parity` (being due the last move).
    pub name: &'static str,
    /// How many the side to move has.
    pub mover: u32,
    /// How many the other side has.
    pub opponent: u32,
    /// What the difference is worth to the side to move.
    pub value: Score,
}

/// The terms whose values add up to the classic evaluation of a position.
pub fn explain(position: Position) -> Vec<ClassicTerm> {
    terms(Scalar, position.into()).to_vec()
}
