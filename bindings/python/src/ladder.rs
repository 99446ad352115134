//! The games behind `outflank.rate`.

use numpy::PyArray2;
use outflank_board::{Color, Move, Position};
use outflank_ladder::{Ladder, Rung};
use outflank_ladder::{OffLadder, Trial, TrialGame};
use outflank_records::Record;
use outflank_study::Phase;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::games::GameFields;
use crate::position::{PyPosition, legal_move};
use crate::rows::{action_of, new_boards};
use crate::work::in_chunks;

/// The ratings of each ladder's rungs, the oldest ladder first.
#[pyfunction]
pub fn rung_ratings() -> Vec<Vec<f64>> {
    Ladder::ALL.map(|ladder| ladder.rungs().map(Rung::rating).collect()).into()
}

#[pyfunction]
pub fn rung_move(py: Python<'_>, rung: usize, position: PyPosition, seed: u64) -> PyResult<String> {
    let rung = Rung::new(rung).ok_or_else(|| PyValueError::new_err("there is no such rung"))?;
    let mv = py.detach(|| rung.choose(position.0, seed));
    mv.map(|mv| mv.to_string()).ok_or_else(|| PyValueError::new_err("the game is over"))
}

/// The agent's moves in one phase: its name, and each move's board and action.
type PhaseMoves<'py> = (String, Bound<'py, PyArray2<u64>>, Vec<usize>);

#[pyclass(name = "Trial")]
pub struct PyTrial {
    trial: Trial,
    threads: usize,
    running: Vec<TrialGame>,
    finished: Vec<TrialGame>,
}

#[pymethods]
impl PyTrial {
    #[new]
    fn new(version: usize, games: usize, seed: u64, threads: usize) -> Self {
        let trial = Trial::new(Ladder::ALL[version - 1], games, seed);
        Self { trial, threads, running: Vec::new(), finished: Vec::new() }
    }

    /// Lets the rungs move, and returns the positions in which the agent must. There are none
    /// once all games are over.
    fn advance(&mut self, py: Python<'_>) -> PyResult<Vec<PyPosition>> {
        loop {
            in_chunks(py, &mut self.running, 1, self.threads, &|_, games| {
                games.iter_mut().for_each(TrialGame::advance);
                Ok(())
            })?;
            let waiting: Vec<_> =
                self.waiting().map(|it| PyPosition(it.game().position())).collect();
            if !waiting.is_empty() {
                return Ok(waiting);
            }
            self.running.iter().for_each(|game| self.trial.record(game));
            self.finished.append(&mut self.running);
            self.running = py.detach(|| self.trial.next_round());
            if self.running.is_empty() {
                return Ok(Vec::new());
            }
        }
    }

    /// Plays the agent's move in each position that `advance` returned.
    fn play(&mut self, moves: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        for (game, given) in self.waiting().zip(&moves) {
            game.play(legal_move(game.game().position(), given)?).expect("the move is legal");
        }
        Ok(())
    }

    /// The rating, its error, and the end of the ladder that it lies beyond.
    fn estimate(&self) -> (f64, f64, Option<&'static str>) {
        let estimate = self.trial.estimate();
        let end = |end| if end == OffLadder::Below { "below" } else { "above" };
        (estimate.rating, estimate.error, estimate.off_ladder.map(end))
    }

    /// Each finished game's rung, the agent's points, and the game.
    fn games(&self) -> Vec<(usize, Option<f64>, GameFields)> {
        let describe = |game: &TrialGame| {
            let (rung, mut record) = (game.rung().number(), Record::from(game.game().clone()));
            record.set_imposed_moves(game.opening_moves());
            let (agent, opponent) = match game.agent() {
                Color::Black => (&mut record.black, &mut record.white),
                Color::White => (&mut record.white, &mut record.black),
            };
            (agent.name, opponent.name) = (Some("agent".into()), Some(format!("rung {rung}")));
            opponent.rating = Some(game.rung().rating());
            (rung, game.points(), record.into())
        };
        self.finished.iter().map(describe).collect()
    }

    fn moves_by_phase<'py>(&self, py: Python<'py>) -> PyResult<Vec<PhaseMoves<'py>>> {
        let gather = |phase| {
            let moves = || {
                let all = self.finished.iter().flat_map(agent_moves);
                all.filter(move |&(position, _)| Phase::of(position) == phase)
            };
            let boards = new_boards(py, moves().map(|(position, _)| position))?;
            Ok((phase.to_string(), boards, moves().map(|(_, mv)| action_of(mv)).collect()))
        };
        Phase::ALL.into_iter().map(gather).collect()
    }
}

impl PyTrial {
    fn waiting(&mut self) -> impl Iterator<Item = &mut TrialGame> {
        self.running.iter_mut().filter(|game| game.score().is_none())
    }
}

/// The moves that the agent was asked for.
fn agent_moves(game: &TrialGame) -> impl Iterator<Item = (Position, Move)> {
    let chosen = game.game().history()[game.opening_moves()..].iter().copied();
    chosen.filter(|&(position, mv)| position.side() == game.agent() && mv != Move::Pass)
}
