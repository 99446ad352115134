//! The lines around a record: headings, and fields such as `Black: Ada`.

use std::io::Read;

use super::drawing;
use super::kind::{LineKind, fields_of, split_field, split_key};
use super::lines::{Line, Lines};
use crate::field_names::Role;
use crate::fields::gathered::Fields;
use crate::side;

/// Adds the fields below a record to those that stood above it, and leaves the next record's.
pub(super) fn take_fields_below(
    lines: &mut Lines<impl Read>,
    fields: &mut Fields,
    needs_side: bool,
) {
    let had_fields_above = fields.roles().any(|role| role != Role::Side);
    let (mut is_after_field, mut is_in_notes) = (false, false);
    while let Some((index, line)) = lines.peek_past_blanks(0) {
        let goes_on = is_after_field && index == 0;
        let is_notes = || split_field(line.text()).is_some_and(|(role, _)| role == Role::Notes);
        match line.kind() {
            LineKind::Field => {}
            // A lone `X` is the side to move if the record needs one, and a bad record anywhere
            // else.
            LineKind::Prose if needs_side && side::stated_in(line.text()).is_some() => {}
            // Notes may quote moves.
            LineKind::Moves if goes_on && is_notes() => {}
            LineKind::Prose if goes_on && is_in_notes && heads_record(lines, 1) != Some(true) => {
                fields.continue_notes(&line.raw_text());
                lines.skip(1);
                continue;
            }
            LineKind::Prose if goes_on && split_key(line.text()).is_some() => {
                lines.skip(1);
                continue;
            }
            _ => return,
        }
        let new = fields_in(&line);
        // A field belongs to the next record if this one has it already, or if it stands directly
        // above the next. A result, and a side that is still missing, belong to this one.
        let is_repeat =
            new.roles().any(|role| !matches!(role, Role::Unused | Role::Score) && fields.has(role));
        let belongs_above = new.has(Role::Result) || (new.has(Role::Side) && needs_side);
        let may_head_next = (index > 0 || had_fields_above) && !belongs_above;
        if is_repeat || (may_head_next && heads_record(lines, index) == Some(true)) {
            return;
        }
        fields.extend(&new);
        (is_after_field, is_in_notes) = (true, new.has(Role::Notes));
        lines.skip(index + 1);
    }
}

/// The fields of a line. Names keep their own spelling, which normalising could change.
pub(super) fn fields_in(line: &Line) -> Fields {
    fields_of(&line.raw_text()).or_else(|| fields_of(line.text())).unwrap_or_default()
}

/// `Some` if only fields and blank lines come between line `index` and a record, and `Some(true)`
/// if none of them is blank.
fn heads_record(lines: &mut Lines<impl Read>, mut index: usize) -> Option<bool> {
    let mut touches = true;
    loop {
        let (found, line) = lines.peek_past_blanks(index)?;
        touches &= found == index;
        if line.kind().is_record() || drawing::may_begin(&line) {
            return Some(touches);
        } else if line.kind() != LineKind::Field {
            return None;
        }
        index = found + 1;
    }
}

/// Whether the first line, which is prose, heads the next record rather than being a damaged one.
/// `previous` is the heading of the previous record. `is_expected` says that a blank line is above
/// it, or that records before have had headings.
pub(super) fn is_heading(
    lines: &mut Lines<impl Read>,
    line: &Line,
    previous: Option<&str>,
    is_expected: bool,
) -> bool {
    if heads_record(lines, 1).is_none() {
        return false;
    }
    let text = line.text().trim();
    let first_word =
        |text: &str| text.split(|it: char| !it.is_alphabetic()).next().map(String::from);
    // `Game 2` after `Game 1`, or the line that an app puts above the fields of each game.
    let is_series = text.contains(|it: char| it.is_ascii_digit())
        || lines.peek_past_blanks(1).is_some_and(|(_, next)| next.kind() == LineKind::Field);
    let follows_pattern = |previous| {
        is_expected || (is_series && first_word(previous) == first_word(text)) || alternates(lines)
    };
    text.ends_with(':') || previous.is_some_and(follows_pattern)
}

/// Whether prose and records take turns once more after the first line.
fn alternates(lines: &mut Lines<impl Read>) -> bool {
    let next = lines.peek_past_blanks(1).and_then(|(record, _)| lines.peek_past_blanks(record + 1));
    next.is_some_and(|(index, line)| {
        line.kind() == LineKind::Prose && heads_record(lines, index + 1).is_some()
    })
}
