use std::collections::HashSet;

use outflank_board::{Game, Move, Position};
use outflank_records::transcript;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{SeedableRng, rngs::StdRng};

use crate::Error;
use crate::error::require;

/// A random list is identified by this many of its first openings, so that a longer match can
/// extend a shorter one.
const IDENTIFYING_OPENINGS: usize = 100;
/// A random list is at most this long, which bounds its memory.
const MOST_RANDOM_OPENINGS: usize = 100_000;
/// After this many draws in a row that find no new position, there is taken to be none left.
const MOST_MISSES: usize = 2000;

/// The unfinished games from which a match's games begin.
#[derive(Clone, Debug)]
pub struct Openings {
    games: Vec<Game>,
    is_random: bool,
}

impl Openings {
    /// A list of at least one opening, none of which is over.
    pub fn new(games: Vec<Game>) -> Result<Self, Error> {
        require(!games.is_empty(), "there are no openings")?;
        match games.iter().position(|game| game.position().is_over()) {
            Some(index) => Err(Error::Setting(format!("opening {} is a finished game", index + 1))),
            None => Ok(Self { games, is_random: false }),
        }
    }

    /// The list that is built into this library.
    pub fn built_in() -> Self {
        let parse = |line| transcript::parse(line).expect("a test reads each line").into_game();
        let games = include_str!("../openings.txt").lines().map(parse).collect();
        Self { games, is_random: false }
    }

    /// The standard start alone.
    pub fn standard_start() -> Self {
        Self { games: vec![Game::default()], is_random: false }
    }

    /// Openings made by playing `moves` random moves after each of these in turn. There are at least
    /// `count`, unless fewer exist, and no two end in the same position or its mirror image.
    /// The same seed gives the same list, and a larger `count` only adds to its end.
    pub fn with_random_moves(&self, moves: usize, seed: u64, count: usize) -> Result<Self, Error> {
        let count = count.clamp(IDENTIFYING_OPENINGS, MOST_RANDOM_OPENINGS);
        let (mut rng, mut seen) = (StdRng::seed_from_u64(seed), HashSet::new());
        let (mut games, mut misses, mut stems) = (Vec::new(), 0, self.games.iter().cycle());
        while games.len() < count && misses < MOST_MISSES {
            let game = stems.next().and_then(|stem| play_at_random(stem.clone(), moves, &mut rng));
            match game.filter(|game| seen.insert(game.position().canonical().0)) {
                Some(game) => {
                    games.push(game);
                    misses = 0;
                }
                None => misses += 1,
            }
        }
        require(!games.is_empty(), &format!("after {moves} random moves the game is over"))?;
        Ok(Self { games, is_random: true })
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
        let identifying = if self.is_random { IDENTIFYING_OPENINGS } else { usize::MAX };
        for game in self.games.iter().take(identifying) {
            hasher.update(format!("{}\n", transcript::display(game)).as_bytes());
        }
        hasher.finalize()
    }
}

/// `None` if the game ends. A forced pass does not count as a move.
fn play_at_random(mut game: Game, moves: usize, rng: &mut StdRng) -> Option<Game> {
    for _ in 0..moves {
        if game.position().must_pass() {
            game.play(Move::Pass).ok()?;
        }
        game.play(game.position().legal_moves().into_iter().choose(rng)?.into()).ok()?;
    }
    (!game.position().is_over()).then_some(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_openings_differ_and_a_longer_list_extends_a_shorter() {
        let random =
            |moves, count| Openings::standard_start().with_random_moves(moves, 1, count).unwrap();
        assert_eq!([0, 1, 2, 3, 4].map(|moves| random(moves, 99).games.len()), [1, 1, 3, 14, 60]);
        let (short, long) = (random(8, 5), random(8, 500));
        assert!(long.games.len() == 500 && long.games.starts_with(&short.games));
        assert_eq!(short.checksum(), long.checksum());
        assert!(Openings::standard_start().with_random_moves(60, 1, 1).is_err());
    }

    #[test]
    fn the_built_in_openings_are_many_and_differ_in_more_than_symmetry() {
        let openings = Openings::new(Openings::built_in().games).unwrap();
        let ends = openings.games.iter().map(|game| game.position().canonical().0);
        assert_eq!(ends.collect::<HashSet<_>>().len(), openings.games.len());
        assert!(openings.games.len() >= 2000 && !openings.has_set_up_boards());
    }
}
