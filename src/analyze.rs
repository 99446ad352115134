//! `outflank analyze`: every move of a game, judged.

mod page;
mod review;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, process::ExitCode};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use outflank_engine::analysis::{self, DEFAULT_LEVEL};
use outflank_engine::{Engine, Limits, Stop};

use crate::engine_args::{EngineArgs, all_cores};
use crate::input::{Input, Inputs};
use review::Review;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Also write a page with the graph and a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut engine = Engine::new(args.engine.options(all_cores())?)?;
    let mut limits = args.engine.limits();
    if limits == Limits::default() {
        limits.level = Some(DEFAULT_LEVEL);
    }
    args.html.as_deref().map_or(Ok(()), check_page_path)?;

    let (mut out, mut status) = (io::stdout().lock(), ExitCode::SUCCESS);
    let (mut for_page, mut is_first) = (Vec::new(), true);
    for input in args.inputs.records() {
        let review = match input.and_then(|input| review(&mut engine, &input, &limits)) {
            Ok(review) => review,
            Err(error) => {
                writeln!(io::stderr(), "error: {error:#}")?;
                status = ExitCode::FAILURE;
                continue;
            }
        };
        if args.json {
            writeln!(out, "{}", serde_json::to_string(&review)?)?;
        } else {
            write!(out, "{}{review}", if is_first { "" } else { "\n" })?;
        }
        is_first = false;
        for_page.extend(args.html.is_some().then_some(review));
    }
    if let Some(path) = args.html.filter(|_| !for_page.is_empty()) {
        fs::write(&path, page::render(&for_page)?).with_context(|| path.display().to_string())?;
    }
    Ok(status)
}

fn review(engine: &mut Engine, input: &Input, limits: &Limits) -> Result<Review> {
    let game = input.record.game();
    let length = game.history().len();
    ensure!(length > 0, "{}: there are no moves to judge; try `outflank search`", input.place);
    // A game's verdicts should not depend on the games before it.
    engine.clear();
    let bar = ProgressBar::new(length as u64);
    let analysis = analysis::analyze(engine, game, limits, &Stop::default(), |_| bar.inc(1));
    bar.finish_and_clear();
    Ok(Review::new(&input.record, &analysis.context("the analysis was stopped")?))
}

/// Catches, before any work, a missing folder and `--html games.pgn` with the page's name left out.
fn check_page_path(path: &Path) -> Result<()> {
    let name = path.display();
    let folder = std::path::absolute(path)?.with_file_name("");
    ensure!(folder.is_dir(), "{name}: there is no such folder");
    let is_page = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it == "htm");
    let has_content = fs::metadata(path).is_ok_and(|file| file.len() > 0);
    ensure!(is_page || !has_content, "{name} exists and is not named .html, so it is left alone");
    Ok(())
}
