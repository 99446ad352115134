//! Percent codes, for GGF and for PGN's comments, which have no escapes of their own. Other
//! programs can still read the game, and Outflank gets the text back.

use std::fmt::Write;

/// The symbols that can have a code. Other text with a `%`, such as `50%20`, is left alone.
const CODES: [(&str, char); 7] = [
    ("%25", '%'),
    ("%3A", ':'),
    ("%3B", ';'),
    ("%5B", '['),
    ("%5D", ']'),
    ("%7B", '{'),
    ("%7D", '}'),
];

/// Encodes each symbol at which `needs_code` holds for the rest of the text, and each `%` that
/// would be taken for a code.
pub(super) fn encode(text: &str, needs_code: impl Fn(&str) -> bool) -> String {
    let mut encoded = String::with_capacity(text.len());
    for (index, symbol) in text.char_indices() {
        let rest = &text[index..];
        if needs_code(rest) || (symbol == '%' && code_at(rest).is_some()) {
            let _ = write!(encoded, "%{:02X}", u32::from(symbol));
        } else {
            encoded.push(symbol);
        }
    }
    encoded
}

pub(super) fn decode(mut text: &str) -> String {
    let mut decoded = String::with_capacity(text.len());
    while let Some(start) = text.find('%') {
        let (code, symbol) = code_at(&text[start..]).unwrap_or(("%", '%'));
        decoded.push_str(&text[..start]);
        decoded.push(symbol);
        text = &text[start + code.len()..];
    }
    decoded + text
}

fn code_at(text: &str) -> Option<(&'static str, char)> {
    CODES.into_iter().find(|(code, _)| text.starts_with(code))
}
