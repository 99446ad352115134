//! Games of the engine against itself, from varied starts.

use outflank_board::{Color, Move, Position, Square};
use outflank_engine::{Engine, Limits, Stop};
use outflank_store::internal::Fingerprint;
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::batches::{Batches, item_rng};
use crate::error::Error;
use crate::files::digest_of_games;
use crate::games::{Label, LabelledGame, Turn, after_forced_pass};
use crate::label::Labeller;
use crate::weak::WeakPlayer;

/// The share of games that begin as a given game did, if any are given.
const RECORDED_SHARE: f64 = 0.7;
/// The share of games that leave the opening with a long run of random moves. Search trees are
/// full of such lopsided positions, which good play never reaches.
const WILD_SHARE: f64 = 0.15;
/// The chance that a midgame move is random.
const SLIP_CHANCE: f64 = 0.03;

/// A job of self-play.
pub struct SelfPlay {
    /// The search that chooses and scores the moves.
    pub labeller: Labeller,
    /// Games whose beginnings serve as openings.
    pub openings: Vec<LabelledGame>,
    /// The percentage of games that begin as the engine's against a weak player.
    pub weak_percent: u8,
    /// How many games to play.
    pub games: u64,
    /// Jobs with different seeds play different games.
    pub seed: u64,
}

impl SelfPlay {
    /// Plays the games that are not in the folder yet.
    pub fn run(&self, batches: &Batches<'_>) -> Result<(), Error> {
        let job = self.labeller.job(Some(self.seed), self.games);
        let openings = (!self.openings.is_empty()).then(|| digest_of_games(&self.openings));
        let inputs = Fingerprint::default().with_option("--openings", openings);
        let inputs = inputs.with("--weak", self.weak_percent);
        batches.make(&job, inputs, &self.labeller.evaluator, |engine, number| {
            self.play(engine, &mut item_rng(self.seed, number))
        })
    }

    fn play(&self, engine: &mut Engine, rng: &mut impl Rng) -> LabelledGame {
        let mut game = Recorder::default();
        if self.weak_percent > 0 && rng.random_ratio(self.weak_percent.into(), 100) {
            open_against_weak_player(&mut game, engine, rng);
        } else {
            self.open(&mut game, rng);
        }
        while let Some(random) = game.random_move(rng) {
            let best = self.labeller.search(engine, game.position);
            let squares = || best.moves().iter().copied().filter_map(Move::square);
            if best.is_exact() {
                // The rest of the game comes with the proof.
                let side = game.position.side();
                for square in squares() {
                    let sign = if game.position.side() == side { 1 } else { -1 };
                    game.play(square, Label::Exact((sign * best.lower()) as i8));
                }
            } else {
                let square =
                    squares().next().filter(|_| !rng.random_bool(SLIP_CHANCE)).unwrap_or(random);
                game.play(square, Label::from_search(&best, square));
            }
        }
        LabelledGame { turns: game.turns }
    }

    /// Plays the unlabelled beginning of a game.
    fn open(&self, game: &mut Recorder, rng: &mut impl Rng) {
        let recorded = self.openings.choose(rng).filter(|_| rng.random_bool(RECORDED_SHARE));
        if let Some(recorded) = recorded {
            let length = rng.random_range(14..=38).min(recorded.positions().count());
            recorded.turns[..length].iter().for_each(|turn| game.play(turn.square, Label::None));
        }
        let random_moves = match recorded {
            _ if rng.random_bool(WILD_SHARE) => rng.random_range(4..=24),
            Some(_) => rng.random_range(0..=2),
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
/// walks into whatever the evaluation overrates. Self-play then shows what that is really worth.
fn open_against_weak_player(game: &mut Recorder, engine: &mut Engine, rng: &mut impl Rng) {
    let weak = *WeakPlayer::ALL.choose(rng).expect("there are three");
    let weak_side = if rng.random() { Color::Black } else { Color::White };
    let mut limits = Limits::default();
    limits.depth = Some(rng.random_range(1..=2));
    let random_moves = rng.random_range(0..=8);
    for number in 0..rng.random_range(12..=44) {
        let square = if number < random_moves {
            game.random_move(rng)
        } else if game.position.side() == weak_side {
            weak.choose(game.position, rng)
        } else {
            let report = engine.search(game.position, &limits, &Stop::default(), |_| {});
            report.best().first_move().and_then(Move::square)
        };
        let Some(square) = square else { return };
        game.play(square, Label::None);
    }
}

/// A game under way, in which forced passes make themselves.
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
