//! Move lists as people paste them: `f5d6c3`, `1. F5 D6 2. C3`, `Tiger: f5, d6, c3`.

use std::fmt;

use outflank_board::{Game, Move, Position};

use crate::error::Error;
use crate::formats::builder::square_chars;
use crate::guess::move_line::MoveLine;
use crate::normalize::normalize;
use crate::record::Record;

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
        let mut text = String::with_capacity(2 * game.history().len());
        game.moves().filter_map(Move::square).for_each(|square| text.extend(square_chars(square)));
        f.write_str(&text)
    })
}
