//! The GTP session behind `outflank.serve`.

use outflank_board::{Move, Position};
use outflank_player::Clock;
use outflank_protocol::{Contestant, GtpSession};
use pyo3::prelude::*;

use crate::position::{PyPosition, legal_move};

struct Agent {
    name: String,
    choose: Py<PyAny>,
    /// What it raised while answering the present request.
    failure: Option<PyErr>,
}

impl Contestant for Agent {
    fn name(&self) -> &str {
        &self.name
    }

    fn choose(&mut self, position: Position, _: Option<Clock>) -> Option<Move> {
        let ask = |py: Python<'_>| {
            legal_move(position, &self.choose.bind(py).call1((PyPosition(position),))?)
        };
        Python::attach(ask).map_err(|error| self.failure = Some(error)).ok()
    }
}

#[pyclass(name = "GtpSession")]
pub struct PyGtpSession(GtpSession<Agent>);

#[pymethods]
impl PyGtpSession {
    #[new]
    fn new(choose: Py<PyAny>, name: String) -> Self {
        Self(GtpSession::new(Agent { name, choose, failure: None }))
    }

    /// The reply to a line, if it needs one, and what the agent raised meanwhile.
    fn answer(&mut self, line: &str, is_too_long: bool) -> (Option<String>, Option<PyErr>) {
        (self.0.answer(line, is_too_long), self.0.contestant.failure.take())
    }

    fn has_quit(&self) -> bool {
        self.0.has_quit
    }
}
