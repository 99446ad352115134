//! Searching and solving.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use outflank_engine::{EngineError, Limits, Options};
use outflank_player::{Player, Settings};

use crate::boundary::{Failure, Result, Status, give, guard, required};
use crate::moves::{Move, NO_MOVE, encode};
use crate::{book::Book, position::Position, report::Report, request::Request};

/// What a search is given when its request has no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Searches one position at a time, and remembers what it learns from one search to the next.
pub struct Engine(Mutex<Player>);

/// A move that an engine chose.
#[repr(C)]
pub struct Decision {
    /// The expected lead in discs, for the mover; NaN if the move was not valued, as a forced one.
    score: f64,
    /// The positions searched: 0 for a move from the book.
    nodes: u64,
    /// The move: `OUTFLANK_PASS` if the mover must pass, and `OUTFLANK_NO_MOVE` if the game is over.
    r#move: Move,
}

impl Engine {
    fn lock(&self) -> Result<MutexGuard<'_, Player>> {
        match self.0.try_lock() {
            Ok(player) => Ok(player),
            Err(TryLockError::Poisoned(player)) => Ok(player.into_inner()),
            Err(TryLockError::WouldBlock) => {
                Err(Status::Busy.because("the engine is already searching"))
            }
        }
    }

    fn run(&self, position: &Position, limits: &Limits, request: &Request) -> Result<Box<Report>> {
        let progress = |report: &_| request.report_progress(report);
        let report =
            self.lock()?.engine_mut().try_search(position.value, limits, &request.stop, progress);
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
        let engine = outflank_engine::Engine::new(options).map_err(failure)?;
        Ok(Box::new(Engine(Player::new(engine, Settings::default()).into())))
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

/// Gives the engine a copy of a book, for `outflank_engine_choose` to play from. At first it has none.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_set_book(engine: Option<&Engine>, book: Option<&Book>) -> Status {
    guard(|| {
        let book = required(book, "book")?.0.clone();
        required(engine, "engine")?.lock()?.settings_mut().fixed_book = Some(book);
        Ok(())
    })
}

/// Chooses a move for a game: from the engine's book, or by a search that fits the request's skill,
/// clock and limits. With none of those it takes about a second. The progress callback also gets
/// the last iteration, and is not called for a forced move, a book move or a skill.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_choose(
    engine: Option<&Engine>,
    position: Option<&Position>,
    request: Option<&Request>,
    out: Option<&mut MaybeUninit<Decision>>,
) -> Status {
    give(out, || {
        let (position, request) =
            (required(position, "position")?.value, required(request, "request")?);
        let mut player = required(engine, "engine")?.lock()?;
        let settings = player.settings_mut();
        (settings.limits, settings.skill) = (request.limits.clone(), request.skill);
        let progress = |report: &_| request.report_progress(report);
        let chosen = player.choose_with_progress(position, request.clock, &request.stop, progress);
        Ok(Decision {
            score: chosen.score.unwrap_or(f64::NAN),
            nodes: chosen.nodes,
            r#move: if position.is_over() { NO_MOVE } else { encode(chosen.mv) },
        })
    })
}

/// Frees an engine, which must not be searching.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_engine_free(engine: Option<Box<Engine>>) {
    drop(engine);
}
