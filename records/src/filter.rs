//! Choosing games by player, colour, event, year and position.

use std::{fmt, str::FromStr};

use outflank_board::{Color, Position};

use crate::error::Error;
use crate::name::NameQuery;
use crate::record::Record;

/// Conditions that a game must meet, all at once. The default lets every game through.
///
/// ```
/// use outflank_records::{Filter, pgn};
///
/// let mut filter = Filter::default();
/// filter.player = Some("ada".into());
/// filter.years = Some("2020-2025".parse()?);
/// assert!(filter.matches(&pgn::parse("[White \"Ada L.\"]\n[Date \"2024.03.09\"]\n1. f5")?));
/// assert!(!filter.matches(&pgn::parse("[White \"Ada L.\"]\n1. f5")?));
/// # Ok::<(), outflank_records::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// One of the two players.
    pub player: Option<NameQuery>,
    /// The colour that `player` had. Without a player it has no effect.
    pub color: Option<Color>,
    /// The event's name, or a part of it.
    pub event: Option<NameQuery>,
    /// The year of the game's date.
    pub years: Option<Years>,
    /// A position that the game reaches, by any order of moves and in any orientation.
    pub through: Option<Position>,
}

impl Filter {
    /// Whether a game meets every condition. A record that lacks the name or date in question
    /// fails.
    pub fn matches(&self, record: &Record) -> bool {
        self.years.is_none_or(|years| record.year().is_some_and(|year| years.contains(year)))
            && self.matches_in_any_year(record)
    }

    pub(crate) fn lacks_only_a_year(&self, record: &Record) -> bool {
        self.years.is_some() && record.year().is_none() && self.matches_in_any_year(record)
    }

    fn matches_in_any_year(&self, record: &Record) -> bool {
        let is_event =
            |event: &NameQuery| record.event.as_deref().is_some_and(|name| event.occurs_in(name));
        let has_player = |player: &NameQuery| {
            player.color_in(record).is_some_and(|had| self.color.is_none_or(|color| color == had))
        };
        self.through.is_none_or(|position| reaches(record, position))
            && self.player.as_ref().is_none_or(has_player)
            && self.event.as_ref().is_none_or(is_event)
    }
}

fn reaches(record: &Record, wanted: Position) -> bool {
    let is_image = |position: Position| {
        position.empties() == wanted.empties() && position.canonical().0 == wanted.canonical().0
    };
    record.positions().any(is_image)
}

/// A year or a range of years, written `2020` or `2020-2025`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Years {
    first: u16,
    last: u16,
}

impl Years {
    /// Whether a year is in the range, whose ends belong to it.
    pub fn contains(self, year: u16) -> bool {
        (self.first..=self.last).contains(&year)
    }
}

impl FromStr for Years {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let year = |text: &str| text.trim().parse().ok().filter(|it| (1000..=9999).contains(it));
        match (year(first), year(last)) {
            (Some(first), Some(last)) if first <= last => Ok(Self { first, last }),
            _ => Err(Error::malformed("give a year, or the first and last, as in 2020-2025")),
        }
    }
}

impl fmt::Display for Years {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first)?;
        if self.last == self.first { Ok(()) } else { write!(f, "-{}", self.last) }
    }
}
