//! The last move of a game needs only the number of flips, and one bitboard describes the board.

use super::rays::RAYS;
use crate::{Bitboard, Square, stability::edge_flips};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// What the mover's lead gains when the only empty `square` is played: by the mover if possible,
/// or else by the opponent. It is 0 if neither can play.
#[inline(always)]
pub fn last_move_gain(mover: Bitboard, square: Square) -> i32 {
    let mut counts = 0;
    for line in &LINES[square.index()] {
        let discs = (mover.bits() & line.squares).wrapping_mul(line.packer) >> 56;
        counts += usize::from(line.counts[discs as usize]);
    }
    GAINS[counts % GAINS.len()].into()
}

/// One of the four lines through a square.
#[derive(Clone, Copy)]
struct Line {
    squares: u64,
    /// Multiplying by this packs the line into the top byte.
    packer: u64,
    counts: &'static [u16; 256],
}

/// The opponent's flips are counted in this unit, which is more than any move flips.
const OPPONENT: u16 = 32;

/// By the sum of four lines' counts.
static GAINS: [i8; (OPPONENT * OPPONENT) as usize] = {
    let mut gains = [0; _];
    let mut counts = 1;
    while counts < OPPONENT * OPPONENT {
        let (own, other) = ((counts % OPPONENT) as i8, (counts / OPPONENT) as i8);
        gains[counts as usize] = if own > 0 { 2 * own + 1 } else { -2 * other - 1 };
        counts += 1;
    }
    gains
};

const TABLES: usize = 64;

/// A short diagonal, packed by column, touches one end of its byte; the other end is off the
/// board. Each such span has its own tables, so that one look-up serves both players.
const fn table_of(span: u8, place: usize) -> usize {
    let length = span.count_ones() as usize;
    match (length, span & 1 != 0) {
        (8, _) => place,
        (_, true) => 8 * (8 - length) + place,
        // Shares its row of tables with the span that covers the rest of the byte.
        (_, false) => 8 * length + place,
    }
}

static LINES: [[Line; 4]; 64] = {
    let mut lines = [[Line { squares: 0, packer: 0, counts: &FLIP_COUNTS[0] }; 4]; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (square, axis) = (entry / 4, entry % 4);
        let squares = RAYS[square].up[axis] | RAYS[square].down[axis] | 1 << square;
        // A column is packed by row, and every other line by column.
        let (packer, place) = match axis {
            1 => (0x0102_0408_1020_4080 >> (square % 8), square / 8),
            _ => (COLUMN_A, square % 8),
        };
        let span = (squares.wrapping_mul(packer) >> 56) as u8;
        lines[square][axis] = Line { squares, packer, counts: &FLIP_COUNTS[table_of(span, place)] };
        entry += 1;
    }
    lines
};

/// By table and the mover's discs in the line: the mover's flips plus the opponent's.
static FLIP_COUNTS: [[u16; 256]; TABLES] = {
    let mut counts = [[0; 256]; TABLES];
    let mut entry = 0;
    while entry < TABLES * 256 {
        let (table, mover) = (entry / 256, entry as u8);
        let (low_span, square) = (u8::MAX >> (table / 8), 1 << (table % 8));
        let span = if low_span & square != 0 { low_span } else { !low_span };
        let opponent = span & !mover & !square;
        counts[table][mover as usize] = edge_flips(mover, opponent, square).count_ones() as u16
            + edge_flips(opponent, mover, square).count_ones() as u16 * OPPONENT;
        entry += 1;
    }
    counts
};
