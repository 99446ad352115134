//! Single positions, for the npm package. Unlike in a page's games, a forced pass is a move here.

use outflank_board::{Color, Position};
use outflank_book::{Book, BookMove, Opening};
use outflank_records::{Reader, Record};
use outflank_study::json::Side;
use serde::Serialize;

use super::Error;
use super::job::{MoveValue, ValueKind};

/// A position, and what the rules say of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionFacts {
    /// X, O or - for each square from a1 to h8. X is Black.
    board: String,
    side: Side,
    /// Only "pass" if the side must pass, and empty once the game is over.
    legal: Vec<String>,
    black: u32,
    white: u32,
    /// Black's score, once the game is over.
    #[serde(rename = "final")]
    final_score: Option<i32>,
    /// The name of the opening that ends in this position.
    opening: Option<&'static str>,
}

impl From<Position> for PositionFacts {
    fn from(position: Position) -> Self {
        Self {
            board: position.squares_text(),
            side: position.side().into(),
            legal: position.successors().map(|(mv, _)| mv.to_string()).collect(),
            black: position.discs(Color::Black).len(),
            white: position.discs(Color::White).len(),
            final_score: position.outcome().map(|outcome| outcome.score(Color::Black)),
            opening: Opening::at(position).map(Opening::name),
        }
    }
}

/// The one game or position that a text holds, in any format. A blank text is the standard start.
pub fn read(text: &str) -> Result<Record, Error> {
    if text.trim().is_empty() {
        return Ok(Position::START.into());
    }
    let mut records = Reader::from_bytes(text.as_bytes())?.map(|(_, record)| record);
    let record = records.next().ok_or(Error::NoRecord)??;
    records.next().transpose()?.map_or(Ok(record), |_| Err(Error::SeveralRecords))
}

/// The moves that a book knows, best first.
pub fn book_moves(book: &Book, position: Position) -> Vec<MoveValue> {
    let value = |known: &BookMove| MoveValue {
        r#move: known.mv().to_string(),
        score: known.value().discs(),
        kind: book.proven(position, known.mv()).map_or(ValueKind::Book, |_| ValueKind::Exact),
    };
    book.moves(position).iter().map(value).collect()
}
