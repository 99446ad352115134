//! What players see in a position: safe moves, frontiers, walls, regions and the squares by
//! corners.

use outflank_board::{Bitboard, Color, Position, Square};

/// Rows 1 and 8, and columns a and h.
pub const EDGES: [Bitboard; 4] = [
    Bitboard::from_bits(0xff),
    Bitboard::from_bits(0xff << 56),
    Bitboard::from_bits(COLUMN_A),
    Bitboard::from_bits(COLUMN_A << 7),
];
/// The two lines from corner to corner.
pub const DIAGONALS: [Bitboard; 2] =
    [Bitboard::from_bits(0x8040_2010_0804_0201), Bitboard::from_bits(0x0102_0408_1020_4080)];
const COLUMN_A: u64 = 0x0101_0101_0101_0101;
/// The fewest discs that make a wall.
const WALL_LENGTH: u32 = 4;

/// The moves that `color` would have if it were its turn.
pub fn moves_of(position: Position, color: Color) -> Bitboard {
    let turn = Position::new(position.discs(Color::Black), position.discs(Color::White), color);
    turn.map_or(Bitboard::EMPTY, Position::legal_moves)
}

/// The squares diagonally beside the corners that are still empty.
pub fn open_x_squares(position: Position) -> Bitboard {
    (position.empty_squares() & Bitboard::CORNERS).neighbors() & !Bitboard::EDGES
}

/// The legal moves that are not on an X-square by an empty corner, and open no corner to the
/// opponent. Taking a corner always counts.
pub fn safe_moves(position: Position) -> Bitboard {
    let out_of_reach = Bitboard::CORNERS & !moves_of(position, !position.side());
    let is_safe = |&square: &Square| {
        let replies = position.play(square.into()).map_or(Bitboard::EMPTY, Position::legal_moves);
        Bitboard::CORNERS.contains(square) || (replies & out_of_reach).is_empty()
    };
    (position.legal_moves() & !open_x_squares(position)).into_iter().filter(is_safe).collect()
}

/// The discs of one colour that touch an empty square.
pub fn frontier(position: Position, color: Color) -> Bitboard {
    position.discs(color) & position.empty_squares().neighbors()
}

/// Each run of four or more frontier discs of one colour in a row or a column, off the edges.
pub fn walls(position: Position, color: Color) -> Vec<Bitboard> {
    let discs = frontier(position, color) & !Bitboard::EDGES;
    let lines = (1..7).flat_map(|index| [0xff << (8 * index), COLUMN_A << index]);
    let runs = lines.flat_map(|line| connected_groups(discs & Bitboard::from_bits(line)));
    runs.filter(|run| run.len() >= WALL_LENGTH).collect()
}

/// The regions of parity: the connected groups of empty squares.
pub fn regions(position: Position) -> Vec<Bitboard> {
    connected_groups(position.empty_squares())
}

/// Whether a disc of `color` on `square` has the opponent's discs on both sides along an edge.
pub fn is_wedge(position: Position, square: Square, color: Color) -> bool {
    let flanks = square.bitboard().neighbors() & position.discs(!color);
    EDGES.iter().any(|edge| edge.contains(square) && (flanks & *edge).len() == 2)
}

fn connected_groups(mut squares: Bitboard) -> Vec<Bitboard> {
    let mut groups = Vec::new();
    while let Some(seed) = squares.first() {
        let mut group = seed.bitboard();
        while !(group.neighbors() & squares & !group).is_empty() {
            group |= group.neighbors() & squares;
        }
        squares &= !group;
        groups.push(group);
    }
    groups
}
