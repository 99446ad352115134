//! Edax's FEN: rows from 8 down to 1, `p` for Black, `P` for White, digits for empty squares.

use outflank_board::{Color, Position, Square};

use crate::columns::next_column;
use crate::error::{Error, excerpt};

pub(crate) fn resembles(text: &str) -> bool {
    let rows = text.split_whitespace().next().unwrap_or_default();
    rows.bytes().all(|byte| b"pP/12345678".contains(&byte)) && rows.matches('/').count() > 2
}

/// Where in a line a FEN of any dialect begins: eight short rows between slashes, with a digit.
pub(crate) fn find(line: &str) -> Option<usize> {
    if resembles(line) {
        return Some(0);
    }
    let is_row = |row: &str| {
        (1..=8).contains(&row.len()) && row.bytes().all(|it| b"12345678pPxXoObBwW".contains(&it))
    };
    let is_fen = |word: &&str| {
        let rows = || word.split('/');
        rows().all(is_row)
            && rows().count() == 8
            && word.contains(|it: char| it.is_ascii_digit() || "pP".contains(it))
    };
    let word = line.split(|it: char| !it.is_ascii_alphanumeric() && it != '/').find(is_fen)?;
    Some(word.as_ptr().addr() - line.as_ptr().addr())
}

pub(crate) fn parse(text: &str) -> Result<Position, Error> {
    split(text).map(|(position, _)| position)
}

/// The position, and the text after its side to move and its unused chess fields (`- - 0 1`).
pub(crate) fn split(text: &str) -> Result<(Position, &str), Error> {
    let (rows, rest) = next_column(text).unwrap_or_default();
    let (side, mut rest) = next_column(rest).unwrap_or_default();
    // Fairy-Stockfish lists the discs in hand, and has no castling fields before its counters.
    if rows.contains('[') || rest.trim() == "0 1" {
        let cause = "this is Fairy-Stockfish's FEN, in which the colours differ from Edax's";
        return Err(Error::Ambiguous(format!("{cause}: give 64 squares and the side to move")));
    }
    let squares = rows.rsplit('/').map(parse_row).collect::<Option<String>>();
    let position = squares.and_then(|squares| (squares + side).parse().ok()).ok_or_else(|| {
        let text = excerpt(text);
        Error::malformed(format!("FEN {text:?} needs 8 rows of p, P and digits, and then b or w"))
    })?;
    if let Some(counters) = rest.strip_prefix(" - -") {
        rest = counters.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit());
    }
    Ok((position, rest))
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
