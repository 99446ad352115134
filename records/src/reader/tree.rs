//! Finds the end of a game in parentheses, and whether it is GGF or SGF.

use std::io::Read;

use super::lines::Lines;
use super::{MAX_RECORD_BYTES, too_large};
use crate::{Error, Record, ggf, sgf};

/// Where in a line a game begins: at `(;`, or at a `(` on a line of its own.
pub(super) fn find_start(line: &[u8]) -> Option<usize> {
    (0..line.len()).filter(|&start| line[start] == b'(').find(|&start| {
        match line[start + 1..].trim_ascii_start().first() {
            Some(&next) => next == b';',
            None => line[..start].trim_ascii().is_empty(),
        }
    })
}

/// Reads the game whose `(` comes next.
pub(super) fn read(lines: &mut Lines<impl Read>) -> Result<Record, Error> {
    let (mut scanner, mut game) = (Scanner::default(), Vec::new());
    loop {
        let line = lines.bytes();
        let end = line.iter().position(|&byte| scanner.ends_at(byte));
        let length = end.map_or(line.len(), |end| end + 1);
        game.extend(&line[..length]);
        lines.skip_bytes(length);
        if game.len() > MAX_RECORD_BYTES {
            return Err(too_large("game"));
        }
        if end.is_some() {
            break;
        }
        scanner.ends_at(b'\n');
        game.push(b'\n');
        lines.consume();
        // A game that was cut short must not swallow the next one.
        if !lines.load()? || (!scanner.is_in_comment() && begins_game(&lines.text())) {
            break;
        }
    }
    match scanner.is_ggf {
        true => ggf::parse(&String::from_utf8_lossy(&game)),
        false => sgf::parse(&sgf::decode(&game)),
    }
}

/// Whether a line opens a new game, rather than a variation. GGS archives put a count first.
fn begins_game(line: &str) -> bool {
    let mut parts = line.split("(;");
    parts.next().is_some_and(|count| count.bytes().all(|it| it.is_ascii_digit() || it == b' '))
        && parts.next().is_some_and(|tree| tree.contains("GM["))
}

#[derive(Default)]
struct Scanner {
    depth: usize,
    /// The last two letters outside values, which end a property's name.
    name: [u8; 2],
    in_value: bool,
    after_backslash: bool,
    is_ggf: bool,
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
                self.is_ggf |= &self.name == b"GM" && byte.is_ascii_alphabetic();
                self.is_ggf |= &self.name == b"BO";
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
