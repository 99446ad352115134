//! Games of the engine against itself, from varied starts.

use std::ops::{Range, RangeInclusive};

use outflank_board::{Color, Move, Position, Square};
use outflank_engine::Engine;
use outflank_store::Fingerprint;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::batches::{Batches, item_rng};
use crate::error::Error;
use crate::files::digest_of_games;
use crate::games::{Label, LabelledGame, Turn, after_forced_pass};
use crate::label::Labeller;
use crate::weak::WeakPlayer;

/// The share of games that begin as a given game did, if any are given.
const RECORDED_SHARE: f64 = 0.55;
/// The share of games that leave the opening with a long run of random moves. Search trees are
/// full of such lopsided positions, which good play never reaches.
const WILD_SHARE: f64 = 0.1;
/// The chance that a midgame move is random.
const RANDOM_MOVE_CHANCE: f64 = 0.03;
/// An even game gets its first label at one of these numbers of empties. The leaves of deep
/// searches lie there and later.
const EVEN_UNTIL_EMPTIES: RangeInclusive<u32> = 20..=46;
/// Until then, each side aims at this lead in discs, and gives away any more.
const AIMED_LEAD: f64 = 3.0;
/// The temperatures of those choices, in discs. Each game has one of its own.
const TEMPERATURES: Range<f64> = 0.5..3.0;

/// A job of self-play.
pub struct SelfPlay {
    /// The search that chooses and scores the moves.
    pub labeller: Labeller,
    /// Games whose beginnings serve as openings.
    pub openings: Vec<LabelledGame>,
    /// The percentage of games that begin as the engine's against a weak player.
    pub weak_percent: u8,
    /// The percentage of the other games that are steered towards an even midgame.
    pub even_percent: u8,
    /// How many games to play.
    pub games: u64,
    /// Jobs with different seeds play different games.
    pub seed: u64,
}

impl SelfPlay {
    /// Plays the games that are not in the folder yet.
    pub fn run(&self, batches: &Batches<'_>) -> Result<(), Error> {
        let job = self.labeller.job(Some(self.seed), self.games);
        batches.make(&job, self.fingerprint(), &self.labeller.evaluator, |engine, number| {
            self.play(engine, &mut item_rng(self.seed, number))
        })
    }

    /// The options that decide how the games begin.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let openings = (!self.openings.is_empty()).then(|| digest_of_games(&self.openings));
        let inputs = Fingerprint::default().with_option("--openings", openings);
        let even = (self.even_percent > 0).then_some(self.even_percent);
        inputs.with("--weak", self.weak_percent).with_option("--even", even)
    }

    pub(crate) fn play(&self, engine: &mut Engine, rng: &mut impl Rng) -> LabelledGame {
        let mut game = Recorder::default();
        if self.weak_percent > 0 && rng.random_ratio(self.weak_percent.into(), 100) {
            open_against_weak_player(&mut game, engine, rng);
        } else {
            self.open(&mut game, rng);
            if self.even_percent > 0 && rng.random_ratio(self.even_percent.into(), 100) {
                even_out(&mut game, engine, rng);
            }
        }
        while let Some(random) = game.random_move(rng) {
            if let Some(depth) = self.labeller.depth_in(game.position) {
                let (best, score) = engine.shallow_search(game.position.into(), depth);
                let square = if rng.random_bool(RANDOM_MOVE_CHANCE) { random } else { best };
                let score = score.discs() as f32;
                game.play(square, Label::Estimate { score, followed: square == best });
            } else {
                // The rest of the game comes with the proof.
                let (side, proof) = (game.position.side(), engine.solve(game.position));
                for square in proof.best().moves().iter().copied().filter_map(Move::square) {
                    let sign = if game.position.side() == side { 1 } else { -1 };
                    game.play(
                        square,
                        Label::Exact((sign * proof.best().bounds().lower.discs()) as i8),
                    );
                }
            }
        }
        LabelledGame { turns: game.turns }
    }

    /// Plays the unlabelled beginning of a game.
    fn open(&self, game: &mut Recorder, rng: &mut impl Rng) {
        let recorded = self.openings.choose(rng).filter(|_| rng.random_bool(RECORDED_SHARE));
        if let Some(recorded) = recorded {
            let length = rng.random_range(8..=34).min(recorded.positions().count());
            recorded.turns[..length].iter().for_each(|turn| game.play(turn.square, Label::None));
        }
        let random_moves = match recorded {
            _ if rng.random_bool(WILD_SHARE) => rng.random_range(4..=24),
            Some(_) => rng.random_range(1..=2),
            None => rng.random_range(2..=12),
        };
        for _ in 0..random_moves {
            if let Some(square) = game.random_move(rng) {
                game.play(square, Label::None);
            }
        }
    }
}

/// Plays the unlabelled beginning of a game between a weak player and a very shallow search, which
/// heads for the positions that the evaluation overrates. Self-play then labels those with their
/// true value.
fn open_against_weak_player(game: &mut Recorder, engine: &mut Engine, rng: &mut impl Rng) {
    let weak = *WeakPlayer::ALL.choose(rng).expect("there are three");
    let weak_side = if rng.random() { Color::Black } else { Color::White };
    let random_moves = rng.random_range(0..=8);
    for number in 0..rng.random_range(12..=44) {
        let Some(random) = game.random_move(rng) else { return };
        let square = if number < random_moves {
            random
        } else if game.position.side() == weak_side {
            weak.choose(game.position, rng).unwrap_or(random)
        } else {
            engine.shallow_search(game.position.into(), 1).0
        };
        game.play(square, Label::None);
    }
}

/// Plays on without labels to a random point of the midgame. Both sides make small mistakes that
/// cancel out, as they do on the way to the leaves that decide a search.
fn even_out(game: &mut Recorder, engine: &Engine, rng: &mut impl Rng) {
    let until = rng.random_range(EVEN_UNTIL_EMPTIES).min(game.position.empties().saturating_sub(3));
    let temperature = rng.random_range(TEMPERATURES);
    while game.position.empties() > until {
        let appeal = |(mv, next): (Move, Position)| {
            let miss = (-engine.evaluate(next).discs() - AIMED_LEAD).abs();
            // The best of values with Gumbel noise is a draw from their softmax.
            let gumbel = -(-rng.random::<f64>().ln()).ln();
            (temperature * gumbel - miss, mv)
        };
        let best = game.position.successors().map(appeal).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, Move::Play(square))) = best else { return };
        game.play(square, Label::None);
    }
}

/// A game under way, in which forced passes are played automatically.
#[derive(Default)]
struct Recorder {
    position: Position,
    turns: Vec<Turn>,
}

impl Recorder {
    fn random_move(&self, rng: &mut impl Rng) -> Option<Square> {
        self.position.legal_moves().into_iter().choose(rng)
    }

    fn play(&mut self, square: Square, label: Label) {
        let next = self.position.play(square.into()).expect("self-play makes only legal moves");
        self.position = after_forced_pass(next);
        self.turns.push(Turn { square, label });
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::Evaluator;

    use super::*;
    use crate::batches::small_engine;

    #[test]
    fn even_games_are_closer_at_30_empties() {
        let mean_lead = |even_percent| {
            let labeller = Labeller { evaluator: Evaluator::learned(), depth: 2, exact_from: 4 };
            let mut engine = small_engine(&labeller.evaluator).unwrap();
            let openings = Vec::new();
            let job =
                SelfPlay { labeller, openings, weak_percent: 0, even_percent, games: 60, seed: 1 };
            let games = Vec::from_iter(
                (0..job.games).map(|it| job.play(&mut engine, &mut item_rng(1, it))),
            );
            let positions = games.iter().filter_map(|game| game.positions().nth(30));
            positions.map(|it| engine.evaluate(it).discs().abs()).sum::<f64>() / games.len() as f64
        };
        let (even, usual) = (mean_lead(100), mean_lead(0));
        assert!(even < 0.7 * usual, "{even} against {usual}");
    }
}
