//! The `outflank` command. Each subcommand has a file that parses, calls a library and prints.

mod convert;
mod input;
mod r#match;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

/// A fast Othello engine: endgame solver, GUI opponent and match runner.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write games or positions in another format
    Convert(convert::Args),
    /// Play engines against each other
    Match(r#match::Args),
}

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("OUTFLANK_LOG", "off")).init();
    let result = match Cli::parse_from(input::command_line()).command {
        Command::Convert(args) => convert::run(args),
        Command::Match(args) => r#match::run(args),
    };
    result.unwrap_or_else(|error| {
        // A reader such as `head` closes the pipe once it has seen enough.
        let kind = error.root_cause().downcast_ref().map(io::Error::kind);
        if kind == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
