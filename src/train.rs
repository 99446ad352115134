//! `outflank train`: each step of making a weights file.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_board::Position;
use outflank_engine::internal::Weights;
use outflank_jobs::Shard;
use outflank_records::{Reader, Record, transcript};
use outflank_train::internal::*;
use rand::seq::IteratorRandom;
use rand::{SeedableRng, rngs::StdRng};

use crate::engine_args::evaluator;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    step: Step,
    /// The evaluation to use or to continue from; `classic` starts from nothing
    #[arg(long, global = true, value_name = "learned|classic|FILE", default_value = "learned")]
    eval: PathBuf,
    /// Leave out every game that passes through a position of this file; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Threads [default: all cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The seed of all random choices
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play games against itself, and keep them with their scores
    Selfplay {
        /// How many games to play
        #[arg(long, value_name = "N")]
        games: u64,
        /// Begin many games as the games in these files did
        #[arg(long, value_name = "FILE", num_args = 1..)]
        openings: Vec<PathBuf>,
        #[command(flatten)]
        labelling: Labelling,
    },
    /// Score the positions of recorded games, or score earlier games again
    Label {
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        labelling: Labelling,
    },
    /// Fit the network to labelled games
    Fit {
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        fitting: Fitting,
    },
    /// Fit the error model of Multi-ProbCut to the evaluation
    Probcut(Measuring),
    /// Fit the solver's move ordering to the sizes of real subtrees
    Ordering(Measuring),
    /// Print distinct, balanced openings of eight moves, for matches
    Openings {
        /// How many to print
        #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u16).range(..=5000))]
        count: u16,
        /// The depth of the search that finds them balanced
        #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..=52))]
        depth: u32,
    },
}

#[derive(clap::Args)]
struct Games {
    /// Folders and files of labelled games, or game records in any format
    #[arg(value_name = "GAMES", required = true)]
    paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
struct Labelling {
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=60))]
    depth: u32,
    /// Solve positions with fewer empties than this, and half of those with this many
    #[arg(long, value_name = "EMPTIES", default_value_t = 13)]
    exact: u32,
    /// The folder for the games; the same command resumes there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Do only part I of N, counted from 0; `outflank merge` says what is missing
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

#[derive(clap::Args)]
struct Fitting {
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// The size of the steps, in percent of the usual
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    rate: u16,
    /// How much of a target comes from the later course of its game, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 90, value_parser = value_parser!(u8).range(..=100))]
    lambda: u8,
    /// The channels, in steps of 64; a narrower network grows to this
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=256))]
    width: u32,
    /// The units in each head, in steps of 16; a smaller head grows to this
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(1..=256))]
    units: u32,
    /// The weights file to write; the same command resumes from its last finished epoch
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(clap::Args)]
struct Measuring {
    #[command(flatten)]
    games: Games,
    /// How many positions of the games to measure
    #[arg(long, value_name = "N", default_value_t = 3000)]
    positions: u32,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build_global()?;
    match &args.step {
        Step::Selfplay { games, openings, labelling } => {
            let (labeller, openings) = (args.labeller(labelling)?, args.games(openings)?);
            let job = SelfPlay { labeller, openings, games: *games, seed: args.seed };
            in_batches(labelling, *games, |batches| job.run(batches))?;
        }
        Step::Label { games, labelling } => {
            let (labeller, games) = (args.labeller(labelling)?, args.games(&games.paths)?);
            in_batches(labelling, games.len() as u64, |batches| labeller.relabel(&games, batches))?;
        }
        Step::Fit { games, fitting } => args.fit(games, fitting)?,
        Step::Probcut(measuring) => {
            args.refit(measuring, 10..=54, |weights, positions, progress| {
                weights.spread = fit_spread(&evaluator(&args.eval)?, positions, progress)?;
                Ok(())
            })?
        }
        Step::Ordering(measuring) => {
            args.refit(measuring, ROOT_EMPTIES, |weights, positions, progress| {
                (weights.costs, weights.forecast) =
                    fit_ordering(&evaluator(&args.eval)?, positions, args.seed, progress)?;
                Ok(())
            })?
        }
        Step::Openings { count, depth } => {
            let bar = progress_bar((*count).into(), "openings");
            let job =
                Openings { evaluator: evaluator(&args.eval)?, depth: *depth, seed: args.seed };
            let openings = job.find((*count).into(), &|found| bar.inc(found))?;
            bar.finish_and_clear();
            for game in openings {
                writeln!(io::stdout(), "{}", transcript::display(&game))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn labeller(&self, labelling: &Labelling) -> Result<Labeller> {
        Ok(Labeller {
            evaluator: evaluator(&self.eval)?,
            depth: labelling.depth,
            exact_from: labelling.exact,
        })
    }

    fn games(&self, paths: &[PathBuf]) -> Result<Vec<LabelledGame>> {
        let mut exclusions = Exclusions::default();
        for path in &self.exclude {
            for_each_record(path, |record| exclusions.insert(record.position()))?;
        }
        let mut games = Vec::new();
        for path in paths {
            if holds_labelled_games(path) {
                games.extend(read_games(path, &exclusions)?);
                continue;
            }
            for_each_record(path, |record| {
                let game = LabelledGame::from_game(record.game(), record.expected.perfect_play);
                games.extend(game.filter(|game| exclusions.allows(game)));
            })?;
        }
        Ok(games)
    }

    fn fit(&self, games: &Games, fitting: &Fitting) -> Result<()> {
        let job = Fit {
            start: evaluator(&self.eval)?,
            width: fitting.width,
            units: fitting.units,
            epochs: fitting.epochs,
            rate: f32::from(fitting.rate) / 100.0,
            seed: self.seed,
            out: fitting.out.clone(),
        };
        let mut samples =
            Samples::new(&self.games(&games.paths)?, f32::from(fitting.lambda) / 100.0);
        let count = samples.training_len() as u64;
        writeln!(
            io::stdout(),
            "Mean error in discs, on {count} positions and on held-out games by empties"
        )?;
        let bar = progress_bar(count * u64::from(job.epochs), "positions");
        let mut printed = Ok(());
        job.run(&mut samples, &|done| bar.inc(done), &mut |epoch, error, phases| {
            let phase = |PhaseError { empties, error, .. }: &PhaseError| {
                format!("  {}-{}: {error:.3}", empties.start(), empties.end())
            };
            let phases: String = phases.iter().map(phase).collect();
            printed = bar.suspend(|| writeln!(io::stdout(), "epoch {epoch}: {error:.3}{phases}"));
        })?;
        Ok(printed?)
    }

    /// Lets `change` measure a sample of positions and change the weights, then writes them.
    fn refit(
        &self,
        measuring: &Measuring,
        empties: RangeInclusive<u32>,
        change: impl FnOnce(&mut Weights, &[Position], &(dyn Fn(u64) + Sync)) -> Result<()>,
    ) -> Result<()> {
        let bytes = <&Weights>::from(&evaluator(&self.eval)?).to_bytes();
        let mut weights =
            Weights::from_bytes(&bytes.context("this step needs a learned evaluation")?)?;
        let games = self.games(&measuring.games.paths)?;
        let mut rng = StdRng::seed_from_u64(self.seed);
        let chosen =
            games.iter().choose_multiple(&mut rng, games.len().min(measuring.positions as usize));
        let position = |game: &LabelledGame| {
            game.positions().filter(|it| empties.contains(&it.empties())).choose(&mut rng)
        };
        let positions: Vec<_> = chosen.into_iter().filter_map(position).collect();
        let bar = progress_bar(positions.len() as u64, "positions");
        change(&mut weights, &positions, &|done| bar.inc(done))?;
        Ok(write_weights(&measuring.out, &weights)?)
    }
}

fn for_each_record(path: &Path, mut each: impl FnMut(Record)) -> Result<()> {
    for (place, record) in Reader::open(path).with_context(|| path.display().to_string())? {
        each(record.with_context(|| {
            format!("{}:{}", path.display(), place.line().or(place.game()).unwrap_or(1))
        })?);
    }
    Ok(())
}

fn in_batches(
    labelling: &Labelling,
    games: u64,
    job: impl FnOnce(&Batches<'_>) -> Result<(), Error>,
) -> Result<()> {
    let bar = progress_bar(games, "games");
    let is_mine = |batch| labelling.shard.unwrap_or_default().holds(batch);
    Ok(job(&Batches {
        folder: labelling.out.clone(),
        is_mine: &is_mine,
        progress: &|done| bar.inc(done),
    })?)
}

fn progress_bar(total: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(total).with_style(style.expect("the template is valid")).with_message(unit)
}
