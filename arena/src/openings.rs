use outflank_board::{Game, Position};
use outflank_records::transcript;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::Error;
use crate::error::require;

/// The unfinished games from which a match's games begin.
#[derive(Clone, Debug)]
pub struct Openings {
    games: Vec<Game>,
}

impl Openings {
    /// A list of at least one opening, none of which is over.
    pub fn new(games: Vec<Game>) -> Result<Self, Error> {
        require(!games.is_empty(), "there are no openings")?;
        match games.iter().position(|game| game.position().is_over()) {
            Some(index) => Err(Error::Setting(format!("opening {} is a finished game", index + 1))),
            None => Ok(Self { games }),
        }
    }

    /// The list that is built into this library.
    pub fn built_in() -> Self {
        let parse = |line| transcript::parse(line).expect("a test reads each line").into_game();
        Self { games: include_str!("../openings.txt").lines().map(parse).collect() }
    }

    /// Puts the list in an order that depends on `seed`.
    pub fn shuffle(&mut self, seed: u64) {
        self.games.shuffle(&mut StdRng::seed_from_u64(seed));
    }

    /// The openings, in the order of play.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    pub(crate) fn for_round(&self, round: usize) -> &Game {
        &self.games[round % self.games.len()]
    }

    pub(crate) fn has_set_up_boards(&self) -> bool {
        self.games.iter().any(|game| game.start() != Position::START)
    }

    pub(crate) fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for game in &self.games {
            hasher.update(format!("{}\n", transcript::display(game)).as_bytes());
        }
        hasher.finalize()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_built_in_openings_are_many_and_differ_in_more_than_symmetry() {
        let openings = Openings::new(Openings::built_in().games).unwrap();
        let ends = openings.games.iter().map(|game| game.position().canonical().0);
        assert_eq!(ends.collect::<HashSet<_>>().len(), openings.games.len());
        assert!(openings.games.len() >= 2000 && !openings.has_set_up_boards());
    }
}
