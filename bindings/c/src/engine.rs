//! Searching and solving.

use std::mem::MaybeUninit;
use std::sync::{Mutex, TryLockError};
use std::time::Duration;

use outflank_engine::{EngineError, Limits, Options};

use crate::boundary::{Failure, Result, Status, give, required};
use crate::{position::Position, report::Report, request::Request};

/// What a search is given when its request has no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Searches one position at a time, and remembers what it learns from one search to the next.
pub struct Engine(Mutex<outflank_engine::Engine>);

impl Engine {
    fn run(&self, position: &Position, limits: &Limits, request: &Request) -> Result<Box<Report>> {
        let mut engine = match self.0.try_lock() {
            Ok(engine) => engine,
            Err(TryLockError::Poisoned(engine)) => engine.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err(Status::Busy.because("the engine is already searching"));
            }
        };
        let report = engine.try_search(position.value, limits, &request.stop, |report| {
            if let Some(progress) = request.progress {
                progress(&report.into(), request.context);
            }
        });
        Ok(Box::new(Report::from(&report.map_err(failure)?)))
    }
}

fn failure(error: EngineError) -> Failure {
    match error {
        EngineError::Threads(_) => Status::BadArgument.because(error),
        EngineError::Memory(..) => Status::NoMemory.because(error),
        _ => Status::Internal.because(error),
    }
}

/// Makes an engine with 1 to 1024 threads, and a transposition table of `hash_mb` megabytes.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_new(
    threads: u32,
    hash_mb: u32,
    out: Option<&mut MaybeUninit<Box<Engine>>>,
) -> Status {
    give(out, || {
        let mut options = Options::default();
        (options.threads, options.hash_mb) = (threads as usize, hash_mb as usize);
        Ok(Box::new(Engine(outflank_engine::Engine::new(options).map_err(failure)?.into())))
    })
}

/// Searches within the request's limits, or for a second if it has none. A search that is stopped
/// succeeds too, with its best result so far.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_search(
    engine: Option<&Engine>,
    position: Option<&Position>,
    request: Option<&Request>,
    out: Option<&mut MaybeUninit<Box<Report>>>,
) -> Status {
    give(out, || {
        let request = required(request, "request")?;
        let mut limits = request.limits.clone();
        if (limits.level, limits.depth, limits.nodes, limits.time) == (None, None, None, None) {
            limits.time = Some(DEFAULT_TIME);
        }
        required(engine, "engine")?.run(required(position, "position")?, &limits, request)
    })
}

/// Proves the score, whatever the request's level and depth. Only a stop, or a limit on nodes or
/// seconds, ends it sooner; then the best line is not `exact`.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_solve(
    engine: Option<&Engine>,
    position: Option<&Position>,
    request: Option<&Request>,
    out: Option<&mut MaybeUninit<Box<Report>>>,
) -> Status {
    give(out, || {
        let request = required(request, "request")?;
        let mut limits = request.limits.clone();
        (limits.level, limits.depth) = (None, None);
        required(engine, "engine")?.run(required(position, "position")?, &limits, request)
    })
}

/// Frees an engine, which must not be searching.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_free(engine: Option<Box<Engine>>) {
    drop(engine);
}
