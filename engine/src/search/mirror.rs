//! Symmetry at the root. A position's rotations and reflections (its "mirror images") should all
//! get one value from an empty table. But the network is not exactly symmetric, and the order of
//! moves depends on their squares. So the root is transformed to one orientation before it is
//! searched.

use std::iter;

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Bitboard, Position, Square, Symmetry};

use crate::{Line, table::TranspositionTable};

/// The symmetry under which to search a position: the one that makes it canonical, unless the
/// table knows the position or one of its children under the `last` search's symmetry. In a game,
/// changing the symmetry would make the table's entries useless.
pub fn orientation(position: Position, last: Symmetry, table: &TranspositionTable) -> Symmetry {
    let board = Board::from(position).transformed(last);
    // A position whose mover must pass is stored as the position after the pass.
    let board = if position.must_pass() { board.passed() } else { board };
    let children = Scalar.legal_moves(board).into_iter().map(|square| Scalar.play(board, square));
    let is_known = iter::once(board).chain(children).any(|board| table.probe(board).is_some());
    if is_known { last } else { position.canonical().1 }
}

/// The symmetries other than the identity that leave a board unchanged. Most boards have none.
pub struct SelfSymmetries(Vec<Symmetry>);

impl SelfSymmetries {
    pub fn of(board: Board) -> Self {
        let others = Symmetry::ALL[1..].iter().copied();
        Self(others.filter(|&symmetry| board.transformed(symmetry) == board).collect())
    }

    /// One move of each set that mirror each other.
    pub fn distinct(&self, moves: Bitboard) -> impl Iterator<Item = Square> {
        moves.into_iter().filter(|&square| self.0.iter().all(|it| it.square(square) >= square))
    }

    /// Each line, followed by its mirror images that begin with other moves.
    pub fn with_images(&self, lines: Vec<Line>) -> Vec<Line> {
        let mut all = Vec::<Line>::new();
        for line in lines {
            let images: Vec<_> = self.0.iter().map(|&it| line.clone().transformed(it)).collect();
            all.push(line);
            for image in images {
                if all.iter().all(|listed| listed.first_move() != image.first_move()) {
                    all.push(image);
                }
            }
        }
        all
    }
}
