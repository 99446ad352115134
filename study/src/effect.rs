//! What one move does to mobility, corners and edges.

use outflank_board::{Bitboard, Color, Position, Square};

/// What players talk about when they explain a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// How many moves each side has.
    Mobility,
    /// The corners and the squares next to them.
    Corners,
    /// The discs on the rim.
    Edges,
    /// Who gets the last move in a region.
    Parity,
    /// The count of discs.
    Discs,
}

/// One thing that a move does. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    pub(crate) mover: Color,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    EndsGame,
    OpponentMoves { before: u32, after: u32 },
    OwnMoves { before: u32, after: u32 },
    TakesCorner(Bitboard),
    OpensCorners(Bitboard),
    LeavesCornersOpen(Bitboard),
    ClosesCorners(Bitboard),
    TouchesCorner(Bitboard),
    ThreatensCorners(Bitboard),
    NoCornerInReach,
    EdgeDiscs { gained: u32, made_stable: u32 },
}

impl Effect {
    /// What this effect is about.
    pub fn topic(&self) -> Topic {
        match self.kind {
            Kind::EndsGame | Kind::OpponentMoves { .. } | Kind::OwnMoves { .. } => Topic::Mobility,
            Kind::EdgeDiscs { .. } => Topic::Edges,
            _ => Topic::Corners,
        }
    }
}

/// What a move does to mobility, then to corners, then to edges. An illegal move does nothing.
pub fn effects(before: Position, square: Square) -> Vec<Effect> {
    let Ok(after) = before.play(square.into()) else { return Vec::new() };
    let mover = before.side();
    let gained = after.discs(mover) & !before.discs(mover) & Bitboard::EDGES;
    let stable = after.stable_discs(mover) & !before.stable_discs(mover) & Bitboard::EDGES;
    let edges = Kind::EdgeDiscs { gained: gained.len(), made_stable: stable.len() };
    let kinds = [on_mobility(before, after), on_corners(before, square, after), vec![edges]];
    kinds.into_iter().flatten().map(|kind| Effect { mover, kind }).collect()
}

fn on_mobility(before: Position, after: Position) -> Vec<Kind> {
    if after.is_over() {
        return vec![Kind::EndsGame];
    }
    let counts = |color| [before, after].map(|position| moves_of(position, color).len());
    let (own, other) = (counts(before.side()), counts(!before.side()));
    vec![
        Kind::OpponentMoves { before: other[0], after: other[1] },
        Kind::OwnMoves { before: own[0], after: own[1] },
    ]
}

fn on_corners(before: Position, square: Square, after: Position) -> Vec<Kind> {
    let (mover, played) = (before.side(), square.bitboard());
    let reach = |position, color| moves_of(position, color) & Bitboard::CORNERS;
    let (had, has) = (reach(before, !mover), reach(after, !mover));
    let fact = |corners: Bitboard, kind: fn(Bitboard) -> Kind| {
        (!corners.is_empty()).then(|| kind(corners))
    };
    let facts = [
        fact(played & Bitboard::CORNERS, Kind::TakesCorner),
        fact(has & !had, Kind::OpensCorners),
        fact(has & had, Kind::LeavesCornersOpen),
        fact(had & !has & !played, Kind::ClosesCorners),
        fact(empty_corner_beside(after, square) & !has, Kind::TouchesCorner),
        fact(reach(after, mover), Kind::ThreatensCorners),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    if facts.is_empty() { vec![Kind::NoCornerInReach] } else { facts }
}

pub(crate) fn empty_corner_beside(position: Position, square: Square) -> Bitboard {
    square.bitboard().neighbors() & Bitboard::CORNERS & position.empty_squares()
}

/// The moves that `color` would have if it were its turn.
pub(crate) fn moves_of(position: Position, color: Color) -> Bitboard {
    let turn = Position::new(position.discs(Color::Black), position.discs(Color::White), color);
    turn.map_or(Bitboard::EMPTY, Position::legal_moves)
}
