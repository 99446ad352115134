//! The `outflank` command, run inside Python so that a wheel holds the weights only once.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs a command line, and returns its exit status.
#[pyfunction]
pub fn run_command(py: Python<'_>, command_line: Vec<OsString>) -> u8 {
    let status = py.detach(|| outflank::main(command_line));
    // Only a Rust program's own exit does this unasked.
    let _ = io::stdout().flush();
    // An `ExitCode` can be compared, but does not give its number.
    (0..u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(u8::MAX)
}
