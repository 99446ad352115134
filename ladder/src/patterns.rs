//! The rungs' evaluation: a sum of table entries, one for each pattern of squares.
//!
//! `ladder.weights` holds a signed byte for each feature. `examples/fit.rs` writes such a file.

use outflank_board::internal::Board;
use outflank_board::{Bitboard, Symmetry};

/// The units of a value in one disc.
pub const DISC: i32 = 4;

/// The number of squares in each pattern, in the order of [`read_patterns`].
const SIZES: [u32; 9] = [10, 9, 8, 8, 8, 8, 7, 6, 5];
/// The identity and the three turns, as indices into [`Symmetry::ALL`].
const TURNS: [usize; 4] = [0, 3, 5, 6];
/// The tables for the mover's moves, the opponent's moves and the empty squares, which come first.
const COUNTS: usize = 3;
const COUNT_TABLE: usize = 65;
/// The game is cut into stages, each with tables of its own.
const STAGES: usize = 4;
const EMPTIES_IN_STAGE: usize = 13;

/// Where each pattern's table begins within a stage, and then where the stage ends.
const OFFSETS: [usize; SIZES.len() + 1] = {
    let (mut offsets, mut pattern) = ([COUNTS * COUNT_TABLE; SIZES.len() + 1], 0);
    while pattern < SIZES.len() {
        offsets[pattern + 1] = offsets[pattern] + 3usize.pow(SIZES[pattern]);
        pattern += 1;
    }
    offsets
};
const STAGE_SIZE: usize = OFFSETS[SIZES.len()];
/// The number of features, and of bytes in the weights file.
pub const WEIGHT_COUNT: usize = STAGES * STAGE_SIZE;
static WEIGHTS: &[u8; WEIGHT_COUNT] = include_bytes!("../ladder.weights");

/// The value of each 10-bit number if its digits are read in base 3.
static TERNARY: [u16; 1024] = {
    let (mut table, mut bits) = ([0; 1024], 1);
    while bits < table.len() {
        table[bits] = 3 * table[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    table
};

/// The value of a board for the mover, given the squares on which each side could play.
#[inline]
pub fn evaluate(board: Board, moves: [Bitboard; 2]) -> i32 {
    let mut sum = 0;
    features(board, moves, |feature| sum += i32::from(WEIGHTS[feature].cast_signed()));
    sum
}

/// Visits the index of each weight that counts for a board.
#[inline(always)]
pub fn features(board: Board, moves: [Bitboard; 2], mut visit: impl FnMut(usize)) {
    let stage = (board.empties() as usize / EMPTIES_IN_STAGE).min(STAGES - 1) * STAGE_SIZE;
    for (table, count) in [moves[0].len(), moves[1].len(), board.empties()].into_iter().enumerate()
    {
        visit(stage + table * COUNT_TABLE + count as usize);
    }
    for turn in TURNS {
        let board = board.transformed(Symmetry::ALL[turn]);
        let (own, other) = (read_patterns(board.mover), read_patterns(board.opponent));
        for pattern in 0..SIZES.len() {
            let index = TERNARY[own[pattern] as usize] + 2 * TERNARY[other[pattern] as usize];
            visit(stage + OFFSETS[pattern] + usize::from(index));
        }
    }
}

/// One player's discs on row 1 with its X-squares, on the 3×3 corner at a1, on rows 2 to 4, and on
/// the diagonals from a1, a2, a3 and a4.
#[inline(always)]
fn read_patterns(discs: Bitboard) -> [u64; SIZES.len()] {
    let bits = discs.bits();
    let row = |row: u32| bits >> (8 * row) & 0xff;
    // The product gathers one square from each row in the top byte.
    let diagonal = |row: u32| {
        (bits >> (8 * row) & 0x8040_2010_0804_0201).wrapping_mul(0x0101_0101_0101_0101) >> 56
    };
    let edge = row(0) | (row(1) & 0x02) << 7 | (row(1) & 0x40) << 3;
    let corner = row(0) & 7 | (row(1) & 7) << 3 | (row(2) & 7) << 6;
    [edge, corner, row(1), row(2), row(3), diagonal(0), diagonal(1), diagonal(2), diagonal(3)]
}
