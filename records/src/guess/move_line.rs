//! Finds the moves on a line, between a label and a comment or other columns.

use outflank_board::{Move, Position};

use super::words::{self, Word, WordKind, moves_in};

/// The separators that set a label or a column off from the moves.
pub(super) const COLUMN_MARKS: [char; 7] = [':', '|', ',', ';', '\t', '=', '"'];

/// This many legal moves in a row are no accident.
pub(super) const CONVINCING_MOVES: usize = 4;

/// A normalised line, split into words.
pub(crate) struct MoveLine<'a> {
    pub(super) text: &'a str,
    pub(super) words: Vec<Word<'a>>,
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
            let is_typo = |word: &Word| word.kind == WordKind::Typo && word.text.len() > 1;
            pair.iter().all(|word| word.holds_moves() || is_typo(word))
                && pair.iter().any(|word| word.kind == WordKind::Moves)
        };
        match words[..] {
            [] => self.words.iter().any(|word| word.kind == WordKind::Pass),
            [only] if only.kind == WordKind::Typo => {
                only.text.starts_with(|it| matches!(it, 'a'..='h'))
            }
            [only] => only.holds_moves(),
            [first, .., last] => {
                first.kind == WordKind::Damaged
                    || is_opening(&first)
                    || (last.kind == WordKind::Moves && is_opening(&last))
                    || words
                        .iter()
                        .any(|it| it.squares >= 3 - usize::from(it.kind == WordKind::Moves))
                    || words.iter().any(|it| is_opening(it) && it.gap.contains(COLUMN_MARKS))
                    || words.iter().filter(|word| word.kind == WordKind::Moves).count() >= 3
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
            |word: &&Word| word.kind == WordKind::Number && !word.gap.contains([':', '/', '.']);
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
        self.words[..self.first_move()].iter().any(|word| word.kind == WordKind::Name)
    }

    pub(crate) fn has_names(&self) -> bool {
        self.words.iter().any(|word| word.kind == WordKind::Name)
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

    /// The index of the first word that is meant as a move, or the number of words.
    pub(super) fn first_move(&self) -> usize {
        let is_typo = |word: &Word| word.kind == WordKind::Typo && word.text.len() > 1;
        let Some(sound) = self.words.iter().position(Word::holds_moves) else {
            return self.words.iter().position(is_typo).unwrap_or(self.words.len());
        };
        let before = self.words[..sound].iter().rposition(|word| !word.is_filler());
        before.filter(|&index| is_typo(&self.words[index])).unwrap_or(sound)
    }

    /// Where a new game begins. An identifier such as `A1` or `3f2a1c4e` may come before it, if the
    /// rules show that it is not the game's beginning.
    pub(super) fn start_of_game(&self) -> usize {
        let first = self.first_move();
        let legal_from = |index| self.replay(index, Position::START).0;
        if self.replay_up_to(first, Position::START, 2).0 == 2 {
            return first;
        }
        let mut skipped = 0;
        for (index, word) in self.words.iter().enumerate().skip(first) {
            if index > first && word.kind == WordKind::Moves {
                let numbers =
                    self.words[first + 1..index].iter().rev().take_while(|it| it.is_filler());
                let second = self.run(index).nth(1);
                let is_set_off = word.squares >= 2
                    || self.words[index - 1].kind == WordKind::Name
                    || numbers.chain([word]).any(|it| self.begins_column(it, second));
                let legal = legal_from(index);
                // Start here if more moves are legal from here than would be skipped. A tie counts
                // only for one move after a square that cannot begin a game.
                let outweighs = legal > skipped
                    || (legal == skipped && legal_from(first) == 0 && self.squares() == 2);
                if outweighs && (is_set_off || legal >= CONVINCING_MOVES) {
                    return index;
                }
            }
            skipped = match word.kind {
                WordKind::Moves => skipped + word.squares,
                _ => word.squares.max(skipped),
            };
            if skipped >= Position::START.empties() as usize {
                break;
            }
        }
        first
    }

    /// Whether `word` begins a new column: a separator stands before it that does not also stand
    /// before the move `other`, and so is not just how the moves are spaced.
    pub(super) fn begins_column(&self, word: &Word, other: Option<&Word>) -> bool {
        let is_shared = |mark| other.is_some_and(|other| other.gap.contains(mark));
        COLUMN_MARKS.into_iter().any(|mark| word.gap.contains(mark) && !is_shared(mark))
    }

    /// The words that hold moves, from `start` until a name or a comment.
    fn run(&self, start: usize) -> impl Iterator<Item = &Word<'a>> {
        let words = self.outside_brackets(start).take_while(move |&(index, word)| {
            (word.holds_moves() || word.is_filler())
                && (index == start || !self.begins_comment(index))
        });
        words.map(|(_, word)| word).filter(|word| word.holds_moves())
    }

    /// The words from `start` on, without `{comments}` and `(remarks in words)`.
    pub(super) fn outside_brackets(
        &self,
        start: usize,
    ) -> impl Iterator<Item = (usize, &Word<'a>)> {
        let (mut closer, mut is_prose) = (None, false);
        self.words.iter().enumerate().skip(start).filter(move |&(index, word)| {
            for mark in word.gap.chars().filter(|_| index > start) {
                (closer, is_prose) = match (closer, mark) {
                    (None, '{') => (Some('}'), true),
                    (None, '(') => (Some(')'), word.kind == WordKind::Name),
                    (Some(wanted), _) if mark == wanted => (None, false),
                    _ => (closer, is_prose),
                };
            }
            !is_prose
        })
    }

    /// Whether `#`, `%` or `//` comes before a word, other than in `#12 f5` or `55%`.
    pub(super) fn begins_comment(&self, index: usize) -> bool {
        let (word, previous) = (&self.words[index], &self.words[index - 1]);
        let numbers_a_move = word.gap.ends_with('#')
            && word.kind == WordKind::Number
            && self.words.get(index + 1).is_some_and(Word::holds_moves);
        let is_percentage = previous.kind == WordKind::Number && word.gap.starts_with('%');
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
}
