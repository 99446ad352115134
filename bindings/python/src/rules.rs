//! The rules over arrays of boards. `outflank/_rules.py` documents each function.

use std::array;

use numpy::{PyReadonlyArray1, PyReadonlyArrayDyn};
use outflank_board::internal::{Board, Kernel, Scalar, with_kernel};
use outflank_board::{Color, Cpu, Move, Symmetry};
use outflank_ladder::Chance;
use pyo3::prelude::*;

use crate::position::IllegalMoveError;
use crate::rows::{ACTIONS, Boards, Out, PASS, action_of, bad_row, board_of, fill, move_of};
use crate::rows::{not_an_action, overlap, position_of, row_of};
use crate::work::in_chunks;

/// [`fill`] with the fastest kernel, which the closure gets as its first argument.
macro_rules! fill_fast {
    ($arrays:expr, |$kernel:ident, $row:pat_param, $board:ident| $body:expr) => {
        with_kernel!(Cpu::default(), |$kernel| fill(
            $kernel,
            $arrays,
            #[inline(always)]
            |$row, $board| $body
        ))
    };
}

#[inline(always)]
fn is_stuck(kernel: impl Kernel, board: Board) -> bool {
    kernel.legal_moves(board).is_empty()
}

#[inline(always)]
fn must_pass(kernel: impl Kernel, board: Board) -> bool {
    is_stuck(kernel, board) && !is_stuck(kernel, board.passed())
}

#[inline(always)]
fn has_ended(kernel: impl Kernel, board: Board) -> bool {
    is_stuck(kernel, board) && is_stuck(kernel, board.passed())
}

#[pyfunction]
pub fn legal_moves(boards: Boards<'_>, out: Out<'_, u64>, threads: usize) -> PyResult<()> {
    fill_fast!((boards, out, threads), |kernel, _, board| Ok([kernel.legal_moves(board).bits()]))
}

#[pyfunction]
pub fn legal_mask(boards: Boards<'_>, out: Out<'_, bool>, threads: usize) -> PyResult<()> {
    fill_fast!((boards, out, threads), |kernel, _, board| {
        let (moves, mut mask) = (kernel.legal_moves(board).bits(), [false; ACTIONS]);
        for (square, is_legal) in mask[..PASS].iter_mut().enumerate() {
            *is_legal = moves >> square & 1 == 1;
        }
        mask[PASS] = must_pass(kernel, board);
        Ok(mask)
    })
}

#[pyfunction]
pub fn is_over(boards: Boards<'_>, out: Out<'_, bool>, threads: usize) -> PyResult<()> {
    fill_fast!((boards, out, threads), |kernel, _, board| Ok([has_ended(kernel, board)]))
}

#[pyfunction]
pub fn final_scores(boards: Boards<'_>, out: Out<'_, i8>, threads: usize) -> PyResult<()> {
    fill_fast!((boards, out, threads), |kernel, row, board| match has_ended(kernel, board) {
        true => Ok([board.final_score() as i8]),
        false => Err(bad_row(row, "the game is not over; choose the rows by is_over(boards)")),
    })
}

#[pyfunction]
pub fn play(
    boards: Boards<'_>,
    actions: PyReadonlyArray1<'_, i64>,
    out: Out<'_, u64>,
    threads: usize,
) -> PyResult<()> {
    let actions = actions.as_slice()?;
    fill_fast!((boards, out, threads), |kernel, row, board| {
        match move_of(actions[row]) {
            Some(Move::Play(square)) if board.empty_squares().contains(square) => {
                let flips = kernel.flips(board, square);
                if !flips.is_empty() {
                    return Ok(row_of(board.after(square, flips)));
                }
            }
            Some(Move::Pass) if must_pass(kernel, board) => return Ok(row_of(board.passed())),
            _ => {}
        }
        Err(illegal_action(row, board, actions[row]))
    })
}

#[cold]
fn illegal_action(row: usize, board: Board, action: i64) -> PyErr {
    let objection = move_of(action).and_then(|mv| position_of(board, Color::Black).play(mv).err());
    IllegalMoveError::new_err(match objection {
        Some(objection) => format!("row {row}: action {action} is illegal: {objection}"),
        None => format!("row {row}: {}", not_an_action(action)),
    })
}

#[pyfunction]
pub fn random_actions(
    boards: Boards<'_>,
    seed: u64,
    out: Out<'_, i64>,
    threads: usize,
) -> PyResult<()> {
    fill_fast!((boards, out, threads), |kernel, row, board| {
        let moves = kernel.legal_moves(board);
        let index = Chance::new(&[seed, row as u64]).below(moves.len());
        Ok([moves.into_iter().nth(index as usize).map_or(PASS, |square| square.index()) as i64])
    })
}

#[pyfunction]
pub fn transform(
    boards: Boards<'_>,
    symmetries: PyReadonlyArray1<'_, i64>,
    out: Out<'_, u64>,
    threads: usize,
) -> PyResult<()> {
    let symmetries = symmetries.as_slice()?;
    fill(Scalar, (boards, out, threads), |row, board| {
        Ok(row_of(board.transformed(Symmetry::ALL[symmetries[row] as usize])))
    })
}

/// For each symmetry, the action that each action becomes.
#[pyfunction]
pub fn transformed_actions() -> [[usize; ACTIONS]; 8] {
    let image = |symmetry: Symmetry, action| {
        move_of(action as i64).map_or(PASS, |mv| action_of(symmetry.of_move(mv)))
    };
    Symmetry::ALL.map(|symmetry| array::from_fn(|action| image(symmetry, action)))
}

#[pyfunction]
pub fn canonical(boards: Boards<'_>, out: Out<'_, u64>, threads: usize) -> PyResult<()> {
    fill(Scalar, (boards, out, threads), |_, board| {
        Ok(row_of(position_of(board, Color::Black).canonical().0.into()))
    })
}

#[pyfunction]
pub fn to_planes(boards: Boards<'_>, out: Out<'_, u8>, threads: usize) -> PyResult<()> {
    fill_fast!((boards, out, threads), |kernel, _, board| {
        let mut planes = [0; 128];
        for (plane, bits) in planes.chunks_exact_mut(64).zip(row_of(board)) {
            for (square, cell) in plane.iter_mut().enumerate() {
                *cell = (bits >> square & 1) as u8;
            }
        }
        Ok(planes)
    })
}

#[pyfunction]
pub fn from_planes(
    planes: PyReadonlyArrayDyn<'_, u8>,
    mut out: Out<'_, u64>,
    threads: usize,
) -> PyResult<()> {
    let (py, planes) = (planes.py(), planes.as_slice()?.as_chunks::<64>().0.as_chunks::<2>().0);
    let pack = |plane: [u8; 64]| plane.iter().rev().fold(0, |bits, &it| bits << 1 | u64::from(it));
    in_chunks(py, out.as_slice_mut()?.as_chunks_mut().0, 1024, threads, &|first, out| {
        (first..).zip(out).try_for_each(|(row, out)| {
            if planes[row].as_flattened().iter().fold(0, |union, cell| union | cell) > 1 {
                return Err(bad_row(row, "planes hold only 0 and 1"));
            }
            *out = planes[row].map(pack);
            board_of(*out).map(drop).map_err(|square| bad_row(row, overlap(square)))
        })
    })
}
