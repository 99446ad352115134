//! Messages on stderr, and the exit status.
//!
//! Nothing here uses `eprintln!`, which panics if stderr is closed or full.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Prints a warning. A closed stderr is no reason to give up the work.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// Prints a remark that is no part of the results.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints an error after which the work goes on. The program will not end with status 0.
pub fn report(error: impl Display) {
    HAS_FAILED.store(true, Ordering::Relaxed);
    let _ = writeln!(io::stderr(), "error: {error:#}");
}

/// Whether the error is only that a reader, such as `head`, has closed its pipe.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let kind = match error.root_cause().downcast_ref::<serde_json::Error>() {
        Some(json) => json.io_error_kind(),
        None => error.root_cause().downcast_ref().map(io::Error::kind),
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}

/// The exit status for a command's result.
///
/// A closed pipe is a quiet success, since its reader has all that it wanted. A command that then
/// leaves other work undone, such as a file to write or a score to check, must [`report`] that.
pub fn exit_status(result: anyhow::Result<ExitCode>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        if !is_closed_pipe(&error) {
            report(error);
        }
        ExitCode::SUCCESS
    });
    let is_hidden_failure = status == ExitCode::SUCCESS && HAS_FAILED.load(Ordering::Relaxed);
    if is_hidden_failure { ExitCode::FAILURE } else { status }
}
