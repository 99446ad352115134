//! What a record says about one move: a comment, marks, an evaluation and a time.

use std::{fmt, time::Duration};

/// A named value that Outflank keeps without interpreting it, such as PGN's `Round`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// PGN's name where both formats have one. It consists of letters, digits and `_`.
    pub name: String,
    /// The value as it was written.
    pub value: String,
}

impl Tag {
    /// A tag with this name and value.
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

/// A judgement of a move, as the number of PGN's annotation glyph. It prints as `?!` or `$14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub u8);

impl Mark {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    const SYMBOLS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// Reads a mark as it prints.
    pub fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix('$') {
            Some(number) => number.parse().ok().map(Self),
            None => (1..).zip(Self::SYMBOLS).find(|it| it.1 == text).map(|it| Self(it.0)),
        }
    }

    /// The punctuation of the six marks that judge a move.
    pub fn symbol(self) -> Option<&'static str> {
        Self::SYMBOLS.get(usize::from(self.0).checked_sub(1)?).copied()
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symbol() {
            Some(symbol) => f.write_str(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}

/// What a record says about one move. The start position has a note too, for its comment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoveNote {
    /// The mover's estimate in discs.
    pub eval: Option<f64>,
    /// The time that the move took.
    pub time: Option<Duration>,
    /// Free text, which may have several lines.
    pub comment: Option<String>,
    /// Judgements such as `!` and `??`.
    pub marks: Vec<Mark>,
    /// SGF properties that Outflank does not interpret, such as labels on squares.
    pub tags: Vec<Tag>,
}

impl MoveNote {
    /// A note with only an evaluation and a time, where they are known.
    pub const fn new(eval: Option<f64>, time: Option<Duration>) -> Self {
        Self { eval, time, comment: None, marks: Vec::new(), tags: Vec::new() }
    }

    /// Whether the note says nothing.
    pub fn is_blank(&self) -> bool {
        self.eval.is_none() && self.time.is_none() && !self.is_annotation()
    }

    /// Whether the note has more than an evaluation and a time.
    pub(crate) fn is_annotation(&self) -> bool {
        self.comment.is_some() || !self.marks.is_empty() || !self.tags.is_empty()
    }

    /// Adds a mark, unless the note has it.
    pub fn add_mark(&mut self, mark: Mark) {
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }

    /// Adds text on a new line of the comment.
    pub fn add_comment(&mut self, text: &str) {
        match (&mut self.comment, text.trim()) {
            (_, "") => {}
            (Some(comment), text) => comment.extend(["\n", text]),
            (None, text) => self.comment = Some(text.into()),
        }
    }

    /// Adds what another note says and this one does not.
    pub(crate) fn merge(&mut self, other: &Self) {
        (self.eval, self.time) = (self.eval.or(other.eval), self.time.or(other.time));
        let has_lines =
            |own: &String, text: &str| format!("\n{own}\n").contains(&format!("\n{text}\n"));
        match (&self.comment, &other.comment) {
            (_, None) => {}
            (Some(own), Some(text)) if has_lines(own, text) => {}
            (Some(own), Some(text)) if has_lines(text, own) => self.comment = Some(text.clone()),
            (_, Some(text)) => self.add_comment(text),
        }
        other.marks.iter().for_each(|&mark| self.add_mark(mark));
        let new: Vec<_> = other.tags.iter().filter(|it| !self.tags.contains(it)).cloned().collect();
        self.tags.extend(new);
    }
}
