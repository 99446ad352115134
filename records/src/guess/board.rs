//! Reads a line that holds a board, with the scores, moves or comment around it.

use outflank_board::{Color, Move};

use super::find_board::{self, BoardLine, has_embedded_board};
use super::move_line::MoveLine;
use super::play::{check_comment, label};
use crate::columns::{columns, is_separator, next_column, split_comment};
use crate::error::{Error, excerpt};
use crate::record::{Record, known};

/// A placeholder with which some OBF files end each list of scored moves.
const DUMMY_ITEM: &str = "--:-127";

/// Reads a normalised line, whose side to move may have been stated elsewhere.
pub(crate) fn parse(line: &str, side: Option<Color>) -> Result<Record, Error> {
    let found = find_board::find(line, side)?;
    let mut record = Record::from(found.position);
    if holds_moves_to_play(found.rest) {
        MoveLine::new(found.rest).continue_game(&mut record)?;
    } else {
        check_comment(found.rest)?;
        read_answers(&mut record, &found)?;
    }
    let moves_before = MoveLine::new(found.label);
    if moves_before.legal_as_game() >= 2 {
        let mut game = moves_before.game()?;
        if !game.ends_at(record.position()) {
            return Err(Error::malformed("the moves before the board do not lead to it"));
        }
        (game.expected, game.comment) = (record.expected, record.comment);
        return Ok(game);
    }
    if has_embedded_board(found.label) {
        return Err(Error::malformed("a damaged board comes before another on this line"));
    }
    record.comment = record.comment.take().or_else(|| label(found.label));
    Ok(record)
}

/// Whether the text after a board goes on with the game, as in `board X;f5d6`. One move in a column
/// of its own, or with a score beside it, is the answer to the position instead.
fn holds_moves_to_play(rest: &str) -> bool {
    let text = split_comment(rest).0;
    let is_numbering = |column: &&str| column.ends_with('.') && column.len() <= 3;
    let Some(first) = columns(text).find(|column| !is_numbering(column)) else { return false };
    let (first_word, moves) = (MoveLine::new(first), MoveLine::new(text));
    if first.contains(':') || first_word.has_names() || first_word.squares() == 0 {
        return first.parse() == Ok(Move::Pass) && moves.squares() > 0;
    }
    let is_alone = columns(text).filter(|column| !is_numbering(column)).count() == 1;
    moves.length() > 1 || (is_alone && !text.contains([',', '\t', '|']))
}

/// Reads the scores after a board, and keeps any other text as the comment.
fn read_answers(record: &mut Record, found: &BoardLine) -> Result<(), Error> {
    let (text, remark) = split_comment(found.rest);
    // A bare number is a score only in OBF's place for it. In any other column it may be an index,
    // a count or a square.
    let is_obf = found.is_side_attached && text.trim_start_matches(' ').starts_with([';', ',']);
    let is_signed = |word: &str| word.starts_with(['+', '-']) || word == "0";
    let numbers = || columns(text).filter(|word| word.parse::<f32>().is_ok());
    let is_closed = text.trim().starts_with(';') && text.trim().ends_with(';');
    let has_scores =
        is_obf && (numbers().all(is_signed) || (is_closed && columns(text).count() == 1));
    let is_item = |word: &str| match word.split_once(':') {
        Some((mv, _)) => mv.parse::<Move>().is_ok() || (is_obf && resembles_square(mv)),
        None => has_scores && (is_signed(word) || word.bytes().all(|it| it.is_ascii_digit())),
    };
    let rest = read_items(record, text, is_item)?;
    // In `board X % +18`, the answers stand where OBF has a comment.
    let is_percent_style =
        record.expected.score.is_none() && found.rest[text.len()..].starts_with('%');
    let remark = if is_percent_style { read_items(record, remark, is_answer)? } else { remark };
    record.comment = known(rest.trim_matches(is_separator)).or_else(|| known(remark));
    Ok(())
}

/// Reads columns as long as they are scores or `move:score` items, and returns the text that is
/// left.
fn read_items<'a>(
    record: &mut Record,
    mut text: &'a str,
    is_item: impl Fn(&str) -> bool,
) -> Result<&'a str, Error> {
    while let Some((word, mut after)) = next_column(text).filter(|(word, _)| is_item(word)) {
        let (mv, mut score) = word.split_once(':').unwrap_or(("", word));
        if score.is_empty() {
            (score, after) = next_column(after).unwrap_or_default();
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

fn resembles_square(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, b'0'..=b'9'] if letter.is_ascii_alphabetic())
}

/// Whether a word in a comment is a score. It needs its sign, since `% 40` may number a problem.
fn is_answer(word: &str) -> bool {
    match word.split_once(':') {
        Some((mv, score)) => mv.parse::<Move>().is_ok() && score.parse::<i32>().is_ok(),
        None => word == "0" || (word.starts_with(['+', '-']) && word.parse::<i32>().is_ok()),
    }
}
