//! Finding a name in records that spell it in their own way.

use std::fmt;

use outflank_board::Color;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::Record;

/// WTHOR cuts a player's name to this many letters.
const CUT_LENGTH: usize = 19;

/// Letters that Unicode does not split into a plain letter and an accent.
const PLAIN_SPELLINGS: [(char, &str); 9] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('þ', "th"),
    ('ı', "i"),
];

/// A name to look for, in any letter case, word order and accents. It prints as it was given.
///
/// ```
/// use outflank_records::NameQuery;
///
/// assert!(NameQuery::new("zoe martin").matches("MARTIN, Zoë"));
/// assert!(NameQuery::new("Martin").matches("Zoë Martin"));
/// assert!(!NameQuery::new("Martin").matches("Zoë Martinez"));
/// assert!(NameQuery::new("mar z").begins("Zoë Martinez"));
/// assert!(NameQuery::whole("zoe martin").matches("MARTIN, Zoë"));
/// assert!(!NameQuery::whole("Martin").matches("Zoë Martin"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameQuery {
    text: String,
    /// The words in plain lower case, with one space between them.
    folded: String,
    is_whole: bool,
}

impl NameQuery {
    /// A query for the names that hold each word of `text`.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), folded: fold(text), is_whole: false }
    }

    /// A query for one person: the names that hold each word of `text`, and no other word.
    pub fn whole(text: &str) -> Self {
        Self { is_whole: true, ..Self::new(text) }
    }

    /// Whether `name` is one of those that the query is for.
    pub fn matches(&self, name: &str) -> bool {
        self.is_within(name) && (!self.is_whole || Self::new(name).is_within(&self.text))
    }

    /// Whether the query could be `name` half typed: each of its words begins a word of the name.
    pub fn begins(&self, name: &str) -> bool {
        let folded = fold(name);
        self.folded.split(' ').all(|typed| folded.split(' ').any(|word| word.starts_with(typed)))
    }

    /// Whether each word of the query is a word of `name`, or the two differ only in spacing.
    fn is_within(&self, name: &str) -> bool {
        if self.folded.is_empty() {
            return name.trim() == self.text.trim();
        }
        let folded = fold(name);
        let may_be_cut = name.chars().count() == CUT_LENGTH;
        let cut_word = folded.rsplit_once(' ').filter(|_| may_be_cut).map(|(_, last)| last);
        let mut unused: Vec<_> = folded.split(' ').collect();
        let has_words = self.folded.split(' ').all(|wanted| {
            let whole = unused.iter().position(|&word| word == wanted);
            // A few letters of a cut word prove nothing without another word of the name.
            let cut = cut_word.filter(|cut| wanted.starts_with(cut) && self.folded.contains(' '));
            let found = whole.or_else(|| unused.iter().position(|&word| Some(word) == cut));
            found.map(|index| unused.swap_remove(index)).is_some()
        });
        has_words || folded.split(' ').flat_map(str::bytes).eq(self.letters())
    }

    /// The colour that the player had in a game. If both names match, the shorter is the closer
    /// match, and Black comes first among equals.
    pub fn color_in(&self, record: &Record) -> Option<Color> {
        let length = |color| {
            let name = record.player(color).name.as_deref().filter(|name| self.matches(name))?;
            Some((name.len(), color))
        };
        [Color::Black, Color::White].into_iter().filter_map(length).min().map(|(_, color)| color)
    }

    /// Whether the query matches `text` as a name, or is a part of it.
    pub(crate) fn occurs_in(&self, text: &str) -> bool {
        self.matches(text) || (!self.folded.is_empty() && fold(text).contains(&self.folded))
    }

    fn letters(&self) -> impl Iterator<Item = u8> {
        self.folded.split(' ').flat_map(str::bytes)
    }
}

impl From<&str> for NameQuery {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for NameQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// The words of a text in lower case and without accents, with one space between them.
fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut add = |symbol: char| match PLAIN_SPELLINGS.iter().find(|it| it.0 == symbol) {
        Some((_, plain)) => folded.push_str(plain),
        None if symbol.is_alphanumeric() => folded.push(symbol),
        None if folded.is_empty() || folded.ends_with(' ') => {}
        None => folded.push(' '),
    };
    if text.is_ascii() {
        text.chars().for_each(|symbol| add(symbol.to_ascii_lowercase()));
    } else {
        let plain = text.nfkd().flat_map(char::to_lowercase);
        plain.filter(|&symbol| !is_combining_mark(symbol)).for_each(add);
    }
    folded.truncate(folded.trim_end().len());
    folded
}
