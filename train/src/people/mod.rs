//! Fits the model of how people play to their games. `docs/people.md` describes the method.

mod games;
mod network;
mod strength;

use std::collections::HashMap;
use std::path::PathBuf;

use outflank_engine::{Engine, Evaluator, Options};
use outflank_player::people::{self, MoveKey, OpeningTable};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;

use crate::error::Error;
use games::Decision;
pub use games::{HumanGame, load_human_games};
use network::{Learner, Sample};

/// Openings go out of fashion: a game counts this much of what it did a year before.
const YEARLY_FADING: f32 = 0.85;
/// The most opening moves in a model, which keeps its file under 2 MB.
const OPENING_MOVES: usize = 60_000;
/// The games that one task values with one engine.
const GAMES_PER_TASK: usize = 50;

/// A fit of the model of people.
pub struct PeopleFit {
    /// The evaluation whose values the model starts from.
    pub evaluator: Evaluator,
    /// The network learns from this many of the latest games. All games count for the openings.
    pub latest: usize,
    /// Passes over the choices.
    pub epochs: u32,
    /// The seed of the first weights and of the order of the choices.
    pub seed: u64,
    /// The file to write.
    pub out: PathBuf,
}

impl PeopleFit {
    /// Fits a model to games that are in order of year, and writes it. `progress` is called with
    /// each number of games valued, and `report` with each epoch and its mean loss.
    pub fn run(
        &self,
        games: &[HumanGame],
        progress: &(dyn Fn(u64) + Sync),
        report: &mut dyn FnMut(u32, f32),
    ) -> Result<(), Error> {
        let decisions = self.value(&games[games.len().saturating_sub(self.latest)..], progress)?;
        let (mut samples, openings) = samples_and_openings(games, decisions);
        if samples.is_empty() {
            return Err(Error::TooFewGames);
        }
        let network = self.descend(&mut samples, report);
        let bytes = people::encode(&network, &openings);
        outflank_store::replace(&self.out, |file| file.write_all(&bytes))
            .map_err(|error| Error::File(self.out.clone(), error))
    }

    fn value(
        &self,
        games: &[HumanGame],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Vec<Decision>>, Error> {
        let tasks = games.par_chunks(GAMES_PER_TASK).map(|games| {
            let mut options = Options::with_evaluator(self.evaluator.clone());
            options.hash_mb = 1;
            let mut engine = Engine::new(options)?;
            let decisions = Vec::from_iter(games.iter().map(|game| game.decisions(&mut engine)));
            progress(games.len() as u64);
            Ok(decisions)
        });
        Ok(tasks.collect::<Result<Vec<_>, Error>>()?.into_iter().flatten().collect())
    }

    fn descend(&self, samples: &mut [Sample], report: &mut dyn FnMut(u32, f32)) -> people::Network {
        let mut rng = StdRng::seed_from_u64(self.seed);
        let mut learner = Learner::new(&mut rng);
        let all_steps = samples.len() * self.epochs as usize;
        let mut steps_left = all_steps;
        for epoch in 1..=self.epochs {
            samples.shuffle(&mut rng);
            let mut loss = 0.0;
            for sample in &*samples {
                loss += f64::from(learner.learn(sample, steps_left as f32 / all_steps as f32));
                steps_left -= 1;
            }
            report(epoch, (loss / samples.len() as f64) as f32);
        }
        learner.to_integers()
    }
}

/// The samples from the `decisions` of the last games, and the openings of all. A sample sees only
/// the openings of earlier years, as will the games that the model is for.
fn samples_and_openings(
    games: &[HumanGame],
    decisions: Vec<Vec<Decision>>,
) -> (Vec<Sample>, OpeningTable) {
    let mut unvalued = games.len() - decisions.len();
    let strengths = strength::strengths(&games[unvalued..], &decisions);
    let mut valued = decisions.into_iter().zip(strengths);
    let (mut counts, mut samples) = (OpeningCounts::default(), Vec::new());
    for year in games.chunk_by(|a, b| a.year == b.year) {
        let openings = counts.table();
        for (decisions, strengths) in valued.by_ref().take(year.len().saturating_sub(unvalued)) {
            samples.extend(decisions.iter().map(|it| sample(it, strengths, &openings)));
        }
        unvalued = unvalued.saturating_sub(year.len());
        counts.add_year(year);
    }
    (samples, counts.table())
}

fn sample(decision: &Decision, strengths: [f32; 2], openings: &OpeningTable) -> Sample {
    Sample {
        moves: people::features(decision.position, &decision.moves, openings).into(),
        played: decision.played,
        stage: people::stage(decision.position),
        strength: strengths[decision.side()],
    }
}

/// The games in which each opening move was played, with older games counting less.
#[derive(Default)]
struct OpeningCounts(HashMap<MoveKey, f32>);

impl OpeningCounts {
    fn add_year(&mut self, games: &[HumanGame]) {
        self.0.values_mut().for_each(|count| *count *= YEARLY_FADING);
        let moves = games.iter().flat_map(HumanGame::chosen_moves);
        for key in moves.filter_map(|(position, square)| MoveKey::new(position, square)) {
            *self.0.entry(key).or_default() += 1.0;
        }
    }

    /// The most played moves, among those that count for more than a single game.
    fn table(&self) -> OpeningTable {
        let mut moves = Vec::from_iter(self.0.iter().filter(|&(_, &count)| count > 1.0));
        moves.sort_unstable_by(|a, b| b.1.total_cmp(a.1).then(a.0.cmp(b.0)));
        moves.truncate(OPENING_MOVES);
        OpeningTable::new(moves.into_iter().map(|(&key, &count)| (key, count as u32)))
    }
}
