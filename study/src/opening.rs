//! Random openings that leave the game even.

use outflank_board::Game;
use outflank_engine::{Engine, Limits, Stop};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

/// As many moves as an XOT opening has.
const MOVES: usize = 8;
/// The depth of each test, and the discs from a draw that it allows. The first is a cheap filter.
const TESTS: [(u32, f64); 2] = [(2, 3.0), (10, 2.0)];

/// Eight random moves after which a search finds the game within two discs of a draw, as in XOT.
/// It takes a few hundredths of a second.
pub fn balanced_opening(engine: &mut Engine, seed: u64) -> Game {
    let mut rng = StdRng::seed_from_u64(seed);
    // The margins widen slowly, so that this ends even with an evaluator that finds nothing even.
    let mut slack = 0.0;
    loop {
        let game = random_opening(&mut rng);
        let passes_test = |(depth, margin)| {
            let mut limits = Limits::default();
            limits.depth = Some(depth);
            let report = engine.search(game.position(), &limits, &Stop::default(), |_| {});
            report.best().score().discs().abs() <= margin + f64::floor(slack)
        };
        if TESTS.into_iter().all(passes_test) {
            return game;
        }
        slack += 0.005;
    }
}

/// No game ends within eight moves, and none has a pass.
pub(crate) fn random_opening(rng: &mut impl Rng) -> Game {
    let mut game = Game::default();
    for _ in 0..MOVES {
        let (mv, _) = game.position().successors().choose(rng).expect("the game goes on");
        game.play(mv).expect("the move is legal");
    }
    game
}
