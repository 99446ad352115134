//! `outflank book build` and `learn`: the commands that run the engine.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_book::{DEFAULT_LEVEL, Growth, Learning};
use outflank_engine::{Engine, Stop};

use super::{name, open_to_write, report};
use crate::engine_args::{EngineArgs, all_cores};
use crate::input::Inputs;
use crate::input::start;
use crate::interrupt::{INTERRUPTED, on_interrupt};
use crate::output;

#[derive(clap::Args)]
pub struct BuildArgs {
    /// Stop when the book has N positions in all; without --book, that includes the built-in
    /// book's [default: go on until interrupted]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Stop after N more positions
    #[arg(long, value_name = "N", conflicts_with = "positions")]
    add: Option<usize>,
    /// Grow the lines from this board, move list or named opening [default: the start]
    #[arg(long, value_name = "POSITION")]
    from: Option<OsString>,
    /// Follow the best lines to the endgame first, to settle the value of their start
    #[arg(long)]
    narrow: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(clap::Args)]
pub struct LearnArgs {
    /// Learn only the first N moves of each game
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    /// Learn only the positions that at least N games reach
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    /// Value the new positions for analyze and explore, but let the engine search there in play
    #[arg(long)]
    study_only: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn build(args: &BuildArgs) -> Result<ExitCode> {
    let mut growth = Growth::default();
    growth.level = level(&args.engine);
    growth.start = start::record(args.from.as_slice())?.position();
    growth.is_narrow = args.narrow;
    let mut file = open_to_write(args.engine.book.as_deref())?;
    let before = file.book().len();
    let added = args.add.map(|count| before.saturating_add(count));
    growth.positions = args.positions.or(added).unwrap_or(usize::MAX);
    if let Some(size) = args.positions.filter(|&size| size <= before) {
        let with = if args.engine.book.is_none() { ", with the built-in book's" } else { "" };
        output::warn(&format!(
            "--positions counts the whole book, which has {before} already{with}: \
             --add {size} grows it by {size}"
        ));
    }

    // Separate searches use the cores better than shared ones.
    let mut options = args.engine.options(all_cores())?;
    let count = std::mem::replace(&mut options.threads, 1);
    options.hash_mb = options.hash_mb.div_ceil(count);
    let mut engines =
        (0..count).map(|_| Engine::new(options.clone())).collect::<Result<Vec<_>, _>>()?;

    let (stop, bar) = (stop_on_interrupt()?, counter("{human_pos} positions after {elapsed}")?);
    let result = file.grow(&growth, &mut engines, &stop, |size| bar.set_position(size as u64));
    bar.finish_and_clear();
    result.with_context(|| name(file.path()))?;
    report(&file, before)?;
    Ok(if stop.is_stopped() { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS })
}

pub fn learn(mut args: LearnArgs) -> Result<ExitCode> {
    let mut learning = Learning::new(level(&args.engine));
    learning.moves = args.moves.unwrap_or(usize::MAX);
    (learning.least_games, learning.is_study_only) = (args.min_games, args.study_only);
    let mut file = open_to_write(args.engine.book.as_deref())?;
    let before = file.book().len();
    let mut engine = Engine::new(args.engine.options(all_cores())?)?;

    // All is read first, so that an interrupt never finds the command waiting for input.
    args.inputs.selection.compares_moves = true;
    for input in args.inputs.records() {
        input.map_or_else(output::report, |input| learning.add(input.record.game()));
    }
    let stop = stop_on_interrupt()?;
    let bar = counter("{human_pos} of {human_len} positions after {elapsed}")?;
    let result = file.learn_with(&learning, &mut engine, &stop, |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    result.with_context(|| name(file.path()))?;
    report(&file, before)?;
    Ok(if stop.is_stopped() { ExitCode::from(INTERRUPTED) } else { ExitCode::SUCCESS })
}

/// A book compares its searches by level, so no other limit can apply.
fn level(args: &EngineArgs) -> u32 {
    if args.nodes.is_some() || args.movetime.is_some() || args.skill.is_some() || args.no_book {
        let message = "a book takes --level, but not --nodes, --movetime, --skill or --no-book\n";
        clap::Error::raw(ErrorKind::ArgumentConflict, message).exit();
    }
    args.level.into_iter().chain(args.depth).min().unwrap_or(DEFAULT_LEVEL)
}

fn stop_on_interrupt() -> Result<Stop> {
    let stop = Stop::default();
    let signal = stop.clone();
    on_interrupt(move || signal.stop())?;
    Ok(stop)
}

fn counter(template: &str) -> Result<ProgressBar> {
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template(template)?);
    bar.tick();
    Ok(bar)
}
