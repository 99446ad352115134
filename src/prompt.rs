//! A conversation in the terminal.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use rustyline::{Config, DefaultEditor, error::ReadlineError};

use crate::interrupt::INTERRUPTED;

/// Hands each typed line to `execute`, until that returns false or the input ends. An error from it
/// is a sentence for the person.
pub fn converse<T>(
    mut state: T,
    prompt: fn(&T) -> String,
    execute: fn(&mut T, &str) -> Result<bool>,
) -> Result<ExitCode> {
    let mut editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?;
    loop {
        let outcome = match editor.readline(&prompt(&state)) {
            Ok(line) => execute(&mut state, &line),
            Err(ReadlineError::Eof) => return Ok(ExitCode::SUCCESS),
            Err(ReadlineError::Interrupted) => return Ok(ExitCode::from(INTERRUPTED)),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Err(anyhow::anyhow!("That is not text"))
            }
            Err(error) => return Err(error.into()),
        };
        match outcome {
            Ok(true) => {}
            Ok(false) => return Ok(ExitCode::SUCCESS),
            // If it was the output that failed, it fails again here and ends the game.
            Err(objection) => writeln!(io::stdout(), "{objection:#}.")?,
        }
    }
}
