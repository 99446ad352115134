//! A position on a line, with its answers: `board X; G8:+18; H1:+12;` or `board X % +18`.

use std::fmt;

use outflank_board::Move;

use crate::error::Error;
use crate::guess::board;
pub use crate::guess::find_board::resembles;
use crate::normalize::normalize;
use crate::record::Record;

/// Reads a board and its side, or Edax's FEN, followed by scores or by moves to play from it. An
/// identifier before it, or other columns after it, become the comment.
pub fn parse(line: &str) -> Result<Record, Error> {
    board::parse(&normalize(line), None)
}

/// The last position and its expected scores, on one line with no line end.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write!(f, "{};", record.position())?;
        let expected = &record.expected;
        let best_listed = expected.moves.iter().map(|&(_, score)| score).max();
        if let Some(score) = expected.score.filter(|&score| Some(score) != best_listed) {
            write!(f, " {score:+};")?;
        }
        expected.moves.iter().try_for_each(|(mv, score)| match mv {
            Move::Play(square) => write!(f, " {}:{score:+};", square.to_string().to_uppercase()),
            Move::Pass => write!(f, " PS:{score:+};"),
        })
    })
}
