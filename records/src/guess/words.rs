//! Splits a line into words, and tells moves from what stands around them.

use outflank_board::{Color, Move, Square};

use crate::side;

/// Words that number moves, as in `Move 12: f5`, and so may stand between them.
const COUNTERS: [&str; 5] = ["move", "moves", "ply", "手", "手目"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WordKind {
    /// One or more squares run together, perhaps with passes: `f5d6`.
    Moves,
    Pass,
    /// A move's number, an identifier, a score or a time.
    Number,
    Color(Color),
    /// Probably one mistyped move: `c9`, `3c`, `c`.
    Typo,
    /// Probably several moves, of which one is mistyped: `f5d6c`.
    Damaged,
    /// Any other word.
    Name,
}

/// A run of letters and digits. Everything else separates words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) kind: WordKind,
    pub(super) text: &'a str,
    /// The separators between the previous word and this one.
    pub(super) gap: &'a str,
    pub(super) start: usize,
    /// The length of the longest unbroken run of squares in the word.
    pub(super) squares: usize,
}

impl Word<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn holds_moves(&self) -> bool {
        matches!(self.kind, WordKind::Moves | WordKind::Damaged)
    }

    /// Whether the word can stand between two moves without ending the game.
    pub(super) fn is_filler(&self) -> bool {
        matches!(self.kind, WordKind::Number | WordKind::Color(_) | WordKind::Pass)
    }

    pub(super) fn first_square(&self) -> Option<Square> {
        moves_in(self.text).next()?.ok()?.1.square()
    }
}

pub(super) fn split(line: &str) -> Vec<Word<'_>> {
    // Chinese and Japanese put no space between their own words and Latin ones.
    // Japanese keyboards type a hyphen as the letter `ー`.
    let is_in_word = |symbol: char| symbol.is_alphanumeric() && symbol != 'ー';
    let script = |symbol: char| is_in_word(symbol).then_some(symbol >= '\u{2e80}');
    let (mut words, mut end) = (Vec::new(), 0);
    while let Some((skipped, first)) = line[end..].char_indices().find(|it| is_in_word(it.1)) {
        let (start, rest) = (end + skipped, &line[end + skipped..]);
        let text = &rest[..rest.find(|it| script(it) != script(first)).unwrap_or(rest.len())];
        let text = without_side(text, &rest[text.len()..]);
        let (kind, squares) = classify(text);
        words.push(Word { kind, text, gap: &line[end..start], start, squares });
        end = start + text.len();
    }
    words
}

/// Moves without a side that is written directly after them, as in `f5d6X+1.25` or `f5d6B+4`.
fn without_side<'a>(word: &'a str, after: &str) -> &'a str {
    // `B` is also a column, and so counts only before a score.
    let sides = if after.starts_with('+') { "XOxoBW" } else { "XO" };
    let moves = word.strip_suffix(|symbol| sides.contains(symbol));
    moves.filter(|moves| moves.len() >= 4 && classify(moves).0 == WordKind::Moves).unwrap_or(word)
}

fn classify(word: &str) -> (WordKind, usize) {
    let count =
        |count, item: Result<(_, Move), _>| Some(count + usize::from(item.ok()?.1 != Move::Pass));
    match moves_in(word).try_fold(0, count) {
        Some(0) => return (WordKind::Pass, 0),
        Some(squares) => return (WordKind::Moves, squares),
        None => {}
    }
    let (bytes, squares) = (word.as_bytes(), longest_chain(word));
    let is_pair = |pair: &[u8]| matches!(pair, [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9']);
    let kind = match bytes {
        _ if bytes.iter().all(u8::is_ascii_digit) => WordKind::Number,
        _ if COUNTERS.iter().any(|counter| word.eq_ignore_ascii_case(counter)) => WordKind::Number,
        _ if squares >= 2 || (bytes.len() >= 4 && bytes.chunks(2).all(is_pair)) => {
            WordKind::Damaged
        }
        [b'a' | b'c'..=b'h'] | [b'0'..=b'9', b'a'..=b'z' | b'A'..=b'Z'] => WordKind::Typo,
        _ if bytes.get(..2).is_some_and(is_pair) => WordKind::Typo,
        // A Cyrillic or Greek letter can look like a column's.
        [0xce..=0xd1, _, b'1'..=b'8'] => WordKind::Typo,
        _ => side::color(word).map_or(WordKind::Name, WordKind::Color),
    };
    (kind, squares)
}

fn longest_chain(word: &str) -> usize {
    let (mut rest, mut chain, mut longest) = (word.as_bytes(), 0, 0);
    loop {
        (chain, rest) = match rest {
            [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', after @ ..] => (chain + 1, after),
            [_, after @ ..] => (0, after),
            [] => return longest,
        };
        longest = longest.max(chain);
    }
}

/// The moves of a word, each with the digits directly before it, as in `1f52d6`. Text that is not
/// a move ends them, as an error.
pub(super) fn moves_in(word: &str) -> impl Iterator<Item = Result<(&str, Move), &str>> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let text = std::mem::take(&mut rest);
        if text.is_empty() {
            return None;
        }
        let (number, name) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        // Digits at the end belong to no move: `a10` is not a1.
        let is_whole =
            |after: &str| after.is_empty() || after.bytes().any(|it| !it.is_ascii_digit());
        let Some((mv, after)) = split_move(name).filter(|(_, after)| is_whole(after)) else {
            return Some(Err(text));
        };
        rest = after;
        Some(Ok((number, mv)))
    })
}

fn split_move(text: &str) -> Option<(Move, &str)> {
    if let [column @ (b'a'..=b'h' | b'A'..=b'H'), row @ b'1'..=b'8', ..] = *text.as_bytes() {
        let square = Square::new(column.to_ascii_lowercase() - b'a', row - b'1')?;
        return Some((square.into(), &text[2..]));
    }
    ["pass", "pa", "ps", "pp", "パス"].into_iter().find_map(|pass| {
        let (head, after) = text.split_at_checked(pass.len())?;
        head.eq_ignore_ascii_case(pass).then_some((Move::Pass, after))
    })
}
