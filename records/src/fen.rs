//! Edax's FEN: rows from 8 down to 1, `p` for Black, `P` for White, digits for empty squares.

use outflank_board::{Color, Position, Square};

use crate::Error;
use crate::error::excerpt;

pub(crate) fn resembles(text: &str) -> bool {
    let rows = text.split_whitespace().next().unwrap_or_default();
    rows.bytes().all(|byte| b"pP/12345678".contains(&byte)) && rows.matches('/').count() > 2
}

pub(crate) fn parse(text: &str) -> Result<Position, Error> {
    let as_board = || {
        let mut fields = text.split_whitespace();
        let rows = fields.next()?.rsplit('/').map(parse_row).collect::<Option<String>>()?;
        (rows + fields.next()?).parse().ok()
    };
    as_board().ok_or_else(|| {
        let text = excerpt(text);
        Error::malformed(format!("FEN {text:?} needs 8 rows of 8 squares, and then b or w"))
    })
}

fn parse_row(row: &str) -> Option<String> {
    let squares = row.chars().map(|symbol| match symbol {
        'p' => Some("X"),
        'P' => Some("O"),
        _ => "--------".get(..symbol.to_digit(10)? as usize),
    });
    squares.collect::<Option<String>>().filter(|row| row.len() == 8)
}

pub(crate) fn text(position: Position) -> String {
    let row = |row| {
        let discs = (0..8).filter_map(|column| Square::new(column, row));
        let symbols = discs.map(|square| match position.disc_at(square) {
            Some(Color::Black) => 'p',
            Some(Color::White) => 'P',
            None => '-',
        });
        let shorten = |row: String, run| row.replace(&"-".repeat(run), &run.to_string());
        (1..=8).rev().fold(symbols.collect(), shorten)
    };
    let side = if position.side() == Color::Black { 'b' } else { 'w' };
    format!("{} {side} - - 0 1", (0..8).rev().map(row).collect::<Vec<_>>().join("/"))
}
