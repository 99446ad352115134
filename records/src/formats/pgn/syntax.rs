//! The spelling of PGN's tags and comments, which reading and writing share.

use std::fmt::Write;

use outflank_board::Color;

use crate::formats::builder::flip_for_white;
use crate::formats::{header, percent};
use crate::note::{MoveNote, Tag};
use crate::number::parse_decimal;
use crate::time_control::parse_time;

/// A tag has only one line, so a line break in its value is a backslash and this. The space keeps
/// it apart from a backslash that another program did not escape, as in `C:\new`.
const LINE_BREAK: &str = "n ";

/// Commands in a comment, such as `[%eval 1.5]`: Black's evaluation, the time that the move took,
/// and Outflank's own for an SGF property. Any other command is part of the comment's text.
const EVAL: &str = "[%eval ";
const TIME: &str = "[%emt ";
const TAG: &str = "[%tag ";

/// Whether a line begins with a tag.
pub(crate) fn is_tag_line(line: &str) -> bool {
    split_tag_name(line).is_some()
}

/// Splits `[Name "rest`. Curly quotes from a word processor count too.
pub(super) fn split_tag_name(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    let line = line.strip_prefix('[')?.trim_start();
    let (name, rest) = line.split_at(line.find(|it: char| !it.is_alphanumeric() && it != '_')?);
    Some((name, rest.trim_start().strip_prefix(['"', '“', '„'])?)).filter(|_| !name.is_empty())
}

/// Splits `value"]rest`. Not every program escapes quotes, so only one before `]` ends the value.
pub(super) fn split_tag_value(text: &str) -> Option<(String, &str)> {
    split_at_quote(text, &['"']).or_else(|| split_at_quote(text, &['”', '“']))
}

fn split_at_quote<'a>(text: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let (mut value, mut symbols) = (String::new(), text.chars());
    loop {
        match symbols.next()? {
            '\\' if symbols.as_str().starts_with(['"', '\\']) => value.extend(symbols.next()),
            '\\' if symbols.as_str().starts_with(LINE_BREAK) => {
                value.push('\n');
                symbols = symbols.as_str()[LINE_BREAK.len()..].chars();
            }
            quote if quotes.contains(&quote) && symbols.as_str().trim_start().starts_with(']') => {
                return Some((value, &symbols.as_str().trim_start()[1..]));
            }
            symbol => value.push(symbol),
        }
    }
}

pub(super) fn write_tag(out: &mut String, name: &str, value: &str) {
    out.push('[');
    out.extend(name.chars().map(|it| if it.is_alphanumeric() { it } else { '_' }));
    out.push_str(if name.is_empty() { "_ \"" } else { " \"" });
    if value.contains(|it: char| it.is_control() || matches!(it, '\\' | '"')) {
        let escaped = header::printable(value).replace('\\', "\\\\").replace('"', "\\\"");
        out.push_str(&escaped.replace('\n', &format!("\\{LINE_BREAK}")));
    } else {
        out.push_str(value);
    }
    out.push_str("\"]\n");
}

/// Adds the text and the commands of a comment to the note on a move by `mover`.
pub(super) fn read_comment(mut rest: &str, mover: Option<Color>, note: &mut MoveNote) {
    let mut text = String::new();
    while let Some((before, after)) = mover.and(rest.split_once(']')) {
        let start = before.rfind('[').filter(|&start| read_command(&before[start..], mover, note));
        text += &rest[..start.unwrap_or(before.len() + 1)];
        rest = after;
    }
    note.add_comment(&percent::decode(&(text + rest)));
}

/// Reads a command without its closing bracket, and says whether it is one that notes have.
fn read_command(command: &str, mover: Option<Color>, note: &mut MoveNote) -> bool {
    // An evaluation with a comma, as in `1.5,12`, also gives a depth. It stays text, rather than
    // being read as a decimal comma.
    let eval = command.strip_prefix(EVAL).filter(|it| !it.contains(',')).and_then(parse_decimal);
    if let Some((eval, mover)) = eval.zip(mover) {
        note.eval.get_or_insert(flip_for_white(eval, mover));
    } else if let Some(time) = command.strip_prefix(TIME).and_then(parse_time) {
        note.time.get_or_insert(time);
    } else if let Some((name, value)) = command.strip_prefix(TAG).and_then(|it| it.split_once(' '))
    {
        note.tags.push(Tag::new(name, percent::decode(value)));
    } else {
        return false;
    }
    true
}

/// The commands for a note's evaluation, time and tags.
pub(super) fn commands(note: &MoveNote, mover: Color) -> String {
    let mut text = String::new();
    if let Some(eval) = note.eval {
        let _ = write!(text, "{EVAL}{}] ", flip_for_white(eval, mover));
    }
    if let Some(time) = note.time {
        let (minutes, seconds) = (time.as_secs() / 60, time.as_secs_f64() % 60.0);
        let _ = write!(text, "{TIME}{}:{:02}:{seconds:06.3}] ", minutes / 60, minutes % 60);
    }
    for Tag { name, value } in &note.tags {
        let name = name.replace(|it: char| !it.is_alphanumeric(), "_");
        let is_bracket = |rest: &str| rest.starts_with(['{', '}', '[', ']']);
        let _ = write!(
            text,
            "{TAG}{name} {}] ",
            percent::encode(&header::printable(value), is_bracket)
        );
    }
    text
}

/// A comment's text, in which nothing passes for a brace, a command or the next game's tag.
pub(super) fn escape_comment(text: &str) -> String {
    percent::encode(&header::printable(text), |rest| {
        rest.starts_with(['{', '}'])
            || (rest.starts_with('[')
                && (is_tag_line(rest) || [EVAL, TIME, TAG].iter().any(|it| rest.starts_with(it))))
    })
}
