//! `outflank repertoire traps` and `outflank repertoire opponent`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::slice;

use anyhow::{Result, ensure};
use outflank_board::Color;
use outflank_engine::Stop;
use outflank_records::NameQuery;
use outflank_store::check_output;
use serde::Serialize;

use super::file;
use super::options::{self, GamesArgs, NEVER_STOPPED, player};
use super::show::findings;
use crate::input::{Side, start};
use crate::text::{count, printable};

#[derive(clap::Args)]
pub struct TrapsArgs {
    /// A board, a move list or an opening's name
    #[arg(value_name = "POSITION", required = true)]
    position: Vec<OsString>,
    /// Print a JSON object for each trap
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    opponents: options::OpponentArgs,
}

#[derive(clap::Args)]
pub struct OpponentArgs {
    /// The player, in any letter case, word order and accents
    name: NameQuery,
    /// The side that they play
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Side,
    /// Write their openings to this new SGF or PGN file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print a JSON object for each losing move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    games: GamesArgs,
}

pub fn traps(args: TrapsArgs) -> Result<ExitCode> {
    let position = start::record(&args.position)?.position();
    let mut forecaster = args.opponents.forecaster(position.side())?;
    let traps = forecaster.traps(position, &mut player()?, &Stop::default()).expect(NEVER_STOPPED);
    let heading = format!("Traps for {}:", position.side());
    let rows = findings(&heading, traps.iter().map(|trap| (slice::from_ref(&trap.mv), trap)));
    print(args.json, &traps, rows, "No sound move invites a likely mistake here.")
}

pub fn opponent(args: OpponentArgs) -> Result<ExitCode> {
    ensure!(!args.games.games.is_empty(), "give the player's games with --games");
    if let Some(path) = &args.out {
        file::format(path)?;
        // The user may have written notes into an earlier tree.
        check_output(path, &args.games.games, |_| false)?;
    }
    let color = Color::from(args.color);
    let mut forecaster = args.games.forecaster(Some((&args.name, color)))?;
    let habits = forecaster.habits(color, &mut player()?, &Stop::default()).expect(NEVER_STOPPED);
    if let Some(path) = &args.out {
        file::write(&habits.tree, path)?;
    }
    let name = printable(forecaster.opponents().name().unwrap_or_default());
    let games = format!("In {} as {color}, {name}", count(habits.games, "game"));
    let leaks = habits.leaks.iter().map(|leak| (&leak.line[..], leak));
    let rows = findings(&format!("{games} repeats these losing moves:"), leaks);
    print(args.json, &habits.leaks, rows, &format!("{games} repeats no losing move."))
}

fn print(json: bool, items: &[impl Serialize], rows: String, if_none: &str) -> Result<ExitCode> {
    let mut out = io::stdout();
    if json {
        for item in items {
            writeln!(out, "{}", serde_json::to_string(item)?)?;
        }
    } else {
        writeln!(out, "{}", if items.is_empty() { if_none } else { rows.trim_end() })?;
    }
    Ok(ExitCode::SUCCESS)
}
