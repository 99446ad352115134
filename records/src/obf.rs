//! A position on a line, with its answers: `board X; G8:+18; H1:+12;` or `board X % +18`.

use std::fmt;

use outflank_board::{Color, Move, Position};

use crate::error::excerpt;
use crate::record::known;
use crate::transcript::{self, is_separator, next_word, split_remark};
use crate::{Error, Record, fen};

/// Some files end each list of moves with this.
const DUMMY_ITEM: &str = "--:-127";

/// Reads a board and its side, followed by scores or by moves to play from it. Edax's FEN may
/// stand in place of all that.
pub fn parse(line: &str) -> Result<Record, Error> {
    if fen::resembles(line) {
        return fen::parse(line).map(Record::from);
    }
    let (text, remark) = split_remark(line);
    let (position, rest) = split_position(text)?;
    let mut record = Record::from(position);
    if next_word(rest).is_some_and(|(word, _)| !word.contains(':') && transcript::is_moves(word)) {
        transcript::play_line(&mut record, rest)?;
        return Ok(record);
    }
    let rest = read_items(&mut record, rest, resembles_item)?;
    // The percent style puts its answers where OBF has a comment.
    let is_percent_style = record.expected.score.is_none() && line[text.len()..].starts_with('%');
    let remark =
        if is_percent_style { read_items(&mut record, remark, is_answer)? } else { remark };
    record.comment = known(rest.trim_matches(is_separator)).or_else(|| known(remark));
    Ok(record)
}

/// Whether a line is meant as a board, sound or not: nearly all of its beginning is squares.
pub fn resembles(line: &str) -> bool {
    let board = line.bytes().take_while(|byte| !b";%".contains(byte));
    let (mut symbols, mut foreign) = (0, 0);
    for symbol in board.map(char::from).filter(|&symbol| !is_separator(symbol)).take(64) {
        symbols += 1;
        let is_square = matches!(symbol, '-' | '.' | '_' | '0' | '1');
        foreign += usize::from(!is_square && Color::from_symbol(symbol).is_none());
    }
    (symbols >= 8 && 12 * foreign <= symbols) || fen::resembles(line)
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

/// The position, and the text after its side to move.
fn split_position(text: &str) -> Result<(Position, &str), Error> {
    let (head, tail) = text.split_once(';').unwrap_or((text, ""));
    let objection = match head.parse() {
        Ok(position) => return Ok((position, tail)),
        Err(objection) => objection,
    };
    // Other separators, or a side spelled out: gather words until the side is among them.
    let (mut symbols, mut rest) = (String::new(), text);
    while symbols.len() < 65
        && let Some((word, after)) = next_word(rest)
    {
        let is_color = ["black", "white"].iter().any(|color| word.eq_ignore_ascii_case(color));
        symbols += if is_color { &word[..1] } else { word };
        rest = after;
    }
    // With one square too many, the true side is still to come.
    let side_follows = next_word(rest).is_some_and(|(word, _)| {
        word.len() == 1 && word.chars().all(|symbol| Color::from_symbol(symbol).is_some())
    });
    match symbols.parse() {
        Ok(position) if !side_follows => Ok((position, rest)),
        _ => Err(objection.into()),
    }
}

/// Reads words as long as they pass for items, and returns the text that is left.
fn read_items<'a>(
    record: &mut Record,
    mut text: &'a str,
    is_item: fn(&str) -> bool,
) -> Result<&'a str, Error> {
    while let Some((word, mut after)) = next_word(text).filter(|(word, _)| is_item(word)) {
        let (mv, mut score) = word.split_once(':').unwrap_or(("", word));
        if score.is_empty() {
            (score, after) = next_word(after).unwrap_or_default();
        }
        if word != DUMMY_ITEM {
            add_item(record, mv, score)?;
        }
        text = after;
    }
    Ok(text)
}

fn add_item(record: &mut Record, mv: &str, score: &str) -> Result<(), Error> {
    let discs = score.parse::<f32>().ok().filter(|it| it.fract() == 0.0 && it.abs() <= 64.0);
    let discs = discs.ok_or_else(|| {
        Error::malformed(format!("score {:?} is not a whole number from -64 to 64", excerpt(score)))
    })? as i32;
    record.expected.score = record.expected.score.max(Some(discs));
    if mv.is_empty() {
        return Ok(());
    }
    let mv: Move = mv.parse().map_err(|cause| Error::malformed(format!("{cause}")))?;
    match record.position().play(mv) {
        Ok(_) => record.expected.moves.push((mv, discs)),
        Err(_) if mv == Move::Pass && record.position().is_over() => {}
        Err(cause) => return Err(Error::malformed(format!("{mv} has a score, but {cause}"))),
    }
    Ok(())
}

/// Whether a word after the side is meant as a score, rather than as a name.
fn resembles_item(word: &str) -> bool {
    word.starts_with(|symbol: char| symbol.is_ascii_digit() || "+-\u{2212}".contains(symbol))
        || word.split_once(':').is_some_and(|(mv, _)| mv.len() == 2 || mv.parse::<Move>().is_ok())
}

/// Whether a word in a comment is a score. It needs its sign, since `% 40` may number a problem.
fn is_answer(word: &str) -> bool {
    match word.split_once(':') {
        Some((mv, score)) => mv.parse::<Move>().is_ok() && score.parse::<i32>().is_ok(),
        None => word == "0" || (word.starts_with(['+', '-']) && word.parse::<i32>().is_ok()),
    }
}
