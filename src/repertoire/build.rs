//! `outflank repertoire build`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_board::{Color, Position};
use outflank_engine::Stop;
use outflank_records::Record;
use outflank_store::check_output;
use outflank_study::{BuildOptions, Builder};

use super::file;
use super::options::{LossArgs, OpponentArgs, player};
use crate::input::{Side, start};
use crate::interrupt::{INTERRUPTED, on_interrupt};
use crate::output;
use crate::text::printable;

#[derive(clap::Args)]
pub struct Args {
    /// The side that you play
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Side,
    /// In how many positions you can learn a move, with those that FILE has
    #[arg(long, value_name = "N", default_value_t = BuildOptions::default().positions as u64)]
    #[arg(value_parser = value_parser!(u64).range(1..=BuildOptions::MOST_POSITIONS as u64))]
    positions: u64,
    /// Keep these first moves, and build from their end: moves, an opening's name or a board
    #[arg(long, value_name = "POSITION", num_args = 1..)]
    from: Vec<OsString>,
    /// The SGF or PGN file to write. If it has a tree, that is extended and nothing in it changes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    losses: LossArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (color, path, mut options) = (Color::from(args.color), &args.out, args.losses.options());
    options.positions = args.positions as usize;
    if !args.from.is_empty() {
        options.from = Some(start::record(&args.from).context("--from")?.into_game());
    }
    file::format(path)?;
    check_output(path, &args.opponents.games.games, |_| true)?;
    let existing = || {
        let has_tree = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        has_tree.then(|| file::read_to_change(path)).transpose()
    };
    let old = existing()?;
    let root = options.from.as_ref().map_or(Position::START, |line| line.start());
    let repertoire =
        file::repertoire(old.clone().unwrap_or(Record::from(root)), Some(color), path)?;
    let had = repertoire.positions().count();
    let mut builder = Builder::new(repertoire, options.clone()).context("--from")?;
    let (mut forecaster, mut player) = (args.opponents.forecaster(color)?, player()?);

    let stop = Stop::default();
    on_interrupt({
        let stop = stop.clone();
        move || stop.stop()
    })?;
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:40} {pos}%")?);
    let show = |share| bar.set_position((100.0 * share) as u64);
    let built = builder.run(&mut forecaster, &mut player, &stop, show);
    let survey =
        built.as_ref().and_then(|it| it.survey(&options, &mut forecaster, &mut player, &stop));
    bar.finish_and_clear();
    let Some((built, survey)) = built.zip(survey) else {
        output::note("Stopped. Nothing was written.");
        return Ok(ExitCode::from(INTERRUPTED));
    };
    ensure!(existing()? == old, "{}: it was changed meanwhile, so build again", path.display());
    file::write(built.record(), path)?;

    writeln!(io::stdout(), "{color}: {}", printable(&survey.to_string()))?;
    if old.is_some() {
        let (name, added) = (path.display(), survey.positions.saturating_sub(had));
        let advice = if added == 0 { " Raise --positions to add more." } else { "" };
        output::note(&format!("{name} had {had} of them.{advice}"));
    }
    Ok(ExitCode::SUCCESS)
}
