//! A search and an opening book, combined into one opinion of a position.

use outflank_board::{Bounds, Move, Position};
use outflank_book::{Book, BookMove};
use outflank_engine::{Line, Report, Score};

use crate::book_policy;

/// A move's value, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Valuation {
    /// From a search, which may have proven it.
    Search(Line),
    /// From the opening book, and so an estimate.
    Book(BookMove),
}

impl Valuation {
    /// The move that is valued, unless the game is over.
    pub fn first_move(&self) -> Option<Move> {
        match self {
            Self::Search(line) => line.first_move(),
            Self::Book(known) => Some(known.mv()),
        }
    }

    /// The expected result for the mover.
    pub fn score(&self) -> Score {
        match self {
            Self::Search(line) => line.score(),
            Self::Book(known) => known.value(),
        }
    }
}

/// The values of a position's best moves. What a search has proven outranks the book, and the book
/// outranks an estimate in any position that a [`Player`](crate::Player) would play from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Appraisal {
    best: Valuation,
    moves: Vec<Valuation>,
}

impl Appraisal {
    /// Combines the report of a search of `position` with what `book` knows.
    pub fn new(position: Position, report: &Report, book: Option<&Book>) -> Self {
        let searched = report.lines().iter().cloned().map(Valuation::Search);
        let is_trusted = |book: &&Book| book_policy::is_trusted(book, position);
        let Some(book) = book.filter(|_| proves_nothing(report.best())).filter(is_trusted) else {
            return Self {
                best: Valuation::Search(report.best().clone()),
                moves: searched.collect(),
            };
        };
        let is_proven = |mv| {
            report.lines().iter().any(|line| line.first_move() == Some(mv) && !proves_nothing(line))
        };
        let known = book.moves(position).into_iter().filter(|known| !is_proven(known.mv()));
        let mut moves: Vec<_> = known.map(Valuation::Book).collect();
        // An estimate competes with the book only if the book has too few moves to fill the list.
        let is_unlisted =
            |line: &Valuation| moves.iter().all(|known| known.first_move() != line.first_move());
        let others: Vec<_> = searched.filter(is_unlisted).collect();
        moves.extend(others);
        moves.truncate(report.lines().len().max(1));
        moves.sort_by_key(|valuation| -valuation.score());
        Self { best: moves[0].clone(), moves }
    }

    /// The move to play, with the value of the position itself.
    pub fn best(&self) -> &Valuation {
        &self.best
    }

    /// As many moves as the search valued, best first.
    pub fn moves(&self) -> &[Valuation] {
        &self.moves
    }
}

fn proves_nothing(line: &Line) -> bool {
    line.bounds() == Bounds::UNKNOWN
}
