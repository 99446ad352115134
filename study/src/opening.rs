//! Random openings after which either side can win, as in XOT, and close games from them.

use outflank_board::{Game, Position};
use outflank_engine::{Engine, Limits, Line, Stop};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

/// As many moves as an XOT opening has.
const MOVES: usize = 8;
/// An opening is balanced if its value is within this many discs of a draw.
const BALANCE: f64 = 2.0;
/// Most random openings are so lopsided that a search this shallow can reject them, by a wider
/// margin.
const FILTER_DEPTH: u32 = 4;
const FILTER_BALANCE: f64 = 2.0 * BALANCE;
/// The depth at which [`balanced_opening`] judges.
const QUICK_DEPTH: u32 = 10;
/// About one opening in six is balanced. An evaluator that rejects this many will reject them all.
const MAX_TRIES: usize = 500;

/// One balanced opening, in a few hundredths of a second.
pub fn balanced_opening(engine: &mut Engine, seed: u64) -> Game {
    let mut rng = StdRng::seed_from_u64(seed);
    (0..MAX_TRIES)
        .map(|_| random_opening(&mut rng))
        .find(|game| is_balanced(engine, game.position(), QUICK_DEPTH))
        .unwrap_or_else(|| random_opening(&mut rng))
}

/// Whether a search of `depth` moves finds the position within two discs of a draw. The engine is
/// cleared first, so that the answer does not depend on earlier searches.
pub fn is_balanced(engine: &mut Engine, position: Position, depth: u32) -> bool {
    engine.clear();
    [(FILTER_DEPTH, FILTER_BALANCE), (depth, BALANCE)].into_iter().all(|(depth, balance)| {
        let mut limits = Limits::default();
        limits.depth = Some(depth);
        let report = engine.search(position, &limits, &Stop::default(), |_| {});
        report.best().score().discs().abs() <= balance
    })
}

/// Eight random moves. All first moves are mirror images, and by custom a game begins with f5.
pub fn random_opening(rng: &mut impl Rng) -> Game {
    let mut game = Game::default();
    game.play("f5".parse().expect("f5 is a square")).expect("f5 is a legal first move");
    for _ in 1..MOVES {
        let square = game.position().legal_moves().into_iter().choose(rng);
        game.play(square.expect("no pass comes this early").into()).expect("the move is legal");
    }
    game
}

/// A game down to so many empty squares, unless it ends sooner. Each side picks the move whose
/// value is nearest a draw.
pub(crate) fn close_game(engine: &mut Engine, empties: u32, rng: &mut impl Rng) -> Game {
    let mut game = random_opening(rng);
    let mut limits = Limits::default();
    (limits.depth, limits.lines) = (Some(2), usize::MAX);
    while game.position().empties() > empties {
        let report = engine.search(game.position(), &limits, &Stop::default(), |_| {});
        let nearest_draw = report.lines().iter().min_by_key(|it| it.score().max(-it.score()));
        let Some(mv) = nearest_draw.and_then(Line::first_move) else { break };
        game.play(mv).expect("a search gives legal moves");
    }
    game
}
