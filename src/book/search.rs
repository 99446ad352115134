//! `outflank book build` and `learn`: the commands that run the engine.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_board::Position;
use outflank_book::{DEFAULT_LEVEL, Growth};
use outflank_engine::{Engine, Stop};

use super::{name, open_file, report};
use crate::engine_args::{EngineArgs, all_cores};
use crate::input::{Inputs, one_position};

/// Saving takes as long as the book is large, so it waits for this many games.
const GAMES_PER_SAVE: usize = 16;

#[derive(clap::Args)]
pub struct BuildArgs {
    /// Stop when the book has N positions [default: go on until interrupted]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Grow the lines from this board or move list [default: the start]
    #[arg(long, value_name = "POSITION")]
    from: Option<OsString>,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(clap::Args)]
pub struct LearnArgs {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn build(args: &BuildArgs) -> Result<ExitCode> {
    let mut growth = Growth::default();
    growth.level = level(&args.engine);
    growth.positions = args.positions.unwrap_or(usize::MAX);
    growth.start = args.from.as_ref().map_or(Ok(Position::START), one_position)?;
    let mut file = open_file(args.engine.book.as_deref())?;
    let before = file.book().len();

    // Separate searches use the cores better than shared ones.
    let mut options = args.engine.options(all_cores())?;
    let count = std::mem::replace(&mut options.threads, 1);
    options.hash_mb = options.hash_mb.div_ceil(count);
    let mut engines =
        (0..count).map(|_| Engine::new(options.clone())).collect::<Result<Vec<_>, _>>()?;

    let (stop, bar) = (stop_on_interrupt()?, counter("positions")?);
    let result = file.grow(&growth, &mut engines, &stop, |size| bar.set_position(size as u64));
    bar.finish_and_clear();
    result.with_context(|| name(file.path()))?;
    report(&file, before)?;
    Ok(if stop.is_stopped() { ExitCode::from(130) } else { ExitCode::SUCCESS })
}

pub fn learn(args: &LearnArgs) -> Result<ExitCode> {
    let level = level(&args.engine);
    let mut file = open_file(args.engine.book.as_deref())?;
    let before = file.book().len();
    let mut engine = Engine::new(args.engine.options(all_cores())?)?;

    // All is read first, so that an interrupt never finds the command waiting for input.
    let (mut games, mut status) = (Vec::new(), ExitCode::SUCCESS);
    for input in args.inputs.records() {
        match input {
            Ok(input) => games.push(input.record.into_game()),
            Err(error) => {
                writeln!(io::stderr(), "error: {error:#}")?;
                status = ExitCode::FAILURE;
            }
        }
    }
    let (stop, bar) = (stop_on_interrupt()?, counter("games")?);
    for games in games.chunks(GAMES_PER_SAVE).take_while(|_| !stop.is_stopped()) {
        file.learn(games, &mut engine, level, &stop).with_context(|| name(file.path()))?;
        bar.inc(games.len() as u64);
    }
    bar.finish_and_clear();
    report(&file, before)?;
    Ok(if stop.is_stopped() { ExitCode::from(130) } else { status })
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
    ctrlc::set_handler(move || signal.stop())?;
    Ok(stop)
}

fn counter(unit: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{human_pos} {msg} after {elapsed}")?;
    let bar = ProgressBar::no_length().with_style(style).with_message(unit);
    bar.tick();
    Ok(bar)
}
