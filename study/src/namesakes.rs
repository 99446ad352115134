//! The different players that one name finds.

use std::{cmp::Reverse, collections::BTreeMap};

use outflank_records::NameQuery;

/// A spelling is compared with this many players at most, which keeps the work linear.
const MOST_COMPARED: usize = 100;

/// Counts games by their player's name.
#[derive(Clone, Debug, Default)]
pub struct Namesakes {
    games_by_spelling: BTreeMap<String, u32>,
}

impl Namesakes {
    /// Counts one game of the player of this name.
    pub fn add(&mut self, name: &str) {
        *self.games_by_spelling.entry(name.into()).or_default() += 1;
    }

    /// Each player with their number of games, the most first. Names that differ only in letter
    /// case, word order or accents are one player's.
    pub fn players(&self) -> Vec<(&str, u32)> {
        let mut spellings: Vec<_> = self.games_by_spelling.iter().collect();
        spellings.sort_by_key(|&(_, games)| Reverse(games));
        let mut players: Vec<(&str, u32)> = Vec::new();
        for (name, &games) in spellings {
            let query = NameQuery::new(name);
            let is_same = |other: &str| query.matches(other) && NameQuery::new(other).matches(name);
            match players.iter_mut().take(MOST_COMPARED).find(|(other, _)| is_same(other)) {
                Some((_, total)) => *total += games,
                None => players.push((name, games)),
            }
        }
        players.sort_by_key(|&(_, games)| Reverse(games));
        players
    }
}
