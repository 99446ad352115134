//! Finds the games and positions in a JSON value, however they are wrapped.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

use super::gathered::Fields;
use super::json_object;
use crate::error::Error;
use crate::field_names::Role;
use crate::limits::MAX_LINE_BYTES;
use crate::record::Record;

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
    pending: Vec<PendingValue>,
}

struct PendingValue {
    range: Range<usize>,
    depth: u8,
    /// Whether the value stands beside records in a list, and so is an error if it holds none.
    is_required: bool,
}

impl Document {
    pub(crate) fn parse(text: String) -> Result<Self, Error> {
        let value: &RawValue = serde_json::from_str(&text)
            .map_err(|cause| Error::malformed(format!("the JSON is damaged: {cause}")))?;
        let root = PendingValue { range: range_of(value, &text), depth: 0, is_required: true };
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
        let text = Some(&self.text[range.clone()]).filter(|text| text.len() <= MAX_LINE_BYTES)?;
        json_object::record(&serde_json::from_str(text).ok()?)
    }

    /// Refuses an object that wraps games and says that they are not of standard Othello.
    fn check_wrapper(&self, range: &Range<usize>) -> Result<(), Error> {
        let members: BTreeMap<String, &RawValue> =
            serde_json::from_str(&self.text[range.clone()]).unwrap_or_default();
        let mut fields = Fields::default();
        for (key, value) in members.iter().filter(|(_, it)| !it.get().starts_with(['{', '['])) {
            // A wrapper's `type` and `size` may describe the list rather than its games.
            let role = match key.as_str() {
                "type" => Some(Role::Mode),
                "size" => None,
                _ => Role::of(key).filter(|role| role.names_rules()),
            };
            role.iter().for_each(|&role| fields.add(role, value.get().trim_matches('"')));
        }
        fields.check_rules().map(drop)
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
        while let Some(PendingValue { range, depth, is_required }) = self.pending.pop() {
            if depth >= MAX_NESTING {
                return Some(Err(Error::malformed(format!(
                    "the JSON nests over {MAX_NESTING} deep"
                ))));
            } else if let Some(record) = self.record(&range) {
                return Some(record);
            }
            let members = self.members(&range);
            if members.iter().any(|member| self.holds_record(member, depth + 1)) {
                if let Err(error) = self.check_wrapper(&range) {
                    return Some(Err(error));
                }
                let is_required = self.text[range].starts_with('[');
                let part = |range| PendingValue { range, depth: depth + 1, is_required };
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
