//! Explore's messages: what was played in the loaded games, and choosing among those games.

use outflank_board::{Color, Game};
use outflank_book::Book;
use outflank_records::{Filter, NameQuery, Record};
use outflank_study::{Continuation, Explorer, Namesakes, json::Side};
use serde::{Deserialize, Serialize};

use super::Error;

/// How many names are offered for what has been typed.
const NAMES_OFFERED: usize = 8;

/// The command line's `--player`, `--color`, `--year` and `--event`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct GameFilter {
    /// A whole name, so that namesakes are never summed.
    player: Option<String>,
    color: Option<Side>,
    years: Option<String>,
    event: Option<String>,
}

impl GameFilter {
    pub fn parse(&self) -> Result<Filter, Error> {
        let years = self.years.as_deref().map(str::parse).transpose();
        let mut filter = Filter::default();
        filter.player = self.player.as_deref().map(NameQuery::whole);
        filter.color = self.color.map(Color::from);
        filter.years = years.map_err(|error| Error::Unreadable(format!("{error}")))?;
        filter.event = self.event.as_deref().map(NameQuery::new);
        Ok(filter)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explored {
    /// How many of the games reach the position.
    games: u32,
    moves: Vec<ExploredMove>,
}

/// A legal move, with the results of its games for the side that plays it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExploredMove {
    r#move: String,
    mirrors: Vec<String>,
    opening: Option<&'static str>,
    games: u32,
    wins: u32,
    draws: u32,
    losses: u32,
}

impl From<&Continuation> for ExploredMove {
    fn from(next: &Continuation) -> Self {
        Self {
            r#move: next.mv.to_string(),
            mirrors: next.mirrors.iter().map(ToString::to_string).collect(),
            opening: next.opening,
            games: next.tally.games,
            wins: next.tally.wins,
            draws: next.tally.draws,
            losses: next.tally.losses,
        }
    }
}

pub fn explore<'a>(
    line: &Game,
    book: Option<&Book>,
    games: impl IntoIterator<Item = &'a Record>,
) -> Explored {
    let mut explorer = Explorer::new(line, book);
    for record in games {
        explorer.add(record);
    }
    let moves = explorer.moves().into_iter().map(ExploredMove::from).collect();
    Explored { games: explorer.tally().games, moves }
}

/// The fields whose names complete as they are typed.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum NameField {
    Player,
    Event,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completion {
    name: String,
    games: u32,
}

/// The names that `typed` may be the beginning of, those with the most games first.
pub fn complete(field: NameField, typed: &str, games: &[Record]) -> Vec<Completion> {
    let names = games.iter().flat_map(|record| match field {
        NameField::Player => [record.black.name.as_deref(), record.white.name.as_deref()],
        NameField::Event => [record.event.as_deref(), None],
    });
    let namesakes: Namesakes = names.flatten().collect();
    let completions = namesakes.completions(typed, NAMES_OFFERED).into_iter();
    completions.map(|(name, games)| Completion { name: name.into(), games }).collect()
}
