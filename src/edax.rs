//! `outflank edax`, and this program under a name that contains "edax": Edax's command line.

use std::ffi::OsString;
use std::io::{self, Write};
use std::{fs::File, path::Path, process::ExitCode};

use anyhow::{Context, Result, ensure};
use outflank_protocol::Connection;
use outflank_protocol::edax::{Invocation, Task, USAGE};

/// The exit status for bad usage, as clap has it.
const BAD_USAGE: u8 = 2;

/// For the help and the manual page. [`arguments`] takes the words before clap could misread them.
#[derive(clap::Args)]
#[command(disable_help_flag = true, after_help = USAGE)]
pub struct Args {
    /// Edax's flags, such as `-solve FILE -l 60`; `-help` lists them
    #[arg(value_name = "EDAX-ARGUMENTS", allow_hyphen_values = true)]
    pub arguments: Vec<OsString>,
}

/// The process's arguments, if they are meant for Edax.
pub fn arguments(command_line: &[OsString]) -> Option<&[OsString]> {
    let mut words = command_line.iter();
    let name = Path::new(&words.next()?).file_name()?.to_string_lossy().to_lowercase();
    (name.contains("edax") || words.next()? == "edax").then_some(words.as_slice())
}

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let mut notify = |line: &str| _ = writeln!(io::stderr(), "{line}");
    let invocation = match Invocation::parse(arguments, &mut notify) {
        Ok(invocation) => invocation,
        Err(error) => {
            notify(&format!("error: {error}; -help lists the flags"));
            return Ok(ExitCode::from(BAD_USAGE));
        }
    };
    let connection = match &invocation.task {
        Task::Help => return Ok(writeln!(io::stdout(), "{USAGE}").map(|()| ExitCode::SUCCESS)?),
        Task::Version => return Ok(ExitCode::SUCCESS),
        // Windows has no such file, and Linux cannot open it if it is a socket.
        Task::Solve(path) if path != Path::new("/dev/stdin") => {
            Connection::to_stdout(open(path).with_context(|| path.display().to_string())?)
        }
        _ => Connection::to_stdout(io::stdin()),
    };
    invocation.run(connection, &mut notify)?;
    Ok(ExitCode::SUCCESS)
}

fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "it is a folder");
    Ok(File::open(path)?)
}
