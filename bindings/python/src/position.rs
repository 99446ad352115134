//! `outflank.Position`. The doc comments here are its docstrings.

use numpy::{PyArray1, PyArray2};
use outflank_board::{Color, Game, Move, Position, Symmetry};
use outflank_book::Opening;
use outflank_records::{Error, obf, transcript};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyType};

use crate::picture;
use crate::rows::{board_of, move_of, new_boards, not_an_action, overlap, position_of, row_of};

pyo3::create_exception!(outflank, IllegalMoveError, PyValueError, "A move breaks the rules.");

/// The discs on the board and the side to move. It is immutable, hashable and picklable.
///
/// `text` is a board (64 squares from a1 to h8 and the side, as `str(position)` gives), moves
/// such as "f5d6", or the name of an opening. `Position()` is the start.
#[pyclass(name = "Position", module = "outflank", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text = ""))]
    fn new(text: &str) -> PyResult<Self> {
        Ok(Self(parse_line(text)?.position()))
    }

    /// The position in one row of `boards`: the discs of `side`, who is to move, and the others.
    #[staticmethod]
    #[pyo3(signature = (board, side = "X"))]
    fn from_board(board: &Bound<'_, PyAny>, side: &str) -> PyResult<Self> {
        let discs = board.try_iter()?.take(3).map(|bits| {
            let bits = bits?;
            bits.extract::<u64>().or_else(|_| bits.extract().map(i64::cast_unsigned))
        });
        let row = discs.collect::<PyResult<Vec<_>>>()?.try_into().map_err(|_| {
            PyValueError::new_err("a board is two numbers: the mover's and the opponent's discs")
        })?;
        let board = board_of(row).map_err(|square| PyValueError::new_err(overlap(square)))?;
        Ok(Self(position_of(board, parse_side(side)?)))
    }

    /// The mover's and the opponent's discs as uint64[2], which is one row of `boards`.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        PyArray1::from_slice(py, &row_of(self.0.into()))
    }

    /// The side to move: "X" for Black or "O" for White.
    #[getter]
    fn side(&self) -> char {
        self.0.side().symbol()
    }

    /// The number of empty squares.
    #[getter]
    fn empties(&self) -> u32 {
        self.0.empties()
    }

    /// The number of discs of one side, "X" or "O".
    fn count(&self, side: &str) -> PyResult<u32> {
        Ok(self.0.discs(parse_side(side)?).len())
    }

    /// The legal moves from a1 to h8: ["pass"] if that is forced, and [] once the game is over.
    fn legal_moves(&self) -> Vec<String> {
        self.0.successors().map(|(mv, _)| mv.to_string()).collect()
    }

    /// The position after a move, given as a name such as "f5" or "pass", or as an action.
    ///
    /// The turn always changes, even to a side that must pass. Raises IllegalMoveError.
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mv = legal_move(self.0, r#move)?;
        Ok(Self(self.0.play(mv).expect("the move is legal")))
    }

    /// Whether neither side can move.
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// The mover's lead in discs, with empty squares going to the winner. None until the end.
    fn final_score(&self) -> Option<i32> {
        Some(self.0.outcome()?.final_score(self.0.side()).discs())
    }

    /// One of the eight mirror images, numbered as for `outflank.transform`.
    fn transform(&self, symmetry: i64) -> PyResult<Self> {
        let known = usize::try_from(symmetry).ok().and_then(|index| Symmetry::ALL.get(index));
        let refusal = || PyValueError::new_err(format!("a symmetry is 0 to 7, not {symmetry}"));
        Ok(Self(self.0.transformed(*known.ok_or_else(refusal)?)))
    }

    /// The one image that stands for all eight mirror images of this position.
    fn canonical(&self) -> Self {
        Self(self.0.canonical().0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn _repr_svg_(&self) -> String {
        picture::svg(self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

/// The game that a board, a move list or an opening's name stands for.
pub fn parse_line(text: &str) -> PyResult<Game> {
    let parsed = match text.trim() {
        "" => return Ok(Game::default()),
        board if obf::resembles(board) => obf::parse(board),
        name if name.len() > 2 && !name.contains(|it: char| it.is_ascii_digit()) => {
            let opening = Opening::find(name).map_err(|error| {
                PyValueError::new_err(format!("'{name:.40}' is no board or move list, and {error}"))
            })?;
            return Ok(opening.game().clone());
        }
        moves => transcript::parse(moves),
    };
    parsed.map(|record| record.into_game()).map_err(|error| match error {
        Error::IllegalMove { .. } => IllegalMoveError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    })
}

pub fn parse_side(text: &str) -> PyResult<Color> {
    let side = text.parse().ok().and_then(Color::from_symbol);
    side.ok_or_else(|| PyValueError::new_err(format!("a side is 'X' or 'O', not {text:?}")))
}

/// The move that a name or an action stands for, if it is legal.
pub fn legal_move(position: Position, given: &Bound<'_, PyAny>) -> PyResult<Move> {
    let mv = if let Ok(name) = given.cast::<PyString>() {
        name.to_cow()?.trim().parse::<Move>().map_err(|error| error.to_string())
    } else if let (Ok(action), false) = (given.extract(), given.is_instance_of::<PyBool>()) {
        move_of(action).ok_or_else(|| not_an_action(action))
    } else {
        let kind = given.get_type().name()?;
        let message =
            format!("a move is a name such as 'f5' or an action from 0 to 64, not {kind}");
        return Err(PyTypeError::new_err(message));
    };
    let mv = mv.map_err(IllegalMoveError::new_err)?;
    position.play(mv).map(|_| mv).map_err(|cause| IllegalMoveError::new_err(cause.to_string()))
}

#[pyfunction]
pub fn to_boards(py: Python<'_>, positions: Vec<PyPosition>) -> PyResult<Bound<'_, PyArray2<u64>>> {
    new_boards(py, positions.iter().map(|position| position.0))
}
