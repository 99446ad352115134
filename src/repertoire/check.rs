//! `outflank repertoire check`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use outflank_engine::Stop;
use outflank_study::{Departure, Forecaster, Leaver};
use serde::Serialize;

use super::file::{self, FileArgs};
use super::options::{NEVER_STOPPED, player};
use crate::input::{Input, Inputs};
use crate::output;
use crate::schedule::{ScheduleArgs, now};
use crate::text::{count, printable};

#[derive(clap::Args)]
#[command(
    after_help = "With --player, only that player's games with the repertoire's colour count."
)]
pub struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Add the answers that were lacking to FILE, and make the moves that you forgot due
    #[arg(long)]
    add: bool,
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    schedule: ScheduleArgs,
    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Serialize)]
struct Row<'a> {
    game: u64,
    black: Option<&'a str>,
    white: Option<&'a str>,
    opening: Option<&'a str>,
    #[serde(flatten)]
    departure: Option<&'a Departure>,
    text: String,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let repertoire = if args.add { args.file.read_to_change() } else { args.file.read() }?;
    args.inputs.selection.player_color = Some(repertoire.color());
    let (mut forecaster, mut player, stop) = (Forecaster::default(), player()?, Stop::default());
    let mut departures = Vec::new();
    for (number, input) in args.inputs.indexed() {
        let Ok(Input { record, .. }) = input.map_err(output::report) else { continue };
        let game = record.game();
        let departure = repertoire.check(game, &mut forecaster, &mut player, &stop);
        let departure = departure.expect(NEVER_STOPPED);
        let row = Row {
            game: number,
            black: record.black.name.as_deref(),
            white: record.white.name.as_deref(),
            opening: repertoire.name(departure.as_ref().map_or(game, |it| &it.before)),
            departure: departure.as_ref(),
            text: repertoire.describe(game, departure.as_ref()),
        };
        let line = if args.json { serde_json::to_string(&row)? } else { text(&row) };
        writeln!(io::stdout(), "{line}")?;
        departures.extend(departure);
    }
    if args.add {
        let (mut extended, mut schedule) = (repertoire.clone(), args.schedule.open()?);
        for departure in &departures {
            let trial = extended.learn(departure, &mut schedule.schedule, now())?;
            schedule.store(trial)?;
        }
        if extended.record() != repertoire.record() {
            file::write(extended.record(), &args.file.path)?;
        }
        let added = (extended.positions().count() - repertoire.positions().count()) as u32;
        let forgotten = departures.iter().filter(|it| it.leaver == Leaver::Player).count() as u32;
        let (added, forgotten) = (count(added, "position"), count(forgotten, "forgotten move"));
        output::note(&format!("Added {added}, and made {forgotten} due."));
    } else if !departures.is_empty() && !args.json {
        output::note("With --add, lacking answers are added, and forgotten moves come due.");
    }
    Ok(ExitCode::SUCCESS)
}

fn text(row: &Row) -> String {
    let players = row.black.zip(row.white).map(|(black, white)| format!("{black} - {white}"));
    let title = [Some(format!("Game {}", row.game)), players, row.opening.map(String::from)];
    printable(&format!("{}: {}", Vec::from_iter(title.into_iter().flatten()).join(", "), row.text))
}
