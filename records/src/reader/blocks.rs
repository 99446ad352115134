//! Gathers the lines of a PGN game, a JSON value or a CSV row.

use std::io::Read;

use super::lines::Lines;
use crate::error::Error;
use crate::fields::{csv::Columns, json::Document};
use crate::formats::pgn;
use crate::limits::{MAX_RECORD_BYTES, too_large};
use crate::record::Record;

/// The most lines that a quoted cell may take.
const MAX_ROW_LINES: usize = 200;

pub(super) fn read_pgn(lines: &mut Lines<impl Read>) -> Result<Record, Error> {
    let (mut parser, mut size) = (pgn::Parser::default(), 0);
    while !parser.is_complete()
        && let Some(line) = lines.wait_for(0)
    {
        if let Some(start) = parser.find_joined_game(line.bytes()) {
            lines.split_first(start);
            continue;
        }
        let text = line.raw_text();
        if parser.ends_before(&text) {
            break;
        }
        size += text.len() + 1;
        if size > MAX_RECORD_BYTES {
            lines.skip(1);
            return Err(too_large("game", MAX_RECORD_BYTES));
        }
        parser.add_line(&text);
        lines.skip(1);
    }
    parser.finish()
}

/// Reads up to the bracket that closes the first one.
pub(super) fn read_json(lines: &mut Lines<impl Read>) -> Result<Document, Error> {
    let (mut bytes, mut depth, mut is_json_lines) = (Vec::new(), 0_usize, false);
    while let Some(line) = lines.wait_for(0) {
        let is_whole_object = line.bytes().starts_with(b"{\"");
        // In a file with an object on each line, one that was cut short must not swallow the next.
        if is_json_lines
            && is_whole_object
            && !bytes.trim_ascii_end().ends_with(b",")
            && !bytes.trim_ascii_end().ends_with(b"[")
        {
            break;
        }
        is_json_lines |= bytes.is_empty() && is_whole_object;
        let end = closing_bracket(line.bytes(), &mut depth);
        bytes.extend(&line.bytes()[..end.unwrap_or(line.bytes().len())]);
        if let Some(end) = end {
            lines.skip_bytes(end + usize::from(line.bytes()[end..].starts_with(b",")));
            break;
        }
        bytes.push(b'\n');
        lines.skip(1);
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(too_large("JSON", MAX_RECORD_BYTES));
        }
    }
    Document::parse(String::from_utf8_lossy(&bytes).into_owned())
}

/// Counts a line's brackets outside strings, and gives the end of the one that closes them all.
fn closing_bracket(line: &[u8], depth: &mut usize) -> Option<usize> {
    let (mut in_string, mut is_escaped) = (false, false);
    let last = line.iter().position(|&byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => *depth += 1,
            b'}' | b']' if !in_string => {
                *depth = depth.saturating_sub(1);
                return *depth == 0;
            }
            _ => {}
        }
        false
    });
    last.map(|last| last + 1)
}

/// The cells of the row that begins on the first line, and its number of lines, unless a
/// quote in it is never closed. No line is taken.
pub(super) fn peek_row(
    lines: &mut Lines<impl Read>,
    columns: &mut Columns,
) -> Option<(Vec<String>, usize)> {
    let mut row = String::new();
    for index in 0..MAX_ROW_LINES {
        let line = lines.wait_for(index)?;
        if index > 0 && !columns.may_continue_cell(&line.raw_text()) {
            return None;
        }
        row += &line.raw_text();
        // Only a quote can close the cell that is open.
        if (index == 0 || line.bytes().contains(&b'"'))
            && let Some(cells) = columns.cells(&row)
        {
            return Some((cells, index + 1));
        }
        row.push('\n');
    }
    None
}
