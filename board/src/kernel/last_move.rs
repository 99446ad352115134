//! The last move of a game needs only the number of flips, and one bitboard describes the board.

use super::rays::RAYS;
use crate::{Bitboard, Square, stability::edge_flips};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// How many discs the mover, and how many the opponent, would flip on the only empty square.
#[inline(always)]
pub fn last_flip_counts(mover: Bitboard, square: Square) -> [u32; 2] {
    let (bits, lines) = (mover.bits(), &LINES[square.index()]);
    let (column, row) = (u32::from(square.column()), u32::from(square.row()));
    let look_up = |table: u16, line: u64| FLIP_COUNTS[table as usize % TABLES][line as u8 as usize];
    let diagonal = |axis: usize| (bits & lines.diagonals[axis]).wrapping_mul(COLUMN_A) >> 56;
    let along_column = (bits >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let both = look_up(column as u16, bits >> (8 * row))
        + look_up(row as u16, along_column)
        + look_up(lines.tables[0], diagonal(0))
        + look_up(lines.tables[1], diagonal(1));
    [u32::from(both & 0xff), u32::from(both >> 8)]
}

/// The two diagonals through a square, and the table of [`FLIP_COUNTS`] for each.
#[derive(Clone, Copy)]
struct Lines {
    diagonals: [u64; 2],
    tables: [u16; 2],
}

const TABLES: usize = 64;

/// A short diagonal, packed by column, touches one end of its byte; the other end is off the
/// board. Each such span has its own tables, so that one look-up serves both players.
const fn table_of(span: u8, column: usize) -> usize {
    let length = span.count_ones() as usize;
    match (length, span & 1 != 0) {
        (8, _) => column,
        (_, true) => 8 * (8 - length) + column,
        // Shares its row of tables with the span that covers the rest of the byte.
        (_, false) => 8 * length + column,
    }
}

static LINES: [Lines; 64] = {
    let mut table = [Lines { diagonals: [0; 2], tables: [0; 2] }; 64];
    let mut entry = 0;
    while entry < 64 * 2 {
        let (square, axis) = (entry / 2, entry % 2);
        let diagonal = RAYS[square].up[2 + axis] | RAYS[square].down[2 + axis] | 1 << square;
        let span = (diagonal.wrapping_mul(COLUMN_A) >> 56) as u8;
        table[square].diagonals[axis] = diagonal;
        table[square].tables[axis] = table_of(span, square % 8) as u16;
        entry += 1;
    }
    table
};

/// By table and the mover's discs in the line: the mover's flips, plus 256 times the opponent's.
static FLIP_COUNTS: [[u16; 256]; TABLES] = {
    let mut counts = [[0; 256]; TABLES];
    let mut entry = 0;
    while entry < TABLES * 256 {
        let (table, mover) = (entry / 256, entry as u8);
        let (low_span, square) = (u8::MAX >> (table / 8), 1 << (table % 8));
        let span = if low_span & square != 0 { low_span } else { !low_span };
        let opponent = span & !mover & !square;
        counts[table][mover as usize] = edge_flips(mover, opponent, square).count_ones() as u16
            | (edge_flips(opponent, mover, square).count_ones() as u16) << 8;
        entry += 1;
    }
    counts
};
