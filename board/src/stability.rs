//! Discs that can never be flipped. They bound the final score, which lets a solver stop early.

use crate::Bitboard;

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
const INTERIOR: u64 = !Bitboard::EDGES.bits();

/// Discs in `own` that are certainly stable.
///
/// An interior disc is stable if, on each of its four lines, the line is full or a neighbour is a
/// stable disc of the same colour.
#[inline(always)]
pub fn stable_discs(own: Bitboard, other: Bitboard) -> Bitboard {
    let [rows, columns, rising, falling] = full_lines((own | other).bits());
    let candidates = own.bits() & INTERIOR;
    let mut stable =
        stable_edge_discs(own, other).bits() | (candidates & rows & columns & rising & falling);
    loop {
        let safe = |full: u64, step: u32| full | stable << step | stable >> step;
        let safe_everywhere = safe(rows, 1) & safe(columns, 8) & safe(rising, 7) & safe(falling, 9);
        let grown = stable | (candidates & safe_everywhere);
        if grown == stable {
            return Bitboard::from_bits(stable);
        }
        stable = grown;
    }
}

/// Discs in `own` on the rim that no sequence of moves along their edge can flip.
#[inline(always)]
pub fn stable_edge_discs(own: Bitboard, other: Bitboard) -> Bitboard {
    let (own, other) = (own.bits(), other.bits());
    let stable = |own: u8, other: u8| u64::from(STABLE_ON_EDGE[edge_index(own, other)]);
    let row = |shift: u32| stable((own >> shift) as u8, (other >> shift) as u8) << shift;
    let column = |shift: u32| {
        byte_to_column(stable(column_to_byte(own >> shift), column_to_byte(other >> shift)))
            << shift
    };
    Bitboard::from_bits((row(0) | row(56) | column(0) | column(7)) & own)
}

/// Packs column a into a byte, row 8 in the lowest bit.
#[inline(always)]
fn column_to_byte(bits: u64) -> u8 {
    ((bits & COLUMN_A).wrapping_mul(0x8040_2010_0804_0201) >> 56) as u8
}

#[inline(always)]
fn byte_to_column(byte: u64) -> u64 {
    byte.wrapping_mul(0x8040_2010_0804_0201) >> 7 & COLUMN_A
}

/// For rows, columns and both diagonals, the squares whose line has no empty square.
#[inline(always)]
fn full_lines(occupied: u64) -> [u64; 4] {
    let mut rows = occupied;
    let mut columns = occupied;
    for distance in [1, 2, 4] {
        rows &= rows >> distance;
        columns &= columns.rotate_right(8 * distance);
    }
    // Spread the empty squares along the diagonals, masking what would wrap around the side.
    let (mut up_right, mut up_left) = (!occupied, !occupied);
    let (mut down_right, mut down_left) = (!occupied, !occupied);
    for distance in [1, 2, 4] {
        let left = COLUMN_A * (0xff >> distance);
        let right = left << distance;
        up_right |= up_right >> (7 * distance) & right;
        down_left |= down_left << (7 * distance) & left;
        up_left |= up_left >> (9 * distance) & left;
        down_right |= down_right << (9 * distance) & right;
    }
    [(rows & COLUMN_A) * 0xff, columns, !(up_right | down_left), !(up_left | down_right)]
}

const EDGE_STATES: usize = 3usize.pow(8);

/// A byte read as digits in base 3.
static TERNARY: [u16; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = 3 * table[byte / 2] + byte as u16 % 2;
        byte += 1;
    }
    table
};

#[inline(always)]
const fn edge_index(own: u8, other: u8) -> usize {
    TERNARY[own as usize] as usize + 2 * TERNARY[other as usize] as usize
}

/// The stable discs of both colours, for each state of an edge. Either player may fill any empty
/// square next, since a move can be legal through another line.
static STABLE_ON_EDGE: [u8; EDGE_STATES] = {
    let mut table = [0; EDGE_STATES];
    // A move sets a bit of `occupied`, so counting down meets every state after its successors.
    let mut occupied = u8::MAX;
    while occupied > 0 {
        let mut own = occupied;
        loop {
            let other = occupied ^ own;
            let mut stable = occupied;
            let mut empty = !occupied;
            while empty != 0 && stable != 0 {
                let square = empty & empty.wrapping_neg();
                let (won, lost) = (edge_flips(own, other, square), edge_flips(other, own, square));
                stable &= table[edge_index(own | won | square, other ^ won)] & !won;
                stable &= table[edge_index(own ^ lost, other | lost | square)] & !lost;
                empty ^= square;
            }
            table[edge_index(own, other)] = stable;
            if own == 0 {
                break;
            }
            own = (own - 1) & occupied;
        }
        occupied -= 1;
    }
    table
};

/// The discs flipped within one line by a move on the single bit `square`.
pub(crate) const fn edge_flips(mover: u8, opponent: u8, square: u8) -> u8 {
    let (mut above, mut up) = (0, square << 1);
    while up & opponent != 0 {
        above |= up;
        up <<= 1;
    }
    let (mut below, mut down) = (0, square >> 1);
    while down & opponent != 0 {
        below |= down;
        down >>= 1;
    }
    (if up & mover != 0 { above } else { 0 }) | (if down & mover != 0 { below } else { 0 })
}
