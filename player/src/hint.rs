//! The best moves of a position, from the opening book and a search together.

use outflank_board::{Move, Position};
use outflank_book::{Book, BookMove};
use outflank_engine::{Line, Report, Score};

use crate::book_policy::{self, BookPolicy};

/// A move's value, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Valuation {
    /// From a search, which may have proven it.
    Search(Line),
    /// From the opening book, and so an estimate.
    Book {
        /// The move, and the book's best play after it.
        line: Vec<Move>,
        /// The book's value, with the player's contempt if the line is drawn.
        score: Score,
        /// The level of the book's search.
        level: u32,
    },
}

impl Valuation {
    /// The move that is valued.
    pub fn mv(&self) -> Move {
        self.line()[0]
    }

    /// The move, and the play that is expected after it.
    pub fn line(&self) -> &[Move] {
        match self {
            Self::Search(line) => line.moves(),
            Self::Book { line, .. } => line,
        }
    }

    /// The expected result for the mover.
    pub fn score(&self) -> Score {
        match self {
            Self::Search(line) => line.score(),
            Self::Book { score, .. } => *score,
        }
    }

    /// Whether the score is proven.
    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Search(line) if line.is_exact())
    }
}

/// The best moves of a position, as every front end shows them. A proof outranks the book, and the
/// book outranks an estimate wherever a [`Player`](crate::Player) would play from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    moves: Vec<Valuation>,
    report: Option<Report>,
}

impl Hint {
    /// Combines the report of a search of `position` with what `book` knows.
    pub fn new(position: Position, report: &Report, book: Option<&Book>) -> Self {
        let known = book_moves(book, BookPolicy::new(position.side(), None, 0.0), position);
        Self::merge(&known, Some(report), report.lines().len())
    }

    /// The first `count` of the `book` moves, which come best first, filled up from `report`.
    pub(crate) fn merge(book: &[Valuation], report: Option<&Report>, count: usize) -> Self {
        let lines = report.map_or(&[][..], Report::lines);
        let is_solved = report.is_some_and(|report| report.best().is_exact());
        let is_proven = |mv| lines.iter().any(|it| it.first_move() == Some(mv) && it.is_exact());
        let known = book.iter().filter(|known| !is_solved && !is_proven(known.mv()));
        let mut moves: Vec<_> = known.cloned().collect();
        // The book's searches were deeper, so an estimate never displaces its best move.
        let leaders = usize::from(moves.first().is_some_and(|first| Some(first) == book.first()));
        for searched in lines.iter().cloned().map(Valuation::Search) {
            if moves.iter().all(|known| known.mv() != searched.mv()) {
                moves.push(searched);
            }
        }
        moves.truncate(count.max(1));
        moves[leaders..].sort_by_cached_key(|valuation| -valuation.score());
        Self { moves, report: report.cloned() }
    }

    /// The moves, best first. There is none when the game is over.
    pub fn moves(&self) -> &[Valuation] {
        &self.moves
    }

    /// The search behind the hint, unless the book had enough moves.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }
}

/// The book's moves, best first, if it knows the position well enough to play from.
pub fn book_moves(book: Option<&Book>, policy: BookPolicy, position: Position) -> Vec<Valuation> {
    let Some(book) = book.filter(|book| book_policy::is_trusted(book, position)) else {
        return Vec::new();
    };
    let valuation = |known: &BookMove| Valuation::Book {
        line: book.line(position, known.mv()),
        score: policy.value(known),
        level: known.level(),
    };
    let mut moves: Vec<_> = book.moves(position).iter().map(valuation).collect();
    moves.sort_by_cached_key(|known| -known.score());
    moves
}
