//! One line of moves: a label, the moves, and then a comment or other columns.

use outflank_board::{Move, Position};

use super::words::{self, Kind, Word, moves_in};
use crate::error::excerpt;
use crate::fields::Role;
use crate::record::known;
use crate::{Error, MoveNote, Record, obf};

/// The separators that set a label or a column off from the moves.
const COLUMN_MARKS: [char; 7] = [':', '|', ',', ';', '\t', '=', '"'];

/// This many legal moves in a row are no accident.
const CONVINCING_MOVES: usize = 4;

/// A normalised line, split into words.
pub(crate) struct MoveLine<'a> {
    text: &'a str,
    words: Vec<Word<'a>>,
}

impl<'a> MoveLine<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, words: words::split(text) }
    }

    /// Whether the line is meant as moves, sound or not, rather than as prose that names a square.
    pub(crate) fn resembles_moves(&self) -> bool {
        let words: Vec<_> = self.words.iter().filter(|word| !word.is_filler()).collect();
        let is_opening = |word: &&Word| {
            word.first_square().is_some_and(|it| Position::START.legal_moves().contains(it))
        };
        let is_pair = |pair: &[&Word]| {
            let is_near = |word: &Word| word.kind == Kind::Near && word.text.len() > 1;
            pair.iter().all(|word| word.holds_moves() || is_near(word))
                && pair.iter().any(|word| word.kind == Kind::Moves)
        };
        match words[..] {
            [] => self.words.iter().any(|word| word.kind == Kind::Pass),
            [only] if only.kind == Kind::Near => {
                only.text.starts_with(|it| matches!(it, 'a'..='h'))
            }
            [only] => only.holds_moves(),
            [first, .., last] => {
                first.kind == Kind::Damaged
                    || is_opening(&first)
                    || (last.kind == Kind::Moves && is_opening(&last))
                    || words.iter().any(|it| it.squares >= 3 - usize::from(it.kind == Kind::Moves))
                    || words.iter().any(|it| is_opening(it) && it.gap.contains(COLUMN_MARKS))
                    || words.iter().filter(|word| word.kind == Kind::Moves).count() >= 3
                    || words.windows(2).any(is_pair)
            }
        }
    }

    /// Whether the line is a list of numbers, such as square indices, or a pair of bitboards.
    pub(crate) fn resembles_numbers(&self) -> bool {
        let is_bitboard = |word: &Word| {
            let digits = word.text.trim_start_matches("0x");
            digits.len() >= 10 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let is_index =
            |word: &&Word| word.kind == Kind::Number && !word.gap.contains([':', '/', '.']);
        let indices = self.words.iter().filter(is_index).filter(|it| it.text.len() <= 2).count();
        (indices >= 4 && indices == self.words.len())
            || (indices >= 8 && 3 * indices >= 2 * self.words.len())
            || self.words.iter().filter(|word| is_bitboard(word)).count()
                >= 2.min(self.words.len()).max(1)
    }

    /// The number of squares that the line names.
    pub(crate) fn squares(&self) -> usize {
        self.words.iter().filter(|word| word.holds_moves()).map(|word| word.squares).sum()
    }

    /// The number of squares before the first name or comment that follows a move.
    pub(crate) fn length(&self) -> usize {
        self.run(self.first_move()).map(|word| word.squares).sum()
    }

    /// Whether a name stands before the first move.
    pub(crate) fn has_label(&self) -> bool {
        self.words[..self.first_move()].iter().any(|word| word.kind == Kind::Name)
    }

    pub(crate) fn has_names(&self) -> bool {
        self.words.iter().any(|word| word.kind == Kind::Name)
    }

    /// The number before the moves of a line such as `12. f5 d6`. In `12. f5d6c3` it is the games
    /// that are numbered, and there is none.
    pub(crate) fn move_number(&self) -> Option<usize> {
        let [number, next, ..] = &self.words[..] else { return None };
        let is_spaced = self.words.iter().all(|word| word.squares <= 2);
        number.text.parse().ok().filter(|_| is_spaced && next.gap.starts_with(['.', ')']))
    }

    /// How many of the line's moves can be played from a position, before the first that cannot.
    pub(crate) fn legal_from(&self, position: Position) -> usize {
        self.replay(self.first_move(), position).0
    }

    /// The position after the line's moves, if they can all be played from `position`.
    pub(crate) fn position_after(&self, position: Position) -> Option<Position> {
        let (count, after) = self.replay(self.first_move(), position);
        (count > 0 && count >= self.length()).then_some(after)
    }

    /// How many moves are legal if the line is read as a new game.
    pub(crate) fn legal_as_game(&self) -> usize {
        self.replay(self.start_of_game(), Position::START).0
    }

    /// Reads the line as a game from the standard start.
    pub(crate) fn game(&self) -> Result<Record, Error> {
        let (mut record, start) = (Record::default(), self.start_of_game());
        let Some(first) = self.words.get(start) else {
            return Err(record.not_a_move(self.text.trim()));
        };
        let follows_prose = start > 0 && self.words[start - 1].kind == Kind::Name;
        if follows_prose && self.squares() == 1 && first.gap == " " {
            let text = excerpt(self.text.trim());
            return Err(Error::Ambiguous(format!(
                "{text:?} may be a title or a game of one move: begin a title with #, or put a \
                 colon before the move"
            )));
        }
        self.play_from(start, &mut record)?;
        record.comment = record.comment.take().or_else(|| label(&self.text[..first.start]));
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
    pub(crate) fn play_strictly(&self, record: &mut Record) -> Result<(), Error> {
        let mut end = 0;
        for word in self.words.iter().filter(|word| word.kind != Kind::Number) {
            play_word(record, word)?;
            end = word.end();
        }
        self.play_closing_pass(record, end)
    }

    /// The index of the first word that is meant as a move, or the number of words.
    fn first_move(&self) -> usize {
        let is_near = |word: &Word| word.kind == Kind::Near && word.text.len() > 1;
        let Some(sound) = self.words.iter().position(Word::holds_moves) else {
            return self.words.iter().position(is_near).unwrap_or(self.words.len());
        };
        let before = self.words[..sound].iter().rposition(|word| !word.is_filler());
        before.filter(|&index| is_near(&self.words[index])).unwrap_or(sound)
    }

    /// Where a new game begins. An identifier such as `A1` or `3f2a1c4e` may come before it, if the
    /// rules show that it is not the game's beginning.
    fn start_of_game(&self) -> usize {
        let first = self.first_move();
        let legal_from = |index| self.replay(index, Position::START).0;
        if self.replay_up_to(first, Position::START, 2).0 == 2 {
            return first;
        }
        let mut skipped = 0;
        for (index, word) in self.words.iter().enumerate().skip(first) {
            if index > first && word.kind == Kind::Moves {
                let is_set_off = word.squares >= 2
                    || self.words[index - 1].kind == Kind::Name
                    || self.has_own_mark(word, self.run(index).nth(1));
                let legal = legal_from(index);
                // A game of one move outweighs only a square that cannot begin one.
                let outweighs = legal > skipped
                    || (legal == skipped && legal_from(first) == 0 && self.squares() == 2);
                if outweighs && (is_set_off || legal >= CONVINCING_MOVES) {
                    return index;
                }
            }
            skipped = match word.kind {
                Kind::Moves => skipped + word.squares,
                _ => word.squares.max(skipped),
            };
            if skipped >= Position::START.empties() as usize {
                break;
            }
        }
        first
    }

    /// Whether a column mark stands before `word` that does not stand before the move `other`.
    fn has_own_mark(&self, word: &Word, other: Option<&Word>) -> bool {
        let is_shared = |mark| other.is_some_and(|other| other.gap.contains(mark));
        COLUMN_MARKS.into_iter().any(|mark| word.gap.contains(mark) && !is_shared(mark))
    }

    /// The words that hold moves, from `start` until a name or a comment.
    fn run(&self, start: usize) -> impl Iterator<Item = &Word<'a>> {
        let words = self.outside_brackets(start).take_while(move |&(index, word)| {
            (word.holds_moves() || word.is_filler())
                && (index == start || !self.begins_remark(index))
        });
        words.map(|(_, word)| word).filter(|word| word.holds_moves())
    }

    /// The words from `start` on, without `{comments}` and `(remarks in words)`.
    fn outside_brackets(&self, start: usize) -> impl Iterator<Item = (usize, &Word<'a>)> {
        let (mut closer, mut is_prose) = (None, false);
        self.words.iter().enumerate().skip(start).filter(move |&(index, word)| {
            for mark in word.gap.chars().filter(|_| index > start) {
                (closer, is_prose) = match (closer, mark) {
                    (None, '{') => (Some('}'), true),
                    (None, '(') => (Some(')'), word.kind == Kind::Name),
                    (Some(wanted), _) if mark == wanted => (None, false),
                    _ => (closer, is_prose),
                };
            }
            !is_prose
        })
    }

    /// Whether `#`, `%` or `//` comes before a word, other than in `#12 f5` or `55%`.
    fn begins_remark(&self, index: usize) -> bool {
        let (word, previous) = (&self.words[index], &self.words[index - 1]);
        let numbers_a_move = word.gap.ends_with('#')
            && word.kind == Kind::Number
            && self.words.get(index + 1).is_some_and(Word::holds_moves);
        let is_percentage = previous.kind == Kind::Number && word.gap.starts_with('%');
        (word.gap.contains(['#', '%']) || word.gap.contains("//"))
            && !numbers_a_move
            && !is_percentage
    }

    fn replay(&self, start: usize, position: Position) -> (usize, Position) {
        self.replay_up_to(start, position, usize::MAX)
    }

    /// The number of legal moves from word `start` on, and the position after them.
    fn replay_up_to(
        &self,
        start: usize,
        mut position: Position,
        limit: usize,
    ) -> (usize, Position) {
        let moves = self.run(start).flat_map(|word| moves_in(word.text));
        let squares = moves.map_while(Result::ok).filter(|&(_, mv)| mv != Move::Pass);
        let legal = squares.take(limit).map_while(|(_, mv)| {
            position = position.play(mv).or_else(|_| position.play(Move::Pass)?.play(mv)).ok()?;
            Some(())
        });
        (legal.count(), position)
    }

    /// Plays the moves from word `start` on, and keeps what follows them as the comment.
    fn play_from(&self, start: usize, record: &mut Record) -> Result<(), Error> {
        let (mut end, mut last_move) = (self.words[start].start, None);
        let is_bracketed = self.words[start].gap.contains('(');
        for (index, word) in self.outside_brackets(start) {
            if index > start && self.begins_remark(index) {
                break;
            }
            let is_column = index > start && self.has_own_mark(word, last_move);
            let next = self.words.get(index + 1).filter(|next| next.holds_moves());
            match word.kind {
                Kind::Number => continue,
                Kind::Color(color) if next.is_some() => {
                    let position = record.position();
                    if (color == position.side()) == position.must_pass() {
                        return Err(record.not_a_move(word.text));
                    }
                    continue;
                }
                Kind::Moves if index > start && word.gap.contains('(') && !is_bracketed => {
                    let cause = format!("\"({}\" may be a move or a variation", excerpt(word.text));
                    return Err(Error::Ambiguous(cause + ": put a comment in {braces}"));
                }
                Kind::Moves if is_column && record.position().is_over() && word.squares < 3 => {
                    break;
                }
                Kind::Moves | Kind::Pass => play_word(record, word)?,
                _ if index == start || self.is_cut_short(index, is_column, record.position()) => {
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
    fn is_cut_short(&self, index: usize, is_column: bool, position: Position) -> bool {
        let word = &self.words[index];
        let is_playable = word.first_square().is_some_and(|it| position.legal_moves().contains(it));
        let is_mistyped = match word.kind {
            Kind::Damaged => !is_column || is_playable || word.squares >= CONVINCING_MOVES,
            _ if position.is_over() => false,
            Kind::Near => !is_column || word.text.starts_with(|it| matches!(it, 'a'..='h')),
            _ => word.text == "b",
        };
        let later = self.outside_brackets(index).skip(1);
        let later = later.take_while(|&(index, _)| !self.begins_remark(index));
        let squares = later.map(|(index, word)| match word.kind {
            // As in `player_a1`.
            Kind::Moves if word.gap == "_" && self.words[index - 1].kind == Kind::Name => 0,
            Kind::Moves => word.squares,
            _ if word.squares >= CONVINCING_MOVES => word.squares,
            _ => 0,
        });
        let tolerated = if position.is_over() { 2 } else { usize::from(is_column) };
        is_mistyped || squares.sum::<usize>() > tolerated
    }

    /// `--` between moves is a separator or an implied pass, but after the last it must be played.
    fn play_closing_pass(&self, record: &mut Record, end: usize) -> Result<(), Error> {
        let mut numbers = self.text[end..].split(char::is_alphabetic);
        if numbers.next().is_some_and(|it| it.contains("--")) && record.position().must_pass() {
            record.replay(None, Move::Pass, MoveNote::default())?;
        }
        Ok(())
    }

    fn keep_comment(&self, record: &mut Record, end: usize) -> Result<(), Error> {
        let tail = &self.text[end..];
        if tail.contains(char::is_alphanumeric) {
            check_comment(tail)?;
            let (text, remark) = super::split_remark(tail);
            let text =
                text.trim_start_matches([':', ')', ']', '\'']).trim_matches(super::is_separator);
            record.comment = known(text).or_else(|| known(remark));
        }
        Ok(())
    }
}

/// Refuses a comment that has swallowed the next record, because a line end is missing.
pub(crate) fn check_comment(text: &str) -> Result<(), Error> {
    let is_glued_game = |word: &Word| {
        word.squares >= 10
            && !word
                .text
                .starts_with(|it: char| it.is_ascii_alphabetic() && word.kind == Kind::Moves)
    };
    let is_unclosed = text.rfind('{') > text.rfind('}') && MoveLine::new(text).squares() > 0;
    if is_unclosed || (text.rfind('(') > text.rfind(')') && MoveLine::new(text).squares() > 1) {
        Err(Error::malformed("a comment is never closed, and moves follow"))
    } else if obf::hides_board(text) || words::split(text).iter().any(is_glued_game) {
        Err(Error::malformed("a second board or game follows on this line: a line end is missing"))
    } else {
        Ok(())
    }
}

/// The text before a record as its comment, unless it is a bullet, a number or a word like `Moves:`.
pub(crate) fn label(text: &str) -> Option<String> {
    let is_edge = |symbol| super::is_separator(symbol) || ":=-+*•・#>→'[".contains(symbol);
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
            if !number.parse().is_ok_and(|it: usize| it == next || 2 * it.min(99) == next + 1) {
                return Err(record.not_a_move(&format!("{number}{mv}")));
            }
        }
        record.replay(None, mv, MoveNote::default())?;
    }
    Ok(())
}
