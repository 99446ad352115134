//! The engine against plain references, on seeded random positions.

mod blind_spots;
mod network;
mod progress;
mod search;
mod signature;
mod solver;

use outflank_board::Position;
use outflank_engine::{Engine, Limits, Options, Report, Stop};
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

/// Positions from random games, with their passes and early ends.
fn positions(count: usize, empties: u32) -> Vec<Position> {
    let mut rng = StdRng::seed_from_u64(empties.into());
    let play = |_| {
        let mut position = Position::START;
        while position.empties() > empties && !position.is_over() {
            position = position.successors().choose(&mut rng).unwrap().1;
        }
        position
    };
    (0..count).map(play).collect()
}

/// What a search reports for an estimate. Both are whole 64ths of a disc, given in discs.
fn calibrated(discs: f64) -> f64 {
    discs + (discs * (64.0 - discs.abs()) / 10.0).trunc() / 64.0
}

fn engine(set_up: impl FnOnce(&mut Options)) -> Engine {
    let mut options = Options::default();
    options.hash_mb = 4;
    set_up(&mut options);
    Engine::new(options).unwrap()
}

fn search(engine: &mut Engine, position: Position, limit: impl FnOnce(&mut Limits)) -> Report {
    let mut limits = Limits::default();
    limit(&mut limits);
    engine.search(position, &limits, &Stop::default(), |_| {})
}
