//! Plays the moves of a line into a record, and keeps the text around them.

use outflank_board::{Move, Position};

use super::find_board::has_embedded_board;
use super::move_line::{COLUMN_MARKS, CONVINCING_MOVES, MoveLine};
use super::words::{self, Word, WordKind, moves_in};
use crate::columns::{is_separator, split_comment};
use crate::error::{Error, excerpt};
use crate::field_names::Role;
use crate::record::{Record, known};

impl MoveLine<'_> {
    /// Reads the line as a game from the standard start.
    pub(crate) fn game(&self) -> Result<Record, Error> {
        let (mut record, start) = (Record::default(), self.start_of_game());
        let Some(first) = self.words.get(start) else {
            return Err(record.not_a_move(self.text.trim()));
        };
        let follows_prose = start > 0 && self.words[start - 1].kind == WordKind::Name;
        if follows_prose && self.squares() == 1 && !first.gap.contains(COLUMN_MARKS) {
            let text = excerpt(self.text.trim());
            return Err(Error::Ambiguous(format!(
                "{text:?} may be a title or a game of one move: begin a title with #, or put a \
                 colon before the move"
            )));
        }
        self.play_from(start, &mut record)?;
        record.comment = label(&self.text[..first.start]).or(record.comment.take());
        Ok(record)
    }

    /// Plays the line's moves after those that a record has.
    pub(crate) fn continue_game(&self, record: &mut Record) -> Result<(), Error> {
        match self.first_move() {
            start if start < self.words.len() => self.play_from(start, record),
            _ => self.play_strictly(record),
        }
    }

    /// Plays a text that must hold nothing but moves and numbers.
    fn play_strictly(&self, record: &mut Record) -> Result<(), Error> {
        let mut end = 0;
        for word in self.words.iter().filter(|word| word.kind != WordKind::Number) {
            play_word(record, word)?;
            end = word.end();
        }
        self.play_closing_pass(record, end)
    }

    /// Plays the moves from word `start` on, and keeps what follows them as the comment.
    fn play_from(&self, start: usize, record: &mut Record) -> Result<(), Error> {
        let (mut end, mut last_move) = (self.words[start].start, None);
        let is_bracketed = self.words[start].gap.contains('(');
        for (index, word) in self.outside_brackets(start) {
            if index > start && self.begins_comment(index) {
                break;
            }
            let is_column = index > start && self.begins_column(word, last_move);
            let next = self.words.get(index + 1).filter(|next| next.holds_moves());
            match word.kind {
                WordKind::Number => continue,
                WordKind::Color(color) if next.is_some() => {
                    let position = record.position();
                    // The colour before a move must be the side to move, or its opponent after a
                    // forced pass.
                    if (color == position.side()) == position.must_pass() {
                        return Err(record.not_a_move(word.text));
                    }
                    continue;
                }
                WordKind::Moves if index > start && word.gap.contains('(') && !is_bracketed => {
                    let cause = format!("\"({}\" may be a move or a variation", excerpt(word.text));
                    return Err(Error::Ambiguous(cause + ": put a comment in {braces}"));
                }
                WordKind::Moves if is_column && record.position().is_over() && word.squares < 3 => {
                    break;
                }
                WordKind::Moves | WordKind::Pass => play_word(record, word)?,
                _ if index == start
                    || self.interrupts_moves(index, is_column, record.position()) =>
                {
                    play_word(record, word)?;
                }
                _ => break,
            }
            end = word.end();
            last_move = Some(word).filter(|_| index > start || word.squares == 1);
        }
        self.play_closing_pass(record, end)?;
        self.keep_comment(record, end)
    }

    /// Whether a word that is no move stands among the moves rather than after them. A mistyped
    /// move must not pass for a name, and end the game in silence.
    fn interrupts_moves(&self, index: usize, is_column: bool, position: Position) -> bool {
        let word = &self.words[index];
        let is_playable = word.first_square().is_some_and(|it| position.legal_moves().contains(it));
        let is_mistyped = match word.kind {
            WordKind::Damaged => !is_column || is_playable || word.squares >= CONVINCING_MOVES,
            _ if position.is_over() => false,
            WordKind::Typo => !is_column || word.text.starts_with(|it| matches!(it, 'a'..='h')),
            _ => word.text == "b",
        };
        let later = self.outside_brackets(index).skip(1);
        let later = later.take_while(|&(index, _)| !self.begins_comment(index));
        let squares = later.map(|(index, word)| match word.kind {
            // As in `player_a1`.
            WordKind::Moves if word.gap == "_" && self.words[index - 1].kind == WordKind::Name => 0,
            WordKind::Moves => word.squares,
            _ if word.squares >= CONVINCING_MOVES => word.squares,
            _ => 0,
        });
        // So many later squares may be a name or a remark. More mean that the game goes on.
        let tolerated = if position.is_over() { 2 } else { usize::from(is_column) };
        is_mistyped || squares.sum::<usize>() > tolerated
    }

    /// `--` between moves is a separator or an implied pass, but after the last it must be played.
    fn play_closing_pass(&self, record: &mut Record, end: usize) -> Result<(), Error> {
        let mut numbers = self.text[end..].split(char::is_alphabetic);
        if numbers.next().is_some_and(|it| it.contains("--")) && record.position().must_pass() {
            record.replay(None, Move::Pass)?;
        }
        Ok(())
    }

    fn keep_comment(&self, record: &mut Record, end: usize) -> Result<(), Error> {
        let tail = &self.text[end..];
        if tail.contains(char::is_alphanumeric) {
            check_comment(tail)?;
            let (text, remark) = split_comment(tail);
            let text = text.trim_start_matches([':', ')', ']', '\'']).trim_matches(is_separator);
            record.comment = known(text).or_else(|| known(remark));
        }
        Ok(())
    }
}

/// Refuses a comment that has swallowed the next record, because a line end is missing.
pub(super) fn check_comment(text: &str) -> Result<(), Error> {
    let is_glued_game = |word: &Word| {
        word.squares >= 10
            && !word
                .text
                .starts_with(|it: char| it.is_ascii_alphabetic() && word.kind == WordKind::Moves)
    };
    let is_unclosed = text.rfind('{') > text.rfind('}') && MoveLine::new(text).squares() > 0;
    if is_unclosed || (text.rfind('(') > text.rfind(')') && MoveLine::new(text).squares() > 1) {
        Err(Error::malformed("a comment is never closed, and moves follow"))
    } else if has_embedded_board(text) || words::split(text).iter().any(is_glued_game) {
        Err(Error::malformed("a second board or game follows on this line: a line end is missing"))
    } else {
        Ok(())
    }
}

/// The text before a record as its comment, unless it is a bullet, a number or a word like
/// `Moves:`.
pub(super) fn label(text: &str) -> Option<String> {
    let is_edge = |symbol| is_separator(symbol) || ":=-+*•・#>→'[".contains(symbol);
    let text = text.trim_end_matches(['(', ' ']).trim_matches(is_edge);
    let is_name = text.contains(char::is_alphabetic) && Role::of(text).is_none();
    is_name.then(|| text.into())
}

/// Plays the moves that are run together in one word.
fn play_word(record: &mut Record, word: &Word) -> Result<(), Error> {
    for item in moves_in(word.text) {
        let (number, mv) = item.map_err(|text| record.not_a_move(text))?;
        if !number.is_empty() {
            let next = record.next_number();
            // Digits before a move must be its number, counted in single moves or in pairs.
            if !number.parse().is_ok_and(|it: usize| it == next || 2 * it.min(99) == next + 1) {
                return Err(record.not_a_move(&format!("{number}{mv}")));
            }
        }
        record.replay(None, mv)?;
    }
    Ok(())
}
