//! The searches behind `outflank.Engine`.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use numpy::Element;
use outflank_board::internal::Scalar;
use outflank_board::{Color, Position};
use outflank_engine::{Engine, EngineError, Evaluator, Limits, Line, Options, Report, Stop};
use outflank_jobs::{Feed, Pool};
use outflank_player::{People, Skill};
use outflank_study::{ReviewOptions, Reviewer};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::FileError;
use crate::book::PyBook;
use crate::games::{GameFields, to_json};
use crate::position::PyPosition;
use crate::rows::{ACTIONS, Boards, Out, PASS, action_of, fill, position_of, positions};
use crate::work::{Idle, until_interrupted};

/// A search no deeper than this ends in a moment, so it needs no second thread to watch for Ctrl-C.
pub const BRIEF_DEPTH: u32 = 6;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(500);

/// `outflank._limits.Limits`.
#[derive(FromPyObject)]
struct LimitFields {
    level: Option<u32>,
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<f64>,
    selectivity: Option<u32>,
}

impl From<LimitFields> for Limits {
    fn from(given: LimitFields) -> Self {
        let mut limits = Self::default();
        (limits.level, limits.depth, limits.nodes) = (given.level, given.depth, given.nodes);
        limits.time = given.movetime.map(Duration::from_secs_f64);
        limits.selectivity = given.selectivity;
        limits
    }
}

/// The fields of `outflank.Line`.
#[derive(IntoPyObject)]
struct LineFields {
    #[pyo3(item("move"))]
    first_move: Option<String>,
    score: f64,
    exact: bool,
    lower: i32,
    upper: i32,
    depth: u32,
    confidence: u32,
    pv: Vec<String>,
}

impl From<&Line> for LineFields {
    fn from(line: &Line) -> Self {
        Self {
            first_move: line.first_move().map(|mv| mv.to_string()),
            score: line.score().discs(),
            exact: line.is_exact(),
            lower: line.bounds().lower.discs(),
            upper: line.bounds().upper.discs(),
            depth: line.depth(),
            confidence: line.confidence(),
            pv: line.moves().iter().map(ToString::to_string).collect(),
        }
    }
}

/// The fields of `outflank.Report`.
#[derive(IntoPyObject)]
struct ReportFields {
    best: LineFields,
    moves: Vec<LineFields>,
    nodes: u64,
    seconds: f64,
    share_done: Option<f64>,
    seconds_left: Option<f64>,
}

impl ReportFields {
    fn new(report: &Report, all_moves: bool) -> Self {
        Self {
            best: report.best().into(),
            moves: report.lines().iter().filter(|_| all_moves).map(LineFields::from).collect(),
            nodes: report.nodes(),
            seconds: report.elapsed().as_secs_f64(),
            share_done: report.share_done(),
            seconds_left: report.remaining().map(|remaining| remaining.time.as_secs_f64()),
        }
    }
}

/// Where the weights come from: a built-in evaluator's name, or the contents of a file.
#[derive(FromPyObject)]
enum Weights {
    Name(String),
    File(pyo3::pybacked::PyBackedBytes),
}

#[pyclass(name = "Engine", frozen)]
pub struct PyEngine {
    options: Options,
    idle: Idle<Engine>,
    /// Cancels the calls in progress, and is then replaced for later ones.
    cancel: Mutex<Stop>,
}

#[pymethods]
impl PyEngine {
    #[new]
    fn new(threads: usize, hash_mb: usize, weights: Weights) -> PyResult<Self> {
        let mut options = Options::with_evaluator(match weights {
            Weights::Name(name) if name == "classic" => Evaluator::classic(),
            Weights::Name(_) => Evaluator::learned(),
            Weights::File(bytes) => Evaluator::from_bytes(&bytes)
                .map_err(|error| FileError::new_err(error.to_string()))?,
        });
        (options.threads, options.hash_mb) = (threads, hash_mb);
        let engine = Self { options, idle: Idle::default(), cancel: Mutex::default() };
        // A table that is too large is refused here, and not at the first search.
        engine.with_engine(|_| Ok(()))?;
        Ok(engine)
    }

    fn cancel(&self) {
        std::mem::take(&mut *self.cancel.lock().unwrap_or_else(PoisonError::into_inner)).stop();
    }

    /// `progress` is called with each report along the way. What it raises ends the search.
    fn search(
        &self,
        py: Python<'_>,
        position: PyPosition,
        limits: LimitFields,
        all_moves: bool,
        wld: bool,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<ReportFields> {
        let (position, mut limits) = (position.0, Limits::from(limits));
        limits.lines = if all_moves { usize::MAX } else { 1 };
        limits.window = if wld { (-1, 1) } else { limits.window };
        let depths = [limits.level, limits.depth, Some(position.empties().div_ceil(2))];
        let is_brief = depths.into_iter().flatten().any(|depth| depth <= BRIEF_DEPTH);
        limits.report_every = progress.is_some().then_some(PROGRESS_INTERVAL);
        self.with_engine(|engine| {
            let mut search = |stop: &Stop| {
                let mut failure = None;
                let report = search_afresh(engine, position, &limits, stop, |report| {
                    if let Some(progress) = progress.as_ref().filter(|_| !stop.is_stopped()) {
                        let fields = ReportFields::new(report, all_moves);
                        failure = Python::attach(|py| progress.call1(py, (fields,)).err());
                        failure.iter().for_each(|_| stop.stop());
                    }
                })?;
                failure.map_or_else(|| Ok(ReportFields::new(&report, all_moves)), Err)
            };
            if is_brief {
                py.detach(|| search(&Stop::default()))
            } else {
                until_interrupted(py, self.cancel_signal(), search)
            }
        })
    }

    fn evaluate(&self, boards: Boards<'_>, out: Out<'_, f32>) -> PyResult<()> {
        self.with_engine(|engine| {
            fill(Scalar, (boards, out, self.options.threads), |_, board| {
                Ok([engine.evaluate(position_of(board, Color::Black)).discs() as f32])
            })
        })
    }

    fn solve_many(&self, boards: Boards<'_>, out: Out<'_, i8>) -> PyResult<()> {
        self.search_rows(boards, out, &Limits::default(), |report| {
            [report.best().score().discs() as i8]
        })
    }

    /// Fills each row of `out` with the best action and its value.
    fn search_many(
        &self,
        boards: Boards<'_>,
        limits: LimitFields,
        out: Out<'_, f32>,
    ) -> PyResult<()> {
        self.search_rows(boards, out, &limits.into(), |report| {
            let action = report.best().first_move().map_or(PASS, action_of);
            [action as f32, report.best().score().discs() as f32]
        })
    }

    fn move_values(
        &self,
        boards: Boards<'_>,
        limits: LimitFields,
        out: Out<'_, f32>,
    ) -> PyResult<()> {
        let mut limits = Limits::from(limits);
        limits.lines = usize::MAX;
        self.search_rows(boards, out, &limits, |report| {
            let mut values = [f32::NAN; ACTIONS];
            for line in report.lines() {
                let mv = line.first_move().expect("a move's line begins with the move");
                values[action_of(mv)] = line.score().discs() as f32;
            }
            values
        })
    }

    fn people(&self, boards: Boards<'_>, skill: Option<u8>, out: Out<'_, f32>) -> PyResult<()> {
        let (people, skill) = (People::default(), skill.map(skill_numbered).transpose()?);
        self.map_rows(boards, out, |engine, position, _| {
            let mut row = [0.0; ACTIONS];
            row[PASS] = f32::from(position.is_over());
            for (mv, share) in people.shares(engine, position, skill).iter() {
                row[action_of(mv)] = share as f32;
            }
            Ok(row)
        })
    }

    /// The review as JSON.
    fn review(
        &self,
        py: Python<'_>,
        game: GameFields,
        book: Option<&PyBook>,
        limits: LimitFields,
        from_move: u32,
    ) -> PyResult<String> {
        let mut options = ReviewOptions::default();
        (options.limits, options.from_move) = (limits.into(), from_move);
        let mut reviewer = Reviewer::new(&game.into_record()?, book.map(|book| &book.0), &options);
        let review = self.with_engine(|engine| {
            engine.clear();
            until_interrupted(py, self.cancel_signal(), |stop| {
                Ok(reviewer.run(engine, stop, |_| {}))
            })
        })?;
        to_json(serde_json::to_string(&review))
    }
}

impl PyEngine {
    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> PyResult<T>) -> PyResult<T> {
        self.idle.lend(|| Engine::new(self.options.clone()).map_err(exception), work)
    }

    fn cancel_signal(&self) -> Option<Stop> {
        Some(self.cancel.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// Searches each board, and fills its row of `out` from the report.
    fn search_rows<T: Element, const WIDTH: usize>(
        &self,
        boards: Boards<'_>,
        out: Out<'_, T>,
        limits: &Limits,
        summarize: fn(&Report) -> [T; WIDTH],
    ) -> PyResult<()> {
        self.map_rows(boards, out, |engine, position, stop| {
            search_afresh(engine, position, limits, stop, |_| {}).map(|report| summarize(&report))
        })
    }

    /// Fills each row of `out` with what `work` makes of its board, on all threads.
    fn map_rows<T: Element, const WIDTH: usize>(
        &self,
        boards: Boards<'_>,
        mut out: Out<'_, T>,
        work: impl Fn(&mut Engine, Position, &Stop) -> PyResult<[T; WIDTH]> + Sync,
    ) -> PyResult<()> {
        let positions = positions(&boards)?;
        let mut rows = out.as_slice_mut()?.as_chunks_mut().0.iter_mut();
        until_interrupted(boards.py(), self.cancel_signal(), |stop| {
            let search = |engine: &mut Engine, position| work(engine, position, stop);
            let deliver = |result: PyResult<_>| {
                *rows.next().expect("each board has a row") = result.map_err(Failure)?;
                Ok(())
            };
            let feed = Feed::new(positions.into_iter(), stop);
            Pool::new(self.options.clone()).run(feed, search, deliver).map_err(|Failure(it)| it)
        })
    }
}

/// A search whose result does not depend on what the engine was asked before.
fn search_afresh(
    engine: &mut Engine,
    position: Position,
    limits: &Limits,
    stop: &Stop,
    progress: impl FnMut(&Report),
) -> PyResult<Report> {
    engine.clear();
    engine.try_search(position, limits, stop, progress).map_err(exception)
}

pub fn skill_numbered(number: u8) -> PyResult<Skill> {
    Skill::new(number).ok_or_else(|| PyValueError::new_err("there is no such skill"))
}

pub fn exception(error: EngineError) -> PyErr {
    match error {
        EngineError::Memory(..) => PyMemoryError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// An exception as an error that a [`Pool`] can return.
struct Failure(PyErr);

impl From<outflank_jobs::Error> for Failure {
    fn from(error: outflank_jobs::Error) -> Self {
        Self(PyRuntimeError::new_err(error.to_string()))
    }
}
