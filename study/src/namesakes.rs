//! Tells apart the players who share a part of their name.

use std::{cmp::Reverse, collections::BTreeMap};

use outflank_records::NameQuery;

/// A spelling is compared with this many players at most, which keeps the work linear.
const MAX_COMPARED: usize = 100;

/// Counts games by their player's name. Spellings that differ only in letter case, word order or
/// accents are one player's, who is shown by the most frequent of them.
#[derive(Clone, Debug, Default)]
pub struct Namesakes {
    games_by_spelling: BTreeMap<String, u32>,
}

impl Namesakes {
    /// Counts one game of the player of this name.
    pub fn add(&mut self, name: &str) {
        match self.games_by_spelling.get_mut(name) {
            Some(games) => *games += 1,
            None => _ = self.games_by_spelling.insert(name.into(), 1),
        }
    }

    /// Each player with their number of games, the most first.
    pub fn players(&self) -> Vec<(&str, u32)> {
        self.merged(|_| true, MAX_COMPARED)
    }

    /// Up to `count` players whose names could complete `typed`, with their numbers of games. An
    /// exact match comes first, and then those with the most games.
    pub fn completions(&self, typed: &str, count: usize) -> Vec<(&str, u32)> {
        let whole = NameQuery::whole(typed);
        let mut players = self.merged(|name| whole.begins(name) || whole.matches(name), count);
        players.sort_by_cached_key(|(name, _)| !whole.matches(name));
        players.truncate(count);
        players
    }

    /// Sums the wanted spellings by player. Only the `compared` most frequent players get the games
    /// of their other spellings.
    fn merged(&self, is_wanted: impl Fn(&str) -> bool, compared: usize) -> Vec<(&str, u32)> {
        let mut spellings: Vec<_> =
            self.games_by_spelling.iter().filter(|(name, _)| is_wanted(name)).collect();
        spellings.sort_by_key(|&(_, games)| Reverse(games));
        let mut players: Vec<(&str, u32)> = Vec::new();
        for (name, &games) in spellings {
            let person = NameQuery::whole(name);
            match players.iter_mut().take(compared).find(|(other, _)| person.matches(other)) {
                Some((_, total)) => *total += games,
                None => players.push((name, games)),
            }
        }
        players.sort_by_key(|&(_, games)| Reverse(games));
        players
    }
}

impl<'a> FromIterator<&'a str> for Namesakes {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut namesakes = Self::default();
        names.into_iter().for_each(|name| namesakes.add(name));
        namesakes
    }
}
