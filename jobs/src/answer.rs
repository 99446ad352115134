use outflank_board::{Bounds, Move, Position};
use outflank_engine::{Line, Report};
use serde::{Deserialize, Serialize};

use crate::text;

/// What is known of a position: an engine's [`Report`] in a form that can be kept in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The position.
    pub position: Position,
    /// The line to play, with the value and bounds of the position itself.
    pub best: Variation,
    /// A line for each move that was valued, best first.
    pub moves: Vec<Variation>,
    /// The share of people who would play each of `moves`, if that was asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shares: Vec<f64>,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

impl Answer {
    /// The answer in an engine's report on `position`.
    pub fn new(position: Position, report: &Report) -> Self {
        Self {
            position,
            best: report.best().into(),
            moves: report.lines().iter().map(Variation::from).collect(),
            shares: Vec::new(),
            nodes: report.nodes(),
            seconds: report.elapsed().as_secs_f64(),
        }
    }

    /// The share of people who would play the first move of `variation`, if that was asked.
    pub fn share_of(&self, variation: &Variation) -> Option<f64> {
        let index = self.moves.iter().position(|it| it.first_move() == variation.first_move())?;
        self.shares.get(index).copied()
    }
}

/// A line of play and its value. The fields mean what the methods of [`Line`] do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variation {
    /// The moves, passes included.
    #[serde(with = "text::words")]
    pub line: Vec<Move>,
    /// The score in discs, proven or estimated.
    pub score: f64,
    /// What is proven of the score.
    pub bounds: Bounds,
    /// How many moves ahead the search looked.
    pub depth: u32,
    /// How sure the search is, in percent, that the lines it skipped do not matter.
    pub confidence: u32,
    /// Whether the value is from an opening book. Then `depth` is the level of the book's search.
    pub is_from_book: bool,
}

impl Variation {
    /// A move with a book's value, which proves nothing and has no known selectivity.
    pub fn from_book(mv: Move, score: f64, level: u32) -> Self {
        let (line, bounds) = (vec![mv], Bounds::UNKNOWN);
        Self { line, score, bounds, depth: level, confidence: 0, is_from_book: true }
    }

    /// The move that begins the line, unless the game is over.
    pub fn first_move(&self) -> Option<Move> {
        self.line.first().copied()
    }
}

impl From<&Line> for Variation {
    fn from(line: &Line) -> Self {
        Self {
            line: line.moves().to_vec(),
            score: line.score().discs(),
            bounds: line.bounds(),
            depth: line.depth(),
            confidence: line.confidence(),
            is_from_book: false,
        }
    }
}
