//! Move lists as people paste them: `f5d6c3`, `1. F5 D6 2. C3`, `Tiger: f5, d6, c3`.

mod line;
mod play;
mod words;

use std::fmt;

use outflank_board::{Game, Move, Position};

use crate::normalize::normalize;
use crate::{Error, Record};
pub(crate) use line::MoveLine;
pub(crate) use play::{check_comment, label};

/// Reads one game from the standard start. A name before the moves becomes its comment, or else a
/// score or name after them.
pub fn parse(line: &str) -> Result<Record, Error> {
    MoveLine::new(&normalize(line)).game()
}

/// The squares run together. A game from another start, or with no moves, begins `board side;`.
pub fn display(game: &Game) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        if game.start() != Position::START || game.history().is_empty() {
            write!(f, "{};", game.start())?;
        }
        write!(f, "{}", squares(game))
    })
}

/// The squares run together, whatever the start.
pub(crate) fn squares(game: &Game) -> impl fmt::Display {
    fmt::from_fn(|f| game.moves().filter_map(Move::square).try_for_each(|it| write!(f, "{it}")))
}

/// Splits a line at the mark of a comment, which is left out.
pub(crate) fn split_remark(line: &str) -> (&str, &str) {
    let (text, remark) = line.split_once(['%', '#']).unwrap_or((line, ""));
    text.split_once("//").unwrap_or((text, remark))
}

/// Whether a character separates the columns of a line.
pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '|')
}

/// The first column, and the text after it.
pub(crate) fn next_column(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    (!text.is_empty()).then(|| text.split_at(text.find(is_separator).unwrap_or(text.len())))
}

pub(crate) fn columns(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|column| !column.is_empty())
}
