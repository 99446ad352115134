//! Reasons and lessons against a plain board that shares no code with the library.

mod claims;
mod lessons;
mod people;
mod plain;
mod reasons;

use outflank_engine::{Engine, Evaluator, Options};

fn engine() -> Engine {
    let mut options = Options::with_evaluator(Evaluator::learned());
    options.hash_mb = 8;
    Engine::new(options).unwrap()
}
