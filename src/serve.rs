//! `outflank gtp`, `outflank nboard`, and `outflank` alone: an engine for GUIs and match runners.

use std::{fs::File, io, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use outflank_protocol::{Connection, Protocol};

use crate::engine_args::EngineArgs;
use crate::people_args::PeopleArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Add every request and reply to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    pub engine: EngineArgs,
    #[command(flatten)]
    pub people: PeopleArgs,
}

pub fn detect(args: Args) -> Result<ExitCode> {
    serve(&args, Protocol::detect)
}

pub fn gtp(args: Args) -> Result<ExitCode> {
    serve(&args, |_| Protocol::Gtp)
}

pub fn nboard(args: Args) -> Result<ExitCode> {
    serve(&args, |_| Protocol::Nboard)
}

fn serve(args: &Args, protocol: fn(&mut Connection<'_>) -> Protocol) -> Result<ExitCode> {
    let mut player = args.engine.player()?;
    args.people.apply(player.settings_mut(), &args.engine)?;
    player.settings_mut().ponder = args.ponder;
    let mut connection = Connection::to_stdout(io::stdin());
    if let Some(path) = &args.log {
        // A GUI may start several copies of its engine, so each appends.
        let log = File::options().create(true).append(true).open(path);
        connection.log_to(log.with_context(|| format!("cannot write {}", path.display()))?);
    }
    protocol(&mut connection).serve(&mut player, connection)?;
    Ok(ExitCode::SUCCESS)
}
