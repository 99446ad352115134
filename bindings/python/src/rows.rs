//! Arrays with a row for each board. All are C-contiguous by the time they get here.

use std::fmt::Display;

use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyReadwriteArrayDyn};
use outflank_board::internal::{Board, Kernel};
use outflank_board::{Bitboard, Color, Move, Position, Square};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::work::in_chunks;

/// The action of a pass. Those below it are the squares.
pub const PASS: usize = 64;
pub const ACTIONS: usize = PASS + 1;
const ROWS_IN_CHUNK: usize = 4096;

/// Rows of the mover's and the opponent's discs.
pub type Boards<'py> = PyReadonlyArray2<'py, u64>;
/// An array to be filled.
pub type Out<'py, T> = PyReadwriteArrayDyn<'py, T>;

pub fn action_of(mv: Move) -> usize {
    mv.square().map_or(PASS, Square::index)
}

#[inline(always)]
pub fn move_of(action: i64) -> Option<Move> {
    let action = usize::try_from(action).ok()?;
    Square::from_index(action).map(Move::Play).or((action == PASS).then_some(Move::Pass))
}

pub fn not_an_action(action: impl Display) -> String {
    format!("an action is 0 to 63, or 64 for a pass, not {action}")
}

#[inline(always)]
pub fn row_of(board: Board) -> [u64; 2] {
    [board.mover.bits(), board.opponent.bits()]
}

/// The board in a row, or as the error a square on which both have a disc.
#[inline(always)]
pub fn board_of([mover, opponent]: [u64; 2]) -> Result<Board, Square> {
    let board =
        Board { mover: Bitboard::from_bits(mover), opponent: Bitboard::from_bits(opponent) };
    (board.mover & board.opponent).first().map_or(Ok(board), Err)
}

pub fn position_of(board: Board, side: Color) -> Position {
    let board = if side == Color::Black { board } else { board.passed() };
    Position::new(board.mover, board.opponent, side).expect("the discs were checked")
}

pub fn overlap(square: Square) -> String {
    format!("the discs overlap: both sides have one on {square}")
}

#[cold]
pub fn bad_row(row: usize, cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("row {row}: {cause}"))
}

/// Each row as a position with Black to move.
pub fn positions(boards: &Boards<'_>) -> PyResult<Vec<Position>> {
    let position = |(row, &bits)| {
        let board = board_of(bits).map_err(|square| bad_row(row, overlap(square)))?;
        Ok(position_of(board, Color::Black))
    };
    boards.as_slice()?.as_chunks().0.iter().enumerate().map(position).collect()
}

pub fn new_boards(
    py: Python<'_>,
    positions: impl Iterator<Item = Position>,
) -> PyResult<Bound<'_, PyArray2<u64>>> {
    let rows: Vec<_> = positions.map(|position| row_of(position.into())).collect();
    let count = rows.len();
    PyArray1::from_vec(py, rows.into_flattened()).reshape([count, 2])
}

/// Fills each row of `out` with what `compute` makes of that row's number and board. An inlined
/// `compute` is compiled for the kernel's instructions.
pub fn fill<T: Element, const WIDTH: usize>(
    kernel: impl Kernel,
    (boards, mut out, threads): (Boards<'_>, Out<'_, T>, usize),
    compute: impl Fn(usize, Board) -> PyResult<[T; WIDTH]> + Sync,
) -> PyResult<()> {
    let (py, boards) = (boards.py(), boards.as_slice()?.as_chunks().0);
    let out = out.as_slice_mut()?.as_chunks_mut().0;
    in_chunks(py, out, ROWS_IN_CHUNK, threads, &|first, out| {
        kernel.run(
            #[inline(always)]
            || {
                for (row, (out, &bits)) in (first..).zip(out.iter_mut().zip(&boards[first..])) {
                    let board = board_of(bits).map_err(|square| bad_row(row, overlap(square)))?;
                    *out = compute(row, board)?;
                }
                Ok(())
            },
        )
    })
}
