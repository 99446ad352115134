//! `outflank._native`, the compiled part of the Python package.
//!
//! The modules in `outflank/` are the interface. They check arguments, bring arrays into one type
//! and layout, and give results their classes. Only `Position` is used just as it is here.

mod book;
mod command;
mod engine;
mod games;
mod gtp;
mod ladder;
mod opponent;
mod picture;
mod position;
mod reading;
mod repertoire;
mod rows;
mod rules;
mod scoring;
mod tree;
mod work;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    outflank._native,
    FileError,
    PyValueError,
    "The contents of a file are invalid. The caller knows which file, and names it."
);

#[pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        FileError,
        book::PyBook,
        command::run_command,
        engine::PyEngine,
        games::{explore, replay},
        gtp::PyGtpSession,
        ladder::{PyTrial, rung_move, rung_ratings},
        opponent::{PyExternalEngine, PyPlayer},
        position::{IllegalMoveError, PyPosition, to_boards},
        reading::{files_in, read_games},
        repertoire::PyRepertoire,
        rules::{
            canonical, final_scores, from_planes, is_over, legal_mask, legal_moves, play,
            random_actions, to_planes, transform, transformed_actions,
        },
        scoring::{PyScoreboard, openings},
        tree::{PyRecord, format_records},
        work::available_threads,
    };
}
