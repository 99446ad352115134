//! The players behind `outflank.opponent`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use outflank_arena::{Entrant, ExternalEngine};
use outflank_board::Game;
use outflank_engine::{Engine, Options, Stop};
use outflank_player::{Player, Settings};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::engine::{BRIEF_DEPTH, exception, skill_numbered};
use crate::position::{PyPosition, legal_move};
use crate::work::{Idle, supervise, until_interrupted};

const HASH_MB: usize = 32;

/// Outflank at a level or a skill, on one thread and without a book.
#[pyclass(name = "Player", frozen)]
pub struct PyPlayer {
    options: Options,
    settings: Settings,
    idle: Idle<Player>,
}

#[pymethods]
impl PyPlayer {
    #[new]
    fn new(level: Option<u32>, skill: Option<u8>) -> PyResult<Self> {
        let (mut options, mut settings) = (Options::default(), Settings::default());
        options.hash_mb = HASH_MB;
        settings.limits.level = level;
        settings.skill = skill.map(skill_numbered).transpose()?;
        Ok(Self { options, settings, idle: Idle::default() })
    }

    /// Its move, which depends only on the position and the seed.
    fn choose(&self, py: Python<'_>, position: PyPosition, seed: u64) -> PyResult<String> {
        let new_player = || {
            let engine = Engine::new(self.options.clone()).map_err(exception)?;
            Ok(Player::new(engine, self.settings.clone()))
        };
        self.idle.lend(new_player, |player| {
            player.engine_mut().clear();
            player.reseed(seed);
            let mut choose = |stop: &Stop| Ok(player.choose(position.0, None, stop).mv.to_string());
            match self.settings.limits.level {
                Some(level) if level > BRIEF_DEPTH => until_interrupted(py, None, choose),
                _ => py.detach(|| choose(&Stop::default())),
            }
        })
    }
}

/// Another program, which runs until this is dropped.
#[pyclass(name = "ExternalEngine", frozen)]
pub struct PyExternalEngine {
    engine: Mutex<ExternalEngine>,
    /// Ends the wait for the program's answer.
    interrupted: Arc<AtomicBool>,
}

#[pymethods]
impl PyExternalEngine {
    #[new]
    fn new(py: Python<'_>, command: String) -> PyResult<Self> {
        let interrupted = Arc::<AtomicBool>::default();
        let start =
            || ExternalEngine::start(&Entrant::new(command), interrupted.clone()).map_err(failure);
        let engine = supervise(py, None, || interrupted.store(true, Ordering::Relaxed), start)?;
        Ok(Self { engine: Mutex::new(engine), interrupted })
    }

    /// Its move after `moves`, which include passes.
    fn choose(
        &self,
        py: Python<'_>,
        start: PyPosition,
        moves: Vec<Bound<'_, PyAny>>,
    ) -> PyResult<String> {
        let game = game_of(start, &moves)?;
        let choose = || {
            let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(engine.choose(&game).map_err(failure)?.to_string())
        };
        self.interrupted.store(false, Ordering::Relaxed);
        supervise(py, None, || self.interrupted.store(true, Ordering::Relaxed), choose)
    }
}

/// The game of a `_playout.Playout`.
pub fn game_of(start: PyPosition, moves: &[Bound<'_, PyAny>]) -> PyResult<Game> {
    let mut game = Game::new(start.0);
    for given in moves {
        game.play(legal_move(game.position(), given)?).expect("the move is legal");
    }
    Ok(game)
}

fn failure(error: outflank_arena::Error) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}
