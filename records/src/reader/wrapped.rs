//! Games that run over several lines. A line continues a game if its
//! moves are legal there and not from the start.

use std::io::Read;

use outflank_board::Position;

use super::kind::LineKind;
use super::lines::{Line, Lines};
use crate::error::Error;
use crate::guess::move_line::MoveLine;
use crate::record::Record;

/// The moves of a whole game.
const MAX_SQUARES: usize = 60;

/// How many lines are consulted about one that is legal both as a new game and in the current one.
const LOOK_AHEAD_LINES: usize = 4;

/// How the game has been laid out so far.
struct Wrapping {
    /// The squares on its first line, on its latest, and on all.
    width: usize,
    latest: usize,
    total: usize,
    is_wrapped: bool,
    /// Its first line began with `1.` and a move.
    is_numbered: bool,
    has_blank_lines: bool,
}

/// Reads the game that begins on the first line.
pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Record, Error> {
    let text = take_line(lines);
    let first = MoveLine::new(&text);
    let record = first.game();
    let width = record.as_ref().map_or(first.squares(), |record| record.next_number() - 1);
    let mut wrapping = Wrapping {
        width,
        latest: width,
        total: width,
        is_wrapped: false,
        is_numbered: first.move_number() == Some(1),
        has_blank_lines: false,
    };
    // A program that feeds us lines awaits an answer to each. Only `1. f5 d6` is sure to go on.
    let may_wait = lines.may_wait;
    lines.may_wait |= wrapping.is_numbered && width <= 2;
    let record = record.and_then(|record| continue_game(lines, record, &mut wrapping));
    if record.is_err() {
        skip_rest(lines, &mut wrapping);
    }
    lines.may_wait = may_wait;
    record
}

fn continue_game(
    lines: &mut Lines<impl Read>,
    mut record: Record,
    wrapping: &mut Wrapping,
) -> Result<Record, Error> {
    while !record.position().is_over()
        && let Some((index, line)) = lines.peek_past_blanks(0)
        && continues(lines, index, &line, record.position(), wrapping)
    {
        lines.skip(index);
        let text = take_line(lines);
        let moves = MoveLine::new(&text);
        wrapping.add(moves.squares());
        wrapping.has_blank_lines |= index > 0;
        moves.continue_game(&mut record)?;
    }
    Ok(record)
}

/// Takes a line, and with it the next if the break between them falls within a move.
fn take_line(lines: &mut Lines<impl Read>) -> String {
    let mut text = String::new();
    for _ in 0..MAX_SQUARES {
        let Some(line) = lines.peek(0) else { break };
        let is_rest_of_move = line.text().starts_with(|symbol| matches!(symbol, '1'..='8'));
        if !text.is_empty() && !is_rest_of_move {
            break;
        }
        text += line.text().trim_end();
        lines.skip(1);
        if !matches!(text.as_bytes(), [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H']) {
            break;
        }
    }
    text
}

/// Whether a line belongs to the game that has reached `position`.
fn continues(
    lines: &mut Lines<impl Read>,
    index: usize,
    line: &Line,
    position: Position,
    wrapping: &Wrapping,
) -> bool {
    if !matches!(line.kind(), LineKind::Moves | LineKind::Prose) {
        return false;
    }
    let moves = MoveLine::new(line.text());
    let (length, legal_here) = (moves.length(), moves.legal_from(position));
    if length == 0 && position.must_pass() && !moves.has_names() {
        return line.kind() == LineKind::Moves || line.text().contains("--");
    } else if line.kind() == LineKind::Prose {
        // As in `2. d6 Perpendicular`, among lines of one move.
        return wrapping.latest == 1 && legal_here == 1 && !moves.has_label();
    }
    let legal_from_start = moves.legal_as_game();
    let is_numbered_on =
        wrapping.is_numbered && moves.move_number().is_some_and(|number| number > 1);
    // Lines are as wide as the first until the game ends.
    let fits_wrapping =
        wrapping.is_wrapped && wrapping.latest >= wrapping.width && length <= wrapping.width;
    if legal_here < length.max(1) {
        // A line with a mistake spoils its game, rather than leaving the first part as a whole one.
        let is_expected = is_numbered_on || (fits_wrapping && !moves.has_label());
        return (is_expected && (legal_from_start == 0 || legal_here > legal_from_start))
            || (legal_here >= 3 && legal_here > legal_from_start);
    } else if legal_from_start < length {
        // A few moves under a name of their own are more likely a bad record.
        return !moves.has_label() || length >= 4;
    }
    let is_set_apart =
        moves.has_label() || (index > 0 && wrapping.is_wrapped && !wrapping.has_blank_lines);
    if is_set_apart || moves.move_number() == Some(1) {
        return false;
    }
    is_numbered_on
        || fits_wrapping
        || (length == wrapping.width && is_continued(lines, index, position))
}

/// Whether the lines from `index` on continue legally from `position`, up to a line that could not
/// begin a new game. That line settles that they all belong to this one.
fn is_continued(lines: &mut Lines<impl Read>, mut index: usize, mut position: Position) -> bool {
    for _ in 0..=LOOK_AHEAD_LINES {
        let Some((found, line)) = lines.peek_past_blanks(index) else { break };
        let moves = MoveLine::new(line.text());
        let Some(after) = moves.position_after(position).filter(|_| line.kind() == LineKind::Moves)
        else {
            break;
        };
        if moves.legal_as_game() < moves.length() {
            return true;
        }
        (index, position) = (found + 1, after);
    }
    false
}

/// Skips what is left of a game after its mistake, so that one mistake gives one message.
fn skip_rest(lines: &mut Lines<impl Read>, wrapping: &mut Wrapping) {
    while let Some((index, line)) = lines.peek_past_blanks(0)
        && line.kind() == LineKind::Moves
    {
        let moves = MoveLine::new(line.text());
        let squares = moves.squares();
        let is_numbered_on = wrapping.is_numbered && moves.move_number().is_some_and(|it| it > 1);
        let is_wrapped = wrapping.is_wrapped || (wrapping.width >= 8 && squares >= 4);
        let may_be_rest =
            is_wrapped && wrapping.latest + 1 >= wrapping.width && squares <= wrapping.width + 1;
        if wrapping.total + squares > MAX_SQUARES
            || moves.has_label()
            || !(is_numbered_on || (may_be_rest && moves.legal_as_game() < squares.min(2)))
        {
            return;
        }
        wrapping.add(squares);
        lines.skip(index + 1);
    }
}

impl Wrapping {
    fn add(&mut self, squares: usize) {
        self.is_wrapped = true;
        self.total += squares;
        if squares > 0 {
            self.latest = squares;
        }
    }
}
