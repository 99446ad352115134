//! Games that run over several lines. A line continues a game if its
//! moves are legal there and not from the start.

use std::io::Read;

use outflank_board::Position;

use super::kind::Kind;
use super::lines::{Line, Lines};
use crate::error::Error;
use crate::guess::move_line::MoveLine;
use crate::record::Record;

/// The moves of a whole game.
const MAX_SQUARES: usize = 60;

/// How many lines are consulted about one that is legal both as a new game and in the current one.
const WITNESS_LINES: usize = 4;

/// How the game has been laid out so far.
struct Layout {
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
    let mut layout = Layout {
        width,
        latest: width,
        total: width,
        is_wrapped: false,
        is_numbered: first.move_number() == Some(1),
        has_blank_lines: false,
    };
    // A program that feeds us lines awaits an answer to each. Only `1. f5 d6` is sure to go on.
    let may_wait = lines.may_wait;
    lines.may_wait |= layout.is_numbered && width <= 2;
    let record = record.and_then(|record| continue_game(lines, record, &mut layout));
    if record.is_err() {
        skip_rest(lines, &mut layout);
    }
    lines.may_wait = may_wait;
    record
}

fn continue_game(
    lines: &mut Lines<impl Read>,
    mut record: Record,
    layout: &mut Layout,
) -> Result<Record, Error> {
    while !record.position().is_over()
        && let Some((index, line)) = lines.peek_past_blanks(0)
        && continues(lines, index, &line, record.position(), layout)
    {
        lines.skip(index);
        let text = take_line(lines);
        let moves = MoveLine::new(&text);
        layout.add(moves.squares());
        layout.has_blank_lines |= index > 0;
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
    layout: &Layout,
) -> bool {
    if !matches!(line.kind(), Kind::Moves | Kind::Prose) {
        return false;
    }
    let moves = MoveLine::new(line.text());
    let (length, here) = (moves.length(), moves.legal_from(position));
    if length == 0 && position.must_pass() && !moves.has_names() {
        return line.kind() == Kind::Moves || line.text().contains("--");
    } else if line.kind() == Kind::Prose {
        // As in `2. d6 Perpendicular`, among lines of one move.
        return layout.latest == 1 && here == 1 && !moves.has_label();
    }
    let afresh = moves.legal_as_game();
    let is_numbered_on = layout.is_numbered && moves.move_number().is_some_and(|number| number > 1);
    // Lines are as wide as the first until the game ends.
    let fits_layout = layout.is_wrapped && layout.latest >= layout.width && length <= layout.width;
    if here < length.max(1) {
        // A line with a mistake spoils its game, rather than leaving the first part as a whole one.
        let is_expected = is_numbered_on || (fits_layout && !moves.has_label());
        return (is_expected && (afresh == 0 || here > afresh)) || (here >= 3 && here > afresh);
    } else if afresh < length {
        // A few moves under a name of their own are more likely a bad record.
        return !moves.has_label() || length >= 4;
    }
    let is_set_apart =
        moves.has_label() || (index > 0 && layout.is_wrapped && !layout.has_blank_lines);
    if is_set_apart || moves.move_number() == Some(1) {
        return false;
    }
    is_numbered_on
        || fits_layout
        || (length == layout.width && is_continued(lines, index, position))
}

/// Whether the lines from `index` on lead from `position` to one that cannot begin a game.
fn is_continued(lines: &mut Lines<impl Read>, mut index: usize, mut position: Position) -> bool {
    for _ in 0..=WITNESS_LINES {
        let Some((found, line)) = lines.peek_past_blanks(index) else { break };
        let moves = MoveLine::new(line.text());
        let Some(after) = moves.position_after(position).filter(|_| line.kind() == Kind::Moves)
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
fn skip_rest(lines: &mut Lines<impl Read>, layout: &mut Layout) {
    while let Some((index, line)) = lines.peek_past_blanks(0)
        && line.kind() == Kind::Moves
    {
        let moves = MoveLine::new(line.text());
        let squares = moves.squares();
        let is_numbered_on = layout.is_numbered && moves.move_number().is_some_and(|it| it > 1);
        let is_wrapped = layout.is_wrapped || (layout.width >= 8 && squares >= 4);
        let may_be_rest =
            is_wrapped && layout.latest + 1 >= layout.width && squares <= layout.width + 1;
        if layout.total + squares > MAX_SQUARES
            || moves.has_label()
            || !(is_numbered_on || (may_be_rest && moves.legal_as_game() < squares.min(2)))
        {
            return;
        }
        layout.add(squares);
        lines.skip(index + 1);
    }
}

impl Layout {
    fn add(&mut self, squares: usize) {
        self.is_wrapped = true;
        self.total += squares;
        if squares > 0 {
            self.latest = squares;
        }
    }
}
