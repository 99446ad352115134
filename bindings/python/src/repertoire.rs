//! The work behind `outflank.Repertoire`.

use outflank_board::Color;
use outflank_engine::{Engine, Options};
use outflank_player::{Player, Settings};
use outflank_records::NameQuery;
use outflank_study::{BuildOptions, Builder, Forecaster, Opponents, Repertoire};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::games::{GameFields, to_json};
use crate::position::parse_line;
use crate::tree::PyRecord;
use crate::work::until_interrupted;

#[pyclass(name = "Repertoire", module = "outflank._native")]
pub struct PyRepertoire {
    repertoire: Repertoire,
    forecaster: Forecaster,
}

#[pymethods]
impl PyRepertoire {
    #[new]
    fn new(
        tree: PyRef<PyRecord>,
        is_black: Option<bool>,
        games: &Bound<'_, PyAny>,
        against: Option<&str>,
    ) -> PyResult<Self> {
        let given = is_black.map(|is_black| if is_black { Color::Black } else { Color::White });
        let color = given.unwrap_or_else(|| Repertoire::likely_color(&tree.0));
        let mut failure = None;
        let records = games.try_iter()?.map_while(|game| {
            let record =
                || games.py().check_signals().and(game)?.extract::<GameFields>()?.into_record();
            record().map_err(|error| failure = Some(error)).ok()
        });
        let opponents = match against {
            Some(name) => Opponents::one_player(records, &NameQuery::new(name), !color),
            None => Ok(Opponents::new(records)),
        };
        failure.map_or(Ok(()), Err)?;
        let forecaster = Forecaster::new(opponents.map_err(value_error)?);
        Ok(Self { repertoire: Repertoire::new(tree.0.clone(), color), forecaster })
    }

    fn record(&self) -> PyRecord {
        PyRecord(self.repertoire.record().clone())
    }

    fn is_black(&self) -> bool {
        self.repertoire.color() == Color::Black
    }

    fn size(&self) -> usize {
        self.repertoire.positions().count()
    }

    fn moves(&self, line: &str) -> PyResult<Vec<String>> {
        let moves = self.repertoire.moves(parse_line(line)?.position());
        Ok(moves.iter().map(ToString::to_string).collect())
    }

    fn add(&mut self, line: &str, name: Option<&str>) -> PyResult<()> {
        let line = parse_line(line)?;
        self.repertoire.add(&line).map_err(value_error)?;
        name.map_or(Ok(()), |name| self.repertoire.set_name(&line, name)).map_err(value_error)
    }

    fn build(
        &mut self,
        py: Python<'_>,
        positions: usize,
        start: Option<&str>,
        losses: (f64, f64),
    ) -> PyResult<()> {
        let mut options = options(losses);
        (options.positions, options.from) = (positions, start.map(parse_line).transpose()?);
        let mut builder = Builder::new(self.repertoire.clone(), options).map_err(value_error)?;
        let built = until_interrupted(py, None, |stop| {
            Ok(builder.run(&mut self.forecaster, &mut player()?, stop, |_| {}))
        })?;
        self.repertoire = built.expect("only an interrupt stops it, and that raises");
        Ok(())
    }

    /// The survey as JSON.
    fn survey(&mut self, py: Python<'_>, losses: (f64, f64)) -> PyResult<String> {
        let survey = until_interrupted(py, None, |stop| {
            Ok(self.repertoire.survey(&options(losses), &mut self.forecaster, &mut player()?, stop))
        })?;
        to_json(serde_json::to_string(&survey))
    }

    /// The departure as JSON, which may be null.
    fn check(&mut self, py: Python<'_>, game: GameFields) -> PyResult<String> {
        let game = game.into_record()?.into_game();
        let departure = until_interrupted(py, None, |stop| {
            Ok(self.repertoire.check(&game, &mut self.forecaster, &mut player()?, stop))
        })?;
        to_json(serde_json::to_string(&departure))
    }
}

fn options((move_loss, line_loss): (f64, f64)) -> BuildOptions {
    let mut options = BuildOptions::default();
    (options.move_loss, options.line_loss) = (move_loss, line_loss);
    options
}

fn player() -> PyResult<Player> {
    let (mut options, mut settings) = (Options::default(), Settings::default());
    (options.threads, options.hash_mb) = (1, 4);
    settings.fixed_book = Some(outflank_book::Book::built_in());
    Ok(Player::new(Engine::new(options).map_err(value_error)?, settings))
}

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}
