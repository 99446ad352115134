//! What the model sees of a move. Each feature selects one row of the network.
//!
//! The functions are `#[inline]` so that `outflank-train`, which is optimised in every profile,
//! compiles them for itself.

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Bitboard, Position, Square, Symmetry};
use outflank_engine::Score;

use super::{openings::OpeningTable, values::ValuedMove};

/// The features of one move.
pub const FEATURES: usize = 21;
/// The rows that all features select from.
pub const ROWS: usize = 59_146;
/// The parts of a game, of six moves each.
pub const STAGES: usize = 10;

const TOP_EDGE: Bitboard = Bitboard::from_bits(0xff);
const LEFT_EDGE: Bitboard = Bitboard::from_bits(0x0101_0101_0101_0101);
const LONG_DIAGONAL: Bitboard = Bitboard::from_bits(0x8040_2010_0804_0201);
/// The squares from a1 to c3, without c3.
const CORNER_BLOCK: Bitboard = Bitboard::from_bits(0x03_0707);
/// The ways to fill eight squares.
const PATTERNS: u32 = 3u32.pow(8);
/// The values of [`loss_step`].
const LOSS_STEPS: u32 = 22;

/// A move as the network sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveFeatures {
    /// The row that each feature selects.
    pub rows: [u16; FEATURES],
    /// The square root of what the move loses by the search, in eighths of a disc.
    pub loss_step: u16,
}

/// The part of the game that a position is in, from 0 at the end.
#[inline]
pub fn stage(position: Position) -> usize {
    (position.empties().saturating_sub(1) as usize / 6).min(STAGES - 1)
}

/// The features of each of a position's moves. Mirror images have the same features.
#[inline]
pub fn features(
    position: Position,
    moves: &[ValuedMove],
    openings: &OpeningTable,
) -> Vec<MoveFeatures> {
    let best = |value: fn(&ValuedMove) -> Score| moves.iter().map(value).max().unwrap_or_default();
    let (best_static, best_searched) = (best(|mv| mv.static_value), best(|mv| mv.searched_value));
    let popularities = openings.popularities(position, moves.iter().map(|mv| mv.square));
    let top_popularity = popularities.iter().copied().max().unwrap_or(0);
    let images =
        Symmetry::ALL.map(|symmetry| (symmetry, Board::from(position).transformed(symmetry)));
    let stage = (stage(position) as u32, STAGES as u32);

    let describe = |(mv, popularity): (&ValuedMove, u32)| {
        let mut rows = Rows::default();
        // The image in which the move has the lowest square, which is in the triangle a1-d1-d4.
        let image =
            images.iter().map(|&(symmetry, board)| (symmetry.square(mv.square), board)).min();
        let (square, board) = image.expect("there are eight images");
        add_shape(&mut rows, board, square, stage);

        let static_loss = loss_step(best_static - mv.static_value);
        let searched_loss = loss_step(best_searched - mv.searched_value);
        let better_moves = moves.iter().filter(|it| it.static_value > mv.static_value).count();
        rows.add([(static_loss, LOSS_STEPS), stage]);
        rows.add([(searched_loss, LOSS_STEPS), stage]);
        rows.add([(static_loss, 14), (searched_loss, 14)]);
        rows.add([(lead_step(best_searched), 13), (searched_loss / 2, 8), (stage.0 / 2, 3)]);
        rows.add([(better_moves as u32, 8), (moves.len() as u32 / 2, 8)]);
        rows.add([(popularity, 16), (top_popularity, 16)]);
        rows.add([(popularity.min(1) * (1 + top_popularity - popularity), 12), stage]);
        debug_assert_eq!((rows.count, rows.table_start), (FEATURES, ROWS as u32));
        MoveFeatures { rows: rows.selected, loss_step: searched_loss as u16 }
    };
    moves.iter().zip(popularities).map(describe).collect()
}

/// Adds what a player can see without looking ahead. `square` is in the triangle a1-d1-d4.
#[inline]
fn add_shape(rows: &mut Rows, before: Board, square: Square, stage: (u32, u32)) {
    let flips = Scalar.flips(before, square);
    let after = before.after(square, flips);
    let (row, column) = (u32::from(square.row()), u32::from(square.column()));
    let place = (column * (column + 1) / 2 + row, 10);
    let around = square.bitboard().neighbors();

    rows.add([place, stage]);
    let frontier_flips = flips & after.empty_squares().neighbors();
    rows.add([(flips.len() - 1, 8), (frontier_flips.len(), 6), stage]);
    let directions =
        around.into_iter().fold(0, |bits, it| 2 * bits + u32::from(flips.contains(it)));
    rows.add([place, (directions, 256)]);
    // A square on the edge has at most five neighbours, so each such square has room of its own.
    let edge_offset = if row == 0 { column * 3u32.pow(5) } else { 0 };
    rows.add([(row, 3), (pattern(before, around) + edge_offset, PATTERNS)]);
    let own_row = Bitboard::from_bits(TOP_EDGE.bits() << (8 * row));
    for squares in [TOP_EDGE, LEFT_EDGE, LONG_DIAGONAL, CORNER_BLOCK, own_row] {
        rows.add([(pattern(after, squares), PATTERNS)]);
    }

    let (old_replies, replies) = (Scalar.legal_moves(before.passed()), Scalar.legal_moves(after));
    let (old_moves, moves) = (Scalar.legal_moves(before), Scalar.legal_moves(after.passed()));
    let only_in = |first: Bitboard, second: Bitboard, size| ((first & !second).len(), size);
    let corners = |squares: Bitboard| ((squares & Bitboard::CORNERS).len(), 3);
    rows.add([(replies.len(), 14), stage]);
    rows.add([only_in(replies, old_replies, 6), only_in(old_replies, replies, 5), stage]);
    rows.add([only_in(moves, old_moves, 4), only_in(old_moves, moves, 7), stage]);
    rows.add([corners(old_replies), corners(replies), corners(old_moves), corners(moves), stage]);
    let region = empty_region(before, square);
    let is_contested = (u32::from(old_replies.contains(square)), 2);
    rows.add([(region.len() - 1, 10), is_contested, ((replies & region).len(), 3), stage]);
}

/// The rows that a move's features select. Each feature has a table of its own, after the last.
#[derive(Default)]
struct Rows {
    selected: [u16; FEATURES],
    count: usize,
    table_start: u32,
}

impl Rows {
    /// Adds a feature with these coordinates, each with its number of values. A coordinate beyond
    /// its last value counts as that value.
    #[inline]
    fn add<const N: usize>(&mut self, coordinates: [(u32, u32); N]) {
        let (mut row, mut table_size) = (0, 1);
        for (value, size) in coordinates {
            row = row * size + value.min(size - 1);
            table_size *= size;
        }
        self.selected[self.count] = (self.table_start + row) as u16;
        self.count += 1;
        self.table_start += table_size;
    }
}

/// The contents of some squares, as a number in base 3.
#[inline]
fn pattern(board: Board, squares: Bitboard) -> u32 {
    let digit =
        |it| u32::from(board.mover.contains(it)) + 2 * u32::from(board.opponent.contains(it));
    squares.into_iter().fold(0, |number, square| 3 * number + digit(square))
}

/// The empty squares that are connected with `square`.
#[inline]
fn empty_region(board: Board, square: Square) -> Bitboard {
    let mut region = square.bitboard();
    loop {
        let grown = region | (region.neighbors() & board.empty_squares());
        if grown == region {
            return region;
        }
        region = grown;
    }
}

/// A loss on a scale that is fine near zero: 2 for a disc, 8 for 8 discs and 16 for 32.
#[inline]
fn loss_step(loss: Score) -> u32 {
    ((loss.discs() * 8.0).ceil() as u32).isqrt().min(LOSS_STEPS - 1)
}

/// A value on a scale from 0 to 12 that is fine near a draw, which is 6.
#[inline]
fn lead_step(value: Score) -> u32 {
    let steps = (value.discs().abs() as u32).isqrt().min(6);
    if value < Score::default() { 6 - steps } else { 6 + steps }
}
