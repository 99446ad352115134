//! The people whom a repertoire is meant for: what they played in some games.

use std::borrow::Borrow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use outflank_board::{Color, Position};
use outflank_records::{NameQuery, Record};

use super::error::RepertoireError;
use crate::likeness::full_name;

/// Games are counted, and lines are built, up to move 30. Hardly two games agree beyond it, and a
/// search that is quick enough for building often errs there by several discs.
pub(super) const FEWEST_EMPTIES: u32 = 31;
/// Openings go out of fashion, so a game counts this much less for each year of its age.
const YEARLY_FADING: f64 = 0.85;
/// The model of people counts as so many games beside those that were given.
const MODEL_AS_GAMES: f64 = 8.0;
/// What people in general play counts as so many games beside those of one opponent.
const PEOPLE_AS_GAMES: f64 = 2.0;

/// The games that say which replies to expect. The default has none, and so leaves that to the
/// model of people.
#[derive(Clone, Debug, Default)]
pub struct Opponents {
    everyone: PlayedMoves,
    /// The name and the games of the one opponent to prepare for.
    rival: Option<(String, PlayedMoves)>,
}

impl Opponents {
    /// People in general, as these games show them.
    pub fn new(games: impl IntoIterator<Item: Borrow<Record>>) -> Self {
        Self { everyone: PlayedMoves::new(games), rival: None }
    }

    /// One player with one colour. Where their own games are few, the other games fill in.
    pub fn one_player(
        games: impl IntoIterator<Item: Borrow<Record>>,
        name: &NameQuery,
        color: Color,
    ) -> Result<Self, RepertoireError> {
        let mut theirs = Vec::new();
        let everyone = PlayedMoves::new(games.into_iter().inspect(|game| {
            let game: &Record = game.borrow();
            theirs.extend(name.color_in(game).map(|_| game.clone()));
        }));
        let name = full_name(name, &theirs)?;
        let person = NameQuery::whole(&name);
        theirs.retain(|game| person.color_in(game) == Some(color));
        if theirs.is_empty() {
            return Err(RepertoireError::NoGames(name, color));
        }
        Ok(Self { everyone, rival: Some((name, PlayedMoves::new(theirs))) })
    }

    /// The name of the one opponent, as the games spell it.
    pub fn name(&self) -> Option<&str> {
        self.rival.as_ref().map(|(name, _)| name.as_str())
    }

    /// Corrects the model's `shares` of the `moves` of a canonical position by the games.
    pub(super) fn adjust(&self, position: Position, moves: &[Position], shares: &mut [f64]) {
        let rival = self.rival.as_ref().map(|(_, games)| (games, PEOPLE_AS_GAMES));
        for (games, prior) in [(&self.everyone, MODEL_AS_GAMES)].into_iter().chain(rival) {
            let weights = games.sum(position, moves, |year| games.weight(year));
            let total = prior + weights.iter().sum::<f64>();
            for (share, weight) in shares.iter_mut().zip(weights) {
                *share = (prior * *share + weight) / total;
            }
        }
    }

    /// How many games have each of the `moves` of a canonical position: of the one opponent's, if
    /// there is one.
    pub(super) fn games(&self, position: Position, moves: &[Position]) -> Vec<u32> {
        let games = self.rival.as_ref().map_or(&self.everyone, |(_, games)| games);
        games.sum(position, moves, |_| 1.0).into_iter().map(|count| count as u32).collect()
    }
}

/// One move of one game. Positions are hashes here, since WTHOR has four million such moves.
#[derive(Clone, Copy, Debug)]
struct PlayedMove {
    before: u64,
    /// This has only to tell apart the moves of one position.
    after: u32,
    year: Option<u16>,
}

#[derive(Clone, Debug, Default)]
struct PlayedMoves {
    /// Sorted by `before`.
    moves: Vec<PlayedMove>,
    latest_year: Option<u16>,
}

impl PlayedMoves {
    fn new(games: impl IntoIterator<Item: Borrow<Record>>) -> Self {
        let (mut moves, mut latest_year) = (Vec::new(), None);
        for game in games {
            let game: &Record = game.borrow();
            let year = game.year();
            latest_year = latest_year.max(year);
            let chosen = game.positions().skip(game.imposed_moves());
            let early = chosen.take_while(|position| position.empties() + 1 >= FEWEST_EMPTIES);
            let hashes = Vec::from_iter(early.map(|position| hash(position.canonical().0)));
            let played = |it: &[u64]| PlayedMove { before: it[0], after: it[1] as u32, year };
            moves.extend(hashes.windows(2).map(played));
        }
        moves.sort_unstable_by_key(|played| played.before);
        Self { moves, latest_year }
    }

    /// A game without a date counts in full.
    fn weight(&self, year: Option<u16>) -> f64 {
        let age = self.latest_year.zip(year).map_or(0, |(latest, year)| latest - year);
        YEARLY_FADING.powi(age.into())
    }

    fn sum(
        &self,
        position: Position,
        moves: &[Position],
        weight: impl Fn(Option<u16>) -> f64,
    ) -> Vec<f64> {
        let (before, mut sums) = (hash(position), vec![0.0; moves.len()]);
        let afters = Vec::from_iter(moves.iter().map(|&after| hash(after) as u32));
        let first = self.moves.partition_point(|played| played.before < before);
        for played in self.moves[first..].iter().take_while(|played| played.before == before) {
            if let Some(index) = afters.iter().position(|&after| after == played.after) {
                sums[index] += weight(played.year);
            }
        }
        sums
    }
}

fn hash(position: Position) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position)
}
