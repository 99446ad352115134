//! PGN without tags, which looks like a move list until a comment, a mark or a variation appears.

use std::io::Read;

use super::kind::LineKind;
use super::lines::{Line, Lines};
use crate::error::Error;
use crate::formats::pgn;
use crate::record::Record;

/// Reads the game that begins on the first line, if it has notes that a move list would lose.
/// Otherwise no line is taken.
pub(super) fn read(lines: &mut Lines<impl Read>) -> Option<Result<Record, Error>> {
    let first = lines.peek(0)?;
    let is_numbered = begins_game(&first);
    if !is_numbered && !may_have_notes(&first) {
        return None;
    }
    let (mut parser, mut length) = (pgn::Parser::default(), 0);
    while !parser.is_complete()
        && let Some(line) = lines.peek(length)
        && (length == 0 || parser.is_within_note() || (is_numbered && goes_on(lines, length)))
    {
        parser.add_line(&line.raw_text());
        length += 1;
    }
    let has_variation = parser.has_variation();
    // Without move numbers, a move in parentheses may be the game's. In a move list, `;` separates
    // moves, where in PGN it would hide the rest of its line.
    let is_pgn =
        if has_variation { is_numbered } else { parser.has_notes() && !parser.has_line_comment };
    if !is_pgn {
        return None;
    }
    // A move list may have names around it, which PGN refuses. But it would take a variation's
    // moves for the game's.
    let record = Some(parser.finish()).filter(|record| record.is_ok() || has_variation)?;
    lines.skip(length);
    Some(record)
}

fn begins_game(line: &Line) -> bool {
    line.text().trim_start().strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'))
}

fn may_have_notes(line: &Line) -> bool {
    line.bytes().iter().any(|byte| b"{($!?".contains(byte))
}

/// Whether a numbered game goes on in the line at `index`, or else after the blank lines there.
fn goes_on(lines: &mut Lines<impl Read>, index: usize) -> bool {
    lines.peek_past_blanks(index).is_some_and(|(found, line)| {
        let text = line.text().trim_start();
        let begins_as_pgn =
            text.starts_with(|it: char| it.is_ascii_digit() || "{()$*".contains(it));
        let follows_at_once = found == index && line.kind() == LineKind::Moves;
        let is_other_format =
            matches!(line.kind(), LineKind::Json | LineKind::Parentheses(_) | LineKind::Board);
        (begins_as_pgn || follows_at_once) && !begins_game(&line) && !is_other_format
    })
}
