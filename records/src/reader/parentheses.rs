//! Finds the end of a game in parentheses, and whether it is GGF or SGF.

use std::{borrow::Cow, io::Read};

use super::lines::Lines;
use crate::error::Error;
use crate::formats::{ggf, sgf};
use crate::limits::{MAX_RECORD_BYTES, too_large};
use crate::record::Record;

/// Reads the game with which the first line begins, and leaves what follows it on its last line.
pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Record, Error> {
    let (mut scanner, mut game) = (Scanner::default(), Vec::new());
    while let Some(line) = lines.wait_for(0) {
        // A game that was cut short must not swallow the next one.
        if !game.is_empty() && !scanner.is_in_comment() && begins_game(&line.raw_text()) {
            break;
        }
        let end = line.bytes().iter().position(|&byte| scanner.ends_at(byte));
        game.extend(&line.bytes()[..end.map_or(line.bytes().len(), |end| end + 1)]);
        match end {
            Some(end) => lines.skip_bytes(end + 1),
            None => lines.skip(1),
        }
        if game.len() > MAX_RECORD_BYTES {
            return Err(too_large("game", MAX_RECORD_BYTES));
        } else if end.is_some() {
            break;
        }
        scanner.ends_at(b'\n');
        game.push(b'\n');
    }
    let decoded = sgf::decode(&game);
    // The bytes are not UTF-8, but they fit the encoding that the game names.
    if matches!(decoded, Some(Cow::Owned(_))) {
        lines.has_taken_bad_bytes = false;
    }
    let text = decoded.unwrap_or_else(|| String::from_utf8_lossy(&game));
    let (as_ggf, as_sgf) = (|| ggf::parse(&text), || sgf::parse(&text));
    match (scanner.is_ggf, scanner.is_sgf) {
        (true, _) => as_ggf(),
        (_, true) => as_sgf(),
        // GGF ends with `;)`, which in SGF would be an empty node, and is rare.
        _ if game.trim_ascii_end().ends_with(b";)") => {
            as_ggf().or_else(|it| as_sgf().map_err(|_| it))
        }
        _ => as_sgf().or_else(|error| as_ggf().map_err(|_| error)),
    }
}

/// Whether a line opens a new game, rather than a variation. GGS archives put a count first.
fn begins_game(line: &str) -> bool {
    let mut parts = line.split("(;");
    parts.next().is_some_and(|count| count.bytes().all(|it| it.is_ascii_digit() || it == b' '))
        && parts
            .next()
            .is_some_and(|tree| ["GM[", "PB[", "FF["].iter().any(|tag| tree.contains(tag)))
}

/// Matches parentheses outside `[values]`, and notes the properties that tell GGF from SGF.
#[derive(Default)]
struct Scanner {
    depth: usize,
    /// The last two letters outside values, which end a property's name.
    name: [u8; 2],
    in_value: bool,
    after_backslash: bool,
    /// Whether `GM` has given the number of a game, which settles that this is SGF.
    is_numbered: bool,
    is_ggf: bool,
    is_sgf: bool,
}

impl Scanner {
    /// Takes the next byte, and says whether it closes the game.
    fn ends_at(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.after_backslash => self.after_backslash = false,
            b'\\' if self.in_value => self.after_backslash = !self.is_ggf,
            b']' => self.in_value = false,
            // GGF names its game where SGF numbers it, and SGF has no BO.
            _ if self.in_value => {
                self.is_numbered |= &self.name == b"GM" && byte.is_ascii_digit();
                self.is_ggf |= !self.is_numbered
                    && (&self.name == b"BO" || (&self.name == b"GM" && byte.is_ascii_alphabetic()));
                self.is_sgf |= matches!(&self.name, b"GM" | b"FF" | b"SZ" | b"AB" | b"AW" | b"AP");
            }
            b'[' => self.in_value = true,
            b'(' => self.depth += 1,
            b')' => self.depth -= 1,
            _ if byte.is_ascii_whitespace() => {}
            _ => self.name = [self.name[1], byte.to_ascii_uppercase()],
        }
        self.depth == 0
    }

    /// Whether this is SGF's `C` or `GC`, which may quote anything.
    fn is_in_comment(&self) -> bool {
        self.in_value && !self.is_ggf && self.name[1] == b'C'
    }
}
