//! The openings and statistics of `outflank.match`, which are those of the command line.

use outflank_arena::{Openings, Scoreboard};
use outflank_board::Game;
use outflank_records::Record;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::games::{GameFields, to_json};
use crate::opponent::game_of;
use crate::position::{PyPosition, parse_side};

/// The moves of each opening, for a match of this many pairs. There may be fewer, or more.
#[pyfunction]
pub fn openings(
    pairs: usize,
    seed: u64,
    random_moves: Option<usize>,
) -> PyResult<Vec<Vec<String>>> {
    let openings = match random_moves {
        Some(moves) => Openings::standard_start()
            .with_random_moves(moves, seed, pairs)
            .map_err(|error| PyValueError::new_err(error.to_string()))?,
        None => {
            let mut built_in = Openings::built_in();
            built_in.shuffle(seed);
            built_in
        }
    };
    let moves = |game: &Game| game.moves().map(|mv| mv.to_string()).collect();
    Ok(openings.games().iter().map(moves).collect())
}

#[pyclass(name = "Scoreboard")]
#[derive(Default)]
pub struct PyScoreboard(Scoreboard);

#[pymethods]
impl PyScoreboard {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Counts a finished game that the agent played as `side`, and returns its record.
    fn add(
        &mut self,
        pair: usize,
        moves: Vec<Bound<'_, PyAny>>,
        side: &str,
    ) -> PyResult<GameFields> {
        let record = Record::from(game_of(PyPosition(Game::default().start()), &moves)?);
        self.0.add(pair, &record, parse_side(side)?);
        Ok(record.into())
    }

    /// The agent's results as JSON.
    fn results(&self) -> PyResult<String> {
        to_json(serde_json::to_string(&self.0.results()))
    }

    fn duplicates(&self) -> usize {
        self.0.duplicates()
    }
}
