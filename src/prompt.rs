//! A conversation in the terminal.

use std::io::{self, Write};
use std::mem;
use std::process::ExitCode;

use anyhow::Result;
use outflank_engine::Stop;
use rustyline::{Config, DefaultEditor, error::ReadlineError};

use crate::interrupt::{INTERRUPTED, Interrupts};

/// Hands each typed line to `execute`, until that returns false or the input ends. An error from it
/// is a sentence for the person. Ctrl-C signals its [`Stop`], and only a second one quits.
pub fn converse<T>(
    mut state: T,
    prompt: fn(&T) -> String,
    execute: fn(&mut T, &str, &Stop) -> Result<bool>,
) -> Result<ExitCode> {
    let mut editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?;
    // The editor installs a handler for Ctrl-C too, so this must come after it.
    let interrupts = Interrupts::new()?;
    let mut was_interrupted = false;
    loop {
        let line = editor.readline(&prompt(&state));
        let is_interrupted = matches!(line, Err(ReadlineError::Interrupted));
        if mem::replace(&mut was_interrupted, is_interrupted) && is_interrupted {
            return Ok(ExitCode::from(INTERRUPTED));
        }
        let outcome = match line {
            Ok(line) => interrupts.run(|stop| execute(&mut state, &line, stop)),
            Err(ReadlineError::Eof) => return Ok(ExitCode::SUCCESS),
            Err(ReadlineError::Interrupted) => Err(anyhow::anyhow!("Press Ctrl-C again to leave")),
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
