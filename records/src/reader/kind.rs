//! What a line is, judged by itself.

use outflank_board::Color;

use crate::columns::{columns, is_separator};
use crate::field_names::{Detail, Role};
use crate::fields::{gathered::Fields, json};
use crate::formats::pgn;
use crate::guess::{board, find_board, move_line::MoveLine};
use crate::limits::MAX_LINE_BYTES;
use crate::record::Record;
use crate::result_text::Statement;
use crate::side;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LineKind {
    /// A blank line, a comment, or a ruler such as `-----`.
    Blank,
    Json,
    Pgn,
    /// GGF or SGF, from this byte on.
    Parentheses(usize),
    Board,
    Moves,
    /// Something about a record above or below, such as `Black: Ada` or `White to move`.
    Field,
    /// Data that may be moves or a board in numbers.
    Numbers,
    Prose,
    /// Too long for any format that has no grammar.
    TooLong,
}

impl LineKind {
    /// The kind of a line. `text` gives the normalised line, and is called only if the line begins
    /// no format with a grammar.
    pub(super) fn of<'a>(bytes: &[u8], text: impl FnOnce() -> &'a str) -> Self {
        // These come first because they look at only the beginning of a line, which may be long.
        if json::begins_document(bytes) {
            return Self::Json;
        } else if pgn::is_tag_line(&String::from_utf8_lossy(&bytes[..bytes.len().min(80)])) {
            return Self::Pgn;
        } else if bytes.trim_ascii_start().starts_with(b"%") {
            return Self::Blank;
        }
        let start = find_game_start(bytes);
        let before = &bytes[..start.unwrap_or(bytes.len())];
        match start {
            Some(_) if is_comment(&String::from_utf8_lossy(before)) => Self::Blank,
            Some(start) => Self::Parentheses(start),
            None if bytes.len() > MAX_LINE_BYTES => Self::TooLong,
            None => Self::of_text(text()),
        }
    }

    fn of_text(text: &str) -> Self {
        if is_comment(text) || columns(text).next().is_none() {
            return Self::Blank;
        } else if is_ruler(text) {
            let is_board = text.contains('*') && board::parse(text, None).is_ok();
            return if is_board { Self::Board } else { Self::Blank };
        } else if find_board::holds_board(text) {
            return Self::Board;
        }
        let moves = MoveLine::new(text);
        if moves.resembles_moves() {
            // A name or an identifier can look like a move, as in `White: e6fan` or `Round: C4`.
            let is_field = moves.legal_as_game() < 2
                && split_field(text).is_some_and(|(role, value)| match role {
                    Role::Player(_, Detail::Name) => {
                        MoveLine::new(value).has_names() || value.len() > 2
                    }
                    Role::Moves | Role::Game | Role::Start | Role::Board | Role::Title => false,
                    _ => true,
                });
            if is_field { Self::Field } else { Self::Moves }
        } else if text.starts_with('#') {
            Self::Blank
        } else if moves.resembles_numbers() {
            Self::Numbers
        } else if text.trim().len() > 1 && fields_of(text).is_some() {
            Self::Field
        } else {
            Self::Prose
        }
    }

    /// Whether the line begins a record whose other lines can be fields.
    pub(super) fn is_record(self) -> bool {
        matches!(self, Self::Board | Self::Moves)
    }
}

/// Where in a line GGF or SGF begins: at `(;`, or at a `(` on a line of its own.
fn find_game_start(line: &[u8]) -> Option<usize> {
    (0..line.len()).filter(|&start| line[start] == b'(').find(|&start| {
        match line[start + 1..].trim_ascii_start().first() {
            Some(&next) => next == b';',
            None => line[..start].trim_ascii().is_empty(),
        }
    })
}

/// `#12` numbers a record, where `# 12` begins a comment.
fn is_comment(text: &str) -> bool {
    let text = text.trim_start_matches(is_separator);
    let is_number = |rest: &str| rest.starts_with(|symbol: char| symbol.is_ascii_digit());
    text.starts_with('%')
        || text.starts_with("//")
        || text.strip_prefix('#').is_some_and(|it| !is_number(it))
}

/// Whether a line is only dashes or the like, or a fence around code in a chat.
fn is_ruler(text: &str) -> bool {
    let is_fence =
        text.trim().strip_prefix("```").is_some_and(|it| it.chars().all(char::is_alphabetic));
    is_fence || text.chars().all(|symbol| symbol.is_whitespace() || "-=*_.+|:~,;".contains(symbol))
}

/// The key and value of `Key: value`, whether the key is known or not.
pub(super) fn split_key(text: &str) -> Option<(&str, &str)> {
    text.split_once([':', '：', '=', '\t']).filter(|(key, _)| key.len() <= 40)
}

pub(super) fn split_field(text: &str) -> Option<(Role, &str)> {
    split_key(text).and_then(|(key, value)| Some((Role::of(key)?, value.trim())))
}

/// What a line says about a record, if it is a field.
pub(super) fn fields_of(text: &str) -> Option<Fields> {
    let mut fields = Fields::default();
    match split_field(text) {
        // These hold a record, and a line on which none was found is no field.
        Some((Role::Moves | Role::Game | Role::Start | Role::Board, _)) => return None,
        Some((Role::Player(color, Detail::Name), value)) => {
            let (name, other) = split_players(value, !color);
            for (color, value) in [(color, name)].into_iter().chain(other.map(|it| (!color, it))) {
                // `Black: 12` counts discs.
                let is_count = value.trim().len() <= 2 && value.trim().parse::<u8>().is_ok();
                fields.add(
                    Role::Player(color, if is_count { Detail::Discs } else { Detail::Name }),
                    value,
                );
            }
        }
        Some((role, value)) => fields.add(role, value),
        None if text.contains("(B)") && text.contains("(W)") => return score_line(text),
        None if is_result(text) => fields.add(Role::Result, text),
        None => fields.add(Role::Side, &side::stated_in(text)?.to_string()),
    }
    Some(fields)
}

/// Whether a line is a result and little else, such as `33-31` or `Black wins on time`.
fn is_result(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let may_be_result = match side::color(first_word) {
        Some(_) => first_word != text.trim() && side::stated_in(text).is_none(),
        None => first_word == text.trim() && !first_word.starts_with(['+', '-']),
    };
    may_be_result
        && Statement::parse(text, &Record::default()).is_some_and(|it| it.result.is_some())
}

/// Splits `Ada, White: Bo`, where the second player is on the first one's line.
fn split_players(value: &str, other: Color) -> (&str, Option<&str>) {
    let split = value.split_once(':').and_then(|(before, name)| {
        let (first, key) = before.trim_end().rsplit_once(is_separator)?;
        let first = first.trim_matches(is_separator);
        (Role::of(key) == Some(Role::Player(other, Detail::Name))).then_some((first, Some(name)))
    });
    split.unwrap_or((value, None))
}

/// Reads Reversatile's `Ada (B) 19:45 (W) Bo`.
fn score_line(text: &str) -> Option<Fields> {
    let (black, rest) = text.split_once("(B)")?;
    let (between, white) = rest.split_once("(W)")?;
    let (black_discs, white_discs) = between.split_once([':', '-'])?;
    let mut fields = Fields::default();
    for (color, name, discs) in
        [(Color::Black, black, black_discs), (Color::White, white, white_discs)]
    {
        discs.trim().parse::<u8>().ok()?;
        fields.add(Role::Player(color, Detail::Name), name);
        fields.add(Role::Player(color, Detail::Discs), discs);
    }
    Some(fields)
}
