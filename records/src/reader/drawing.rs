//! Gathers the lines of a drawn board or a score sheet.

use std::io::Read;

use super::kind::LineKind;
use super::lines::{Line, Lines};
use crate::error::Error;
use crate::guess::grid::{Grid, Row, column_letters};

/// Eight rows, with borders and blank lines between them and column letters around them.
const MAX_LINES: usize = 60;

/// Whether a line is column letters or a row with something on it.
pub(super) fn may_begin(line: &Line) -> bool {
    column_letters(line.text()).is_some() || (line.kind() != LineKind::Blank && row(line).is_some())
}

/// Reads the grid that begins on the first line, if one does.
pub(super) fn read(lines: &mut Lines<impl Read>, first: &Line) -> Option<Result<Grid, Error>> {
    let letters = column_letters(first.text());
    let is_sure = match letters {
        Some(_) => true,
        None => row(first).filter(Row::is_full)?.is_numbered(),
    };
    // Blocking for the other rows is safe: this line cannot be a record that awaits an answer.
    let may_wait = is_sure || first.kind() == LineKind::Blank;
    let first_row = usize::from(letters.is_some());
    let (mut rows, mut length) = (Vec::new(), first_row);
    for index in first_row..MAX_LINES {
        let line =
            if may_wait && rows.len() < 8 { lines.wait_for(index) } else { lines.peek(index) };
        let Some(line) = line else { break };
        let is_border = line.kind() == LineKind::Blank && !line.text().contains([',', ';']);
        match row(&line) {
            // A ninth row with no gap before it is taken too, so that the grid is refused: it is
            // ambiguous which eight are the board.
            Some(next) if rows.len() < 8 || (index == length && !is_sure) => rows.push(next),
            None if is_border => continue,
            _ => {
                // Letters below belong to this grid, unless rows follow them.
                if rows.len() == 8
                    && column_letters(line.text()).is_some()
                    && !heads_rows(lines, index)
                {
                    length = index + 1;
                }
                break;
            }
        }
        length = index + 1;
    }
    // Lists of numbers and rulers can pass for a few rows.
    let is_empty = |index| lines.peek(index).is_none_or(|line| line.kind() == LineKind::Blank);
    if letters.is_none() && (rows.len() < 6 || (0..length).all(is_empty)) {
        return None;
    }
    if letters.is_some() && rows.len() < 8 {
        length += unreadable_rows(lines, length);
    }
    lines.skip(length);
    Some(Grid::new(&rows, letters.unwrap_or(false)))
}

fn row(line: &Line) -> Option<Row> {
    let row = Row::parse(line.text())?;
    (line.kind() != LineKind::Blank || row.has_eight_cells()).then_some(row)
}

/// Whether a row follows the column letters on line `letters`, which then begin another grid.
fn heads_rows(lines: &mut Lines<impl Read>, letters: usize) -> bool {
    lines.peek_past_blanks(letters + 1).is_some_and(|(_, line)| row(&line).is_some())
}

/// The numbered lines from `index` on, which are the rest of a drawing that cannot be read.
fn unreadable_rows(lines: &mut Lines<impl Read>, index: usize) -> usize {
    let is_numbered =
        |line: &Line| line.text().trim_start().starts_with(|it: char| it.is_ascii_digit());
    (index..index + 8)
        .take_while(|&index| lines.peek(index).is_some_and(|it| is_numbered(&it)))
        .count()
}
