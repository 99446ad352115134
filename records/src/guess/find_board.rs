//! Finds a board and its side among the other columns of a line.

use outflank_board::{Color, Position};

use crate::columns::{columns, is_separator, split_comment};
use crate::formats::fen;
use crate::normalize::plain_square;
use crate::{Error, side};

/// A line, divided around its board.
pub(super) struct BoardLine<'a> {
    pub(super) label: &'a str,
    pub(super) position: Position,
    /// Whether only white space, if anything, stands between the squares and the side, as in OBF.
    pub(super) is_side_attached: bool,
    pub(super) rest: &'a str,
}

/// The 64 squares of a board, and where in its line they stand.
struct SquareRun {
    /// They end with the side to move, if that follows them directly.
    symbols: String,
    start: usize,
    end: usize,
}

/// Divides a normalised line. `side` serves if the line itself gives none.
pub(super) fn find(line: &str, side: Option<Color>) -> Result<BoardLine<'_>, Error> {
    if let Some(start) = fen::find(line) {
        let (position, rest) = fen::split(&line[start..])?;
        return Ok(BoardLine { label: &line[..start], position, is_side_attached: true, rest });
    }
    let Some(SquareRun { mut symbols, start, end }) = locate(line) else {
        return parse_irregular(line);
    };
    let (label, mut rest) = (&line[..start], &line[end..]);
    let is_side_attached = symbols.len() == 65 || rest.starts_with(' ');
    if symbols.len() == 64 {
        let stated_before = || side::stated_in(label).filter(|_| label.trim() != "*");
        let stated;
        (stated, rest) = split_side(rest).map_or((None, rest), |(side, rest)| (Some(side), rest));
        symbols.push(stated.or_else(stated_before).or(side).ok_or_else(missing_side)?.symbol());
    } else if let Some((extra, _)) = split_side(rest).filter(|_| rest.starts_with(' ')) {
        // With one square too many, the true side is still to come.
        symbols.push(extra.symbol());
    }
    Ok(BoardLine { label, position: symbols.parse()?, is_side_attached, rest })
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

/// Whether a normalised line holds a board, sound or not.
pub(crate) fn holds_board(line: &str) -> bool {
    // A quick exit for the common case, a line of moves, which has few symbols that a board could
    // have.
    let symbols = line.chars().filter(|&symbol| is_square(symbol) || "01/".contains(symbol));
    if symbols.count() < 7 {
        return false;
    }
    let has_discs =
        |text: &str| text.chars().filter(|&it| is_disc(it) || "01".contains(it)).count() >= 2;
    let text = split_comment(line).0;
    let is_long_board = |column: &str| column.len() >= 48 && resembles(column) && has_discs(column);
    (resembles(line) && has_discs(text))
        || fen::find(line).is_some()
        || columns(line).any(is_long_board)
        || locate(line)
            .is_some_and(|it| has_discs(&it.symbols) || split_side(&line[it.end..]).is_some())
}

/// Whether a board stands anywhere in a text, even in the middle of a word.
pub(crate) fn has_embedded_board(text: &str) -> bool {
    let is_board = |run: &str| run.len() >= 60 && run.contains(|it| is_disc(it) && it != '*');
    text.len() >= 15 && (text.split(|it| !is_square(it)).any(is_board) || fen::find(text).is_some())
}

pub(crate) fn missing_side() -> Error {
    Error::Ambiguous(
        "the side to move is missing: a board needs 64 squares and then X or O, but this has 64 \
         symbols"
            .into(),
    )
}

pub(crate) fn digits_for_discs() -> Error {
    let cause = "the discs are digits, which mean Black to some programs and White to others";
    Error::Ambiguous(format!("{cause}: write X for Black, O for White and - for an empty square"))
}

fn is_disc(symbol: char) -> bool {
    Color::from_symbol(plain_square(symbol)).is_some()
}

fn is_square(symbol: char) -> bool {
    is_disc(symbol) || matches!(plain_square(symbol), '-' | '.')
}

/// The runs of letters, digits and squares in a text, each with its offset.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let tokens = text.split(|symbol: char| !symbol.is_alphanumeric() && !is_square(symbol));
    tokens.filter(|it| !it.is_empty()).map(|it| (it.as_ptr().addr() - text.as_ptr().addr(), it))
}

/// Finds 64 squares in groups of one length: all together, in rows, or one by one. Groups of equal
/// length keep a bullet such as `-` or `*` from passing for the first square.
fn locate(line: &str) -> Option<SquareRun> {
    let (mut symbols, mut start, mut group) = (String::new(), 0, 0);
    for (offset, token) in tokens(line) {
        if !token.chars().all(is_square) {
            symbols.clear();
            continue;
        }
        let length = token.chars().count();
        let has_side = group > 1 && length == group + 1 && symbols.len() + length == 65;
        if symbols.is_empty() || (length != group && !has_side) {
            (start, group) = (offset, length);
            symbols.clear();
        }
        symbols.extend(token.chars().map(plain_square));
        let end = offset + token.len();
        if symbols.len() == 64 || (symbols.len() == 65 && group >= 8) {
            // If further groups follow, it is ambiguous which 64 squares are the board. With single
            // symbols, one more is the side to move.
            let is_group =
                |(_, it): &(_, &str)| it.chars().count() == group && it.chars().all(is_square);
            let more = tokens(&line[end..]).take_while(is_group).take(2).count();
            return (group >= 64 || more <= usize::from(group == 1)).then_some(SquareRun {
                symbols,
                start,
                end,
            });
        }
    }
    None
}

/// The side that comes next in a text, and what follows it: `X`, `(Black to move)`, `turn: O`.
fn split_side(text: &str) -> Option<(Color, &str)> {
    let columns = text.split([';', '%', '#']).take(2).map(str::len).sum::<usize>();
    let mut tokens = tokens(text).skip_while(|&(_, it)| side::is_filler(it) || it == "-");
    let (offset, word) = tokens.next().filter(|&(offset, _)| offset <= columns + 1)?;
    let color = side::color(word.trim_end_matches('.'))?;
    let mut end = offset + word.len();
    let mut tokens = tokens.peekable();
    // `Black wins` and `B+4` are results.
    let names_winner = tokens.peek().is_some_and(|(_, it)| matches!(*it, "wins" | "won"));
    if names_winner || text[end..].starts_with('+') {
        return None;
    }
    let is_filler = |(_, it): &(_, &str)| side::is_filler(it.trim_end_matches('.'));
    if let Some((offset, word)) = tokens.take_while(is_filler).last() {
        end = offset + word.len();
    }
    Some((color, text[end..].trim_start_matches([']', ')', '"', '\''])))
}

/// Reads a board that is spaced in no regular way, or says what is wrong with it.
fn parse_irregular(line: &str) -> Result<BoardLine<'_>, Error> {
    let is_board = |column: &&str| column.len() >= 48 && resembles(column);
    let column = columns(line).find(is_board);
    let start = column.map_or(0, |column| column.as_ptr().addr() - line.as_ptr().addr());
    let (label, text) = line.split_at(start);
    let head = split_comment(text).0.split(';').next().unwrap_or_default();
    let symbols = head.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != ',');
    if symbols.take(64).filter(char::is_ascii_digit).count() >= 4 {
        return Err(digits_for_discs());
    }
    Ok(BoardLine {
        label,
        position: head.parse()?,
        is_side_attached: true,
        rest: &text[head.len()..],
    })
}
