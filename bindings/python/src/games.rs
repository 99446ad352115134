//! Games to and from `outflank.Game`, and the explorer.

use outflank_board::{Color, Game, Move};
use outflank_book::opening_name;
use outflank_records::{Ending, GameResult, Record};
use outflank_study::Explorer;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::book::PyBook;
use crate::position::{PyPosition, parse_line, parse_side};
use crate::rows::action_of;

const ENDINGS: [(Ending, &str); 6] = [
    (Ending::Normal, "normal"),
    (Ending::Agreement, "agreement"),
    (Ending::Resignation, "resignation"),
    (Ending::Timeout, "timeout"),
    (Ending::Forfeit, "forfeit"),
    (Ending::Disconnection, "disconnection"),
];

/// The fields of `outflank.Game`: read from its attributes, and given back as a dict.
#[derive(FromPyObject, IntoPyObject)]
pub struct GameFields {
    moves: String,
    start: PyPosition,
    black: Option<String>,
    white: Option<String>,
    black_rating: Option<f64>,
    white_rating: Option<f64>,
    event: Option<String>,
    date: Option<String>,
    year: Option<u16>,
    opening: Option<String>,
    imposed_moves: usize,
    winner: Option<String>,
    score: Option<i32>,
    black_discs: Option<u8>,
    white_discs: Option<u8>,
    ending: Option<String>,
    expected_score: Option<i32>,
}

impl From<Record> for GameFields {
    fn from(record: Record) -> Self {
        let (game, result) = (record.game(), record.result());
        let ending = |result: GameResult| ENDINGS.iter().find(|it| it.0 == result.ending());
        Self {
            moves: game.moves().filter_map(Move::square).map(|it| it.to_string()).collect(),
            start: PyPosition(game.start()),
            year: record.year(),
            opening: opening_name(game).map(String::from),
            imposed_moves: record.imposed_moves(),
            winner: result.and_then(GameResult::winner).map(|color| color.symbol().into()),
            score: result.and_then(|result| result.score(Color::Black)),
            black_discs: result.and_then(GameResult::discs).map(|[black, _]| black),
            white_discs: result.and_then(GameResult::discs).map(|[_, white]| white),
            ending: result.and_then(ending).map(|it| it.1.into()),
            expected_score: record.expected.score,
            black: record.black.name,
            white: record.white.name,
            black_rating: record.black.rating,
            white_rating: record.white.rating,
            event: record.event,
            date: record.date,
        }
    }
}

impl GameFields {
    pub fn into_record(self) -> PyResult<Record> {
        let mut record = Record::from(match self.moves.trim() {
            moves if self.start.0 == Game::default().start() => parse_line(moves)?,
            moves => parse_line(&format!("{};{moves}", self.start.0))?,
        });
        let ending = ENDINGS.iter().find(|it| Some(it.1) == self.ending.as_deref());
        let ending = ending.map_or(Ending::Normal, |it| it.0);
        let discs = self.black_discs.zip(self.white_discs);
        let counted = discs.and_then(|(black, white)| GameResult::counted(black, white, ending));
        let stated = match (self.score, self.winner) {
            (Some(score), _) => Some(GameResult::scored(score, ending)),
            (None, Some(winner)) => Some(GameResult::won_by(parse_side(&winner)?, ending)),
            (None, None) => None,
        };
        record.set_result(counted.or(stated));
        record.set_imposed_moves(self.imposed_moves);
        (record.black.name, record.white.name) = (self.black, self.white);
        (record.black.rating, record.white.rating) = (self.black_rating, self.white_rating);
        record.date = self.date.or(self.year.map(|year| year.to_string()));
        (record.event, record.expected.score) = (self.event, self.expected_score);
        Ok(record)
    }
}

/// Every position of a game, and the actions between them.
#[pyfunction]
pub fn replay(game: GameFields) -> PyResult<(Vec<PyPosition>, Vec<usize>)> {
    let record = game.into_record()?;
    Ok((
        record.positions().map(PyPosition).collect(),
        record.game().moves().map(action_of).collect(),
    ))
}

/// The explorer's counts as JSON.
#[pyfunction]
pub fn explore(line: &str, games: &Bound<'_, PyAny>, book: Option<&PyBook>) -> PyResult<String> {
    let mut explorer = Explorer::new(&parse_line(line)?, book.map(|book| &book.0));
    for game in games.try_iter()? {
        games.py().check_signals()?;
        explorer.add(&game?.extract::<GameFields>()?.into_record()?);
    }
    to_json(serde_json::to_string(&explorer))
}

pub fn to_json(text: serde_json::Result<String>) -> PyResult<String> {
    text.map_err(|error| PyRuntimeError::new_err(error.to_string()))
}
