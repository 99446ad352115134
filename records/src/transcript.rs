//! Move lists as people paste them: `f5d6c3`, `1. F5 D6 2. C3`, `f5, d6, c3 Tiger`.

use std::fmt;

use outflank_board::{Game, Move, Position};

use crate::record::known;
use crate::{Error, MoveNote, Record};

/// Reads one game from the standard start. A score or name after the moves becomes its comment.
pub fn parse(line: &str) -> Result<Record, Error> {
    let mut record = Record::default();
    play_line(&mut record, line)?;
    if record.game().history().is_empty() {
        return Err(record.not_a_move(line.trim()));
    }
    Ok(record)
}

/// The squares run together. A game from another start, or with no moves, begins `board side;`.
pub fn display(game: &Game) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        if game.start() != Position::START || game.history().is_empty() {
            write!(f, "{};", game.start())?;
        }
        game.moves().filter_map(Move::square).try_for_each(|square| write!(f, "{square}"))
    })
}

/// Whether a line is meant as moves, sound or not, rather than as a title.
pub(crate) fn resembles(line: &str) -> bool {
    let mut words = words(split_remark(line).0).filter(|word| !is_number(word));
    let Some(first) = words.next() else { return false };
    let later_squares: usize = words.map(count_squares).sum();
    begins_with_square(first)
        || count_squares(first) >= 2
        || later_squares >= if resembles_move(first) { 1 } else { 3 }
}

/// Plays a line's moves, and keeps what follows them as the comment.
pub(crate) fn play_line(record: &mut Record, line: &str) -> Result<(), Error> {
    let (text, remark) = split_remark(line);
    let mut after_moves = text;
    let mut rest = text;
    while let Some((word, after)) = next_word(rest) {
        if is_moves(word) {
            play_word(record, word)?;
            after_moves = after;
        } else if !is_number(word) {
            // A mistyped move must not pass for a name, and cut the game short in silence.
            if resembles_move(word) || words(after).any(has_square) {
                return play_word(record, word);
            }
            break;
        }
        rest = after;
    }
    record.comment = known(after_moves.trim_matches(is_separator)).or_else(|| known(remark));
    Ok(())
}

/// Plays the moves that are run together in one word.
pub(crate) fn play_word(record: &mut Record, word: &str) -> Result<(), Error> {
    for mv in moves_in(word) {
        let mv = mv.map_err(|text| record.not_a_move(text))?;
        record.replay(None, mv, MoveNote::default())?;
    }
    Ok(())
}

/// The moves of a word such as `12.f5-d6`, and then any text that is not a move.
fn moves_in(word: &str) -> impl Iterator<Item = Result<Move, &str>> {
    let unnumbered = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let mut rest = if unnumbered.starts_with(['.', ')', ':']) { unnumbered } else { word };
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(['.', '(', ')', ':']);
        if !rest.starts_with("--") {
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        let length =
            if rest.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("pass")) { 4 } else { 2 };
        let mv = rest.split_at_checked(length).and_then(|(mv, after)| {
            // `a10` is not a1.
            let is_whole = !after.starts_with(|symbol: char| symbol.is_ascii_digit());
            Some((mv.parse().ok().filter(|_| is_whole)?, after))
        });
        let (item, after) = mv.map_or((Err(rest), ""), |(mv, after)| (Ok(mv), after));
        (!std::mem::replace(&mut rest, after).is_empty()).then_some(item)
    })
}

/// Splits a line at the mark of a comment, which is left out.
pub(crate) fn split_remark(line: &str) -> (&str, &str) {
    let (text, remark) = line.split_once(['%', '#']).unwrap_or((line, ""));
    text.split_once("//").unwrap_or((text, remark))
}

pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '|')
}

/// The first word, and the text after it.
pub(crate) fn next_word(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    (!text.is_empty()).then(|| text.split_at(text.find(is_separator).unwrap_or(text.len())))
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether a word holds one or more moves and nothing else.
pub(crate) fn is_moves(word: &str) -> bool {
    moves_in(word).next().is_some() && moves_in(word).all(|mv| mv.is_ok())
}

/// Whether a word holds only moves, and not only passes: `--` may be a dash in a name.
fn has_square(word: &str) -> bool {
    is_moves(word) && moves_in(word).any(|mv| matches!(mv, Ok(Move::Play(_))))
}

/// Whether a word is a move number, a score or a result: `12.`, `-18`, `47-17`, `1/2-1/2`, `*`.
pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || b"+-.:/()*".contains(&byte))
}

/// Whether a word is more likely a mistyped move than a name: `f5d`, `z9`, `c`, `55d6c3`.
fn resembles_move(word: &str) -> bool {
    match word.as_bytes() {
        [letter] => matches!(letter, b'a'..=b'h'),
        [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic() => true,
        [b'0'..=b'9', letter] => letter.is_ascii_alphabetic(),
        _ => begins_with_square(word) || count_squares(word) >= 2,
    }
}

fn begins_with_square(word: &str) -> bool {
    matches!(moves_in(word).next(), Some(Ok(Move::Play(_))))
}

pub(crate) fn count_squares(text: &str) -> usize {
    let pairs = text.as_bytes().windows(2);
    pairs.filter(|pair| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])).count()
}
