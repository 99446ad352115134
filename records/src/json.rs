//! Games and positions in JSON: Othello Quest's, and objects or lists with the usual keys.

use std::collections::BTreeMap;
use std::ops::Range;

use outflank_board::{Color, Move};
use serde_json::{Map, Value, value::RawValue};

use crate::error::excerpt;
use crate::fields::{Fields, Role};
use crate::normalize::normalize;
use crate::reader::MAX_RECORD_BYTES;
use crate::transcript::MoveLine;
use crate::{Ending, Error, GameResult, Record, obf};

/// How deep in lists and objects a game may lie. Exports wrap it in two or three.
const MAX_NESTING: u8 = 16;

/// Whether a line begins a JSON object, or a list of objects, lists or strings.
pub(crate) fn begins_document(line: &[u8]) -> bool {
    let Some((first, rest)) = line.trim_ascii_start().split_first() else { return false };
    matches!(
        (first, rest.trim_ascii_start().first()),
        (b'{', None | Some(b'"' | b'}')) | (b'[', None | Some(b'"' | b'{' | b'[' | b']'))
    )
}

/// A JSON text, which yields its records one at a time.
#[derive(Default)]
pub(crate) struct Document {
    text: String,
    /// The values still to be searched, the next one last.
    pending: Vec<Part>,
}

struct Part {
    range: Range<usize>,
    depth: u8,
    /// Whether the value stands beside records in a list, and so is an error if it holds none.
    is_required: bool,
}

impl Document {
    pub(crate) fn parse(text: String) -> Result<Self, Error> {
        let value: &RawValue = serde_json::from_str(&text)
            .map_err(|cause| Error::malformed(format!("the JSON is damaged: {cause}")))?;
        let root = Part { range: range_of(value, &text), depth: 0, is_required: true };
        Ok(Self { text, pending: vec![root] })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// The values directly within a list or an object, in order.
    fn members(&self, range: &Range<usize>) -> Vec<Range<usize>> {
        let text = &self.text[range.clone()];
        let values: Vec<&RawValue> = serde_json::from_str(text)
            .or_else(|_| {
                serde_json::from_str(text).map(|it: BTreeMap<String, _>| it.into_values().collect())
            })
            .unwrap_or_default();
        let mut ranges: Vec<_> = values.into_iter().map(|it| range_of(it, &self.text)).collect();
        ranges.sort_by_key(|range| range.start);
        ranges
    }

    /// The record that a value is, if it is one.
    fn record(&self, range: &Range<usize>) -> Option<Result<Record, Error>> {
        let text = Some(&self.text[range.clone()]).filter(|text| text.len() <= MAX_RECORD_BYTES)?;
        match serde_json::from_str(text).ok()? {
            Value::Object(object) => Gathered::from_object(&object),
            Value::String(text) => text_record(&text),
            Value::Array(items) if is_one_game(&items) => {
                Gathered::from_object(&Map::from_iter([("moves".into(), items.into())]))
            }
            _ => None,
        }
    }

    /// Whether a record lies within a value. Too deep a value counts, so that it is reported.
    fn holds_record(&self, range: &Range<usize>, depth: u8) -> bool {
        depth >= MAX_NESTING
            || self.record(range).is_some()
            || self.members(range).iter().any(|member| self.holds_record(member, depth + 1))
    }
}

impl Iterator for Document {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(Part { range, depth, is_required }) = self.pending.pop() {
            if depth >= MAX_NESTING {
                return Some(Err(Error::malformed(format!(
                    "the JSON nests over {MAX_NESTING} deep"
                ))));
            } else if let Some(record) = self.record(&range) {
                return Some(record);
            }
            let members = self.members(&range);
            if members.iter().any(|member| self.holds_record(member, depth + 1)) {
                let is_required = self.text[range].starts_with('[');
                let part = |range| Part { range, depth: depth + 1, is_required };
                self.pending.extend(members.into_iter().rev().map(part));
            } else if is_required {
                let cause = "the JSON has no \"moves\" or \"board\" that can be read";
                return Some(Err(Error::not_records(cause)));
            }
        }
        None
    }
}

fn range_of(value: &RawValue, text: &str) -> Range<usize> {
    let start = value.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + value.get().len()
}

/// A string that is a board, or moves and nothing else.
fn text_record(text: &str) -> Option<Result<Record, Error>> {
    let text = normalize(text);
    let line = MoveLine::new(&text);
    match obf::holds_board(&text) {
        true => Some(obf::parse(&text)),
        false => (!line.has_names() && line.legal_as_game() >= 2).then(|| line.game()),
    }
}

/// Whether a list holds the single moves of a game, rather than several games.
fn is_one_game(items: &[Value]) -> bool {
    let is_move =
        |item: &Value| item.as_str().is_some_and(|text| text.len() <= 2 || text == "pass");
    let is_number_list = items.len() >= 4 && items.iter().all(Value::is_number);
    is_number_list || (!items.is_empty() && items.iter().all(is_move))
}

/// What the keys of one object, and of those within it, say about its game.
#[derive(Default)]
struct Gathered {
    fields: Fields,
    /// Othello Quest's last entry, such as `LOSE:RESIGN`, which speaks of the side to move.
    status: Option<String>,
    error: Option<Error>,
}

impl Gathered {
    fn from_object(object: &Map<String, Value>) -> Option<Result<Record, Error>> {
        let mut gathered = Self::default();
        gathered.add_object(object);
        let Self { mut fields, status, error } = gathered;
        if let Some(error) = error {
            return Some(Err(error));
        }
        let record = fields.record().or_else(|| {
            // The moves may be under a key of any name, if only one holds any.
            let mut texts = object.values().filter_map(Value::as_str);
            let only = texts.find(|text| text_record(text).is_some())?;
            texts.all(|text| text_record(text).is_none()).then_some(())?;
            let mut named = Fields::default();
            named.add(Role::Moves, only);
            named.extend(&std::mem::take(&mut fields));
            named.record()
        })?;
        Some(record.map(|mut record| {
            if let Some(reason) = status.as_ref().and_then(|it| it.strip_prefix("LOSE:"))
                && let ending @ (Ending::Resignation | Ending::Timeout) =
                    crate::result_text::Statement::parse(reason, &record).unwrap_or_default().ending
            {
                record.set_result(Some(GameResult::won_by(!record.position().side(), ending)));
            }
            record
        }))
    }

    fn add_object(&mut self, object: &Map<String, Value>) {
        // Beside a best `move`, as in the rows of `solve`, `moves` lists the alternatives.
        let is_answer = object.contains_key("move") && object.contains_key("board");
        for (key, value) in object {
            match (Role::of(key), value) {
                (Some(Role::Moves), _) if is_answer => {}
                (Some(Role::Name(color)), Value::Object(_)) => self.add_player(color, value),
                (Some(Role::Moves | Role::Game | Role::Board), Value::Object(inner)) => {
                    self.add_object(inner);
                }
                (Some(role @ (Role::Moves | Role::Game)), Value::Array(items)) => {
                    self.add_moves(role, items);
                }
                (Some(role @ (Role::Board | Role::Start)), Value::Array(_)) => {
                    let squares = value.to_string().replace("null", "-").replace("\"\"", "-");
                    self.fields.add(role, &squares.replace(['[', ']', '"', ','], ""));
                }
                (Some(role), Value::String(text)) => self.fields.add(role, text),
                (Some(role), Value::Number(number)) => self.fields.add(role, &number.to_string()),
                (None, Value::Object(inner)) if key == "players" => self.add_object(inner),
                (None, Value::Array(players)) if key == "players" => {
                    for (default, player) in [Color::Black, Color::White].into_iter().zip(players) {
                        let stated = player["color"].as_str().and_then(crate::side::color);
                        self.add_player(stated.unwrap_or(default), player);
                    }
                }
                (None, Value::Number(size)) if key == "size" && object.contains_key("moves") => {
                    self.error =
                        self.error.take().or(crate::variant::check_size(&size.to_string()).err());
                }
                _ => {}
            }
        }
    }

    fn add_player(&mut self, color: Color, player: &Value) {
        if let Some(name) = player.as_str().or(player["name"].as_str()) {
            self.fields.add(Role::Name(color), name);
        }
        if let Some(rating) = player["rating"].as_f64() {
            self.fields.add(Role::Rating(color), &rating.to_string());
        }
    }

    fn add_moves(&mut self, role: Role, items: &[Value]) {
        let mut moves = String::new();
        for item in items {
            let keys = ["m", "move", "square", "coord", "position", "notation"];
            let mv = keys.iter().find_map(|key| item.get(key)).unwrap_or(item);
            let status = item["s"].as_str();
            self.status = status.map(String::from).or(self.status.take());
            let is_pass = |text: &str| matches!(text, "-" | "") || text.parse() == Ok(Move::Pass);
            match mv {
                Value::String(text) if is_pass(text) => {}
                Value::String(text) if MoveLine::new(&normalize(text)).squares() > 0 => {
                    moves.extend([text, " "]);
                }
                Value::Null => {}
                Value::Object(entry) if status.is_some() || entry.keys().all(|key| key == "t") => {}
                // A list under `game` or `history` may hold whole games, or anything else.
                _ if role == Role::Game => return,
                Value::String(text) => {
                    let cause = format!("the move {:?} is not a square or a pass", excerpt(text));
                    self.error.get_or_insert(Error::Malformed(cause));
                }
                _ => _ = self.error.get_or_insert_with(Error::numbers),
            }
        }
        self.fields.add(role, &moves);
    }
}
