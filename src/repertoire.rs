//! `outflank repertoire`: build, inspect, change, drill and check the openings that a player plays.

mod build;
mod check;
mod drill;
mod edit;
mod file;
mod options;
mod scout;
mod show;

use std::process::ExitCode;

use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find the sound lines in which opponents lose the most, or add such lines to a tree
    Build(build::Args),
    /// Show a repertoire's lines, holes and unsound moves, and how much of it is learned
    Show(show::Args),
    /// Add a line, change a move of yours, or name a line
    Edit(edit::Args),
    /// Practise the positions that are new or due
    Drill(drill::Args),
    /// Say where each game left a repertoire, who left it, and what that cost
    Check(check::Args),
    /// Show the sound moves of a position that invite a mistake
    Traps(scout::TrapsArgs),
    /// Show the losing moves that one player repeats, and write their openings as a tree
    Opponent(scout::OpponentArgs),
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Build(args) => build::run(args),
        Command::Show(args) => show::run(args),
        Command::Edit(args) => edit::run(args),
        Command::Drill(args) => drill::run(args),
        Command::Check(args) => check::run(args),
        Command::Traps(args) => scout::traps(args),
        Command::Opponent(args) => scout::opponent(args),
    }
}
