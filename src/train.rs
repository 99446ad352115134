//! `outflank train`: each step of making a weights file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_records::transcript;
use outflank_store::Shard;
use outflank_train::*;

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
        #[command(flatten)]
        playing: Playing,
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
    /// Improve the network by rounds of self-play, keeping no games
    Reinforce(Reinforcing),
    /// Fit the error model of Multi-ProbCut to the evaluation
    Probcut(Measuring),
    /// Fit the solver's move ordering to the sizes of real subtrees
    Ordering(Measuring),
    /// Fit the network that forecasts the solver's work
    Forecast(Forecasting),
    /// Print distinct, balanced openings of eight moves, for matches
    Openings {
        /// How many to print
        #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u16).range(..=5000))]
        count: u16,
        /// The depth of the search that finds them balanced
        #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..=52))]
        depth: u32,
    },
    /// Print endgame positions from close games, for timing the solver
    Endgames {
        /// How many to print
        #[arg(long, value_name = "N", default_value_t = 100)]
        count: u16,
        /// Their numbers of empty squares, which take turns: 20,21,22
        #[arg(long, value_name = "N", required = true, value_delimiter = ',', value_parser = value_parser!(u32).range(10..=50))]
        empties: Vec<u32>,
    },
}

#[derive(clap::Args)]
struct Games {
    /// Folders and files of labelled games, or game records in any format
    #[arg(value_name = "GAMES", required = true)]
    paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
struct Playing {
    /// How many games to play
    #[arg(long, value_name = "N")]
    games: u64,
    /// Begin many games as the games in these files did
    #[arg(long, value_name = "FILE", num_args = 1..)]
    openings: Vec<PathBuf>,
    /// Begin this share of the games against a random, greedy or edge-grabbing player
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u8).range(..=100))]
    weak: u8,
}

#[derive(clap::Args)]
struct Searching {
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=60))]
    depth: u32,
    /// Solve positions with fewer empties than this, and half of those with this many
    #[arg(long, value_name = "EMPTIES", default_value_t = 13)]
    exact: u32,
}

#[derive(clap::Args)]
struct Labelling {
    #[command(flatten)]
    searching: Searching,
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
#[command(mut_arg("games", |games| {
    games.help("How many games to play in each round").value_parser(value_parser!(u64).range(1..=1_000_000))
}))]
struct Reinforcing {
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    searching: Searching,
    /// Rounds of playing and learning; each plays with the network of the one before
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// The size of the steps, in percent of a fit's usual
    #[arg(long, value_name = "PERCENT", default_value_t = 30)]
    rate: u16,
    /// The weights file to write; the same command resumes from its last finished round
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

#[derive(clap::Args)]
struct Forecasting {
    #[command(flatten)]
    games: Games,
    /// Rounds of sampling and learning; each samples with the network of the one before
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Walks down a proof tree in each round
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    walks: u32,
    /// The weights file to write; the same command resumes from its last finished round
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build_global()?;
    match &args.step {
        Step::Selfplay { playing, labelling } => {
            let openings = args.games_to_label(labelling, &playing.openings)?;
            let job = args.self_play(playing, &labelling.searching, openings)?;
            in_batches(labelling, playing.games, |batches| job.run(batches))?;
        }
        Step::Label { games, labelling } => {
            let games = args.games_to_label(labelling, &games.paths)?;
            let labeller = args.labeller(&labelling.searching)?;
            in_batches(labelling, games.len() as u64, |batches| labeller.relabel(&games, batches))?;
        }
        Step::Reinforce(reinforcing) => args.reinforce(reinforcing)?,
        Step::Fit { games, fitting } => args.fit(games, fitting)?,
        Step::Probcut(measuring) => args.refit(Model::ProbCut, measuring)?,
        Step::Ordering(measuring) => args.refit(Model::Ordering, measuring)?,
        Step::Forecast(forecasting) => args.forecast(forecasting)?,
        Step::Endgames { count, empties } => {
            let empties = Vec::from_iter(empties.iter().copied().cycle().take((*count).into()));
            for position in close_endgames(&evaluator(&args.eval)?, &empties, args.seed)? {
                writeln!(io::stdout(), "{position};")?;
            }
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
    fn labeller(&self, &Searching { depth, exact }: &Searching) -> Result<Labeller> {
        Ok(Labeller { evaluator: evaluator(&self.eval)?, depth, exact_from: exact })
    }

    fn self_play(
        &self,
        playing: &Playing,
        searching: &Searching,
        openings: Vec<LabelledGame>,
    ) -> Result<SelfPlay> {
        let (labeller, &Playing { games, weak, .. }) = (self.labeller(searching)?, playing);
        Ok(SelfPlay { labeller, openings, weak_percent: weak, games, seed: self.seed })
    }

    /// The games for a step that writes to a folder.
    fn games_to_label(&self, step: &Labelling, paths: &[PathBuf]) -> Result<Vec<LabelledGame>> {
        let out = step.out.canonicalize().ok();
        let is_input = out.is_some() && paths.iter().any(|path| path.canonicalize().ok() == out);
        ensure!(!is_input, "{}: it is also an input; name another output", step.out.display());
        Ok(load_games(paths, &self.exclude)?)
    }

    /// The games for a step that writes weights to `out`.
    fn games_for(&self, out: &Path, paths: &[PathBuf]) -> Result<Vec<LabelledGame>> {
        let is_named = matches!(self.eval.to_str(), Some("learned" | "classic"));
        let inputs = paths.iter().chain(&self.exclude).chain((!is_named).then_some(&self.eval));
        check_weights_output(out, inputs.map(PathBuf::as_path))?;
        Ok(load_games(paths, &self.exclude)?)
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
        let lambda = f32::from(fitting.lambda) / 100.0;
        let mut samples = Samples::new(&self.games_for(&job.out, &games.paths)?, lambda);
        let count = samples.training_len() as u64;
        let bar = progress_bar(count * u64::from(job.epochs), "positions");
        let mut report = Report { bar: &bar, printed: Ok(()) };
        report.print(format!(
            "Mean error in discs, on {count} positions and on held-out games by empties"
        ));
        job.run(&mut samples, &|done| bar.inc(done), &mut |epoch, error, phases| {
            let phase = |PhaseError { empties, error, .. }: &PhaseError| {
                format!("  {}-{}: {error:.3}", empties.start(), empties.end())
            };
            report.print(format!(
                "epoch {epoch}: {error:.3}{}",
                String::from_iter(phases.iter().map(phase))
            ));
        })?;
        Ok(report.printed?)
    }

    fn reinforce(&self, reinforcing: &Reinforcing) -> Result<()> {
        let Reinforcing { playing, searching, rounds, rate, out } = reinforcing;
        let job = Reinforce {
            self_play: self.self_play(
                playing,
                searching,
                self.games_for(out, &playing.openings)?,
            )?,
            exclusions: load_exclusions(&self.exclude)?,
            rounds: *rounds,
            rate: f32::from(*rate) / 100.0,
            out: out.clone(),
        };
        let bar = progress_bar(u64::from(*rounds) * playing.games, "games");
        let mut report = Report { bar: &bar, printed: Ok(()) };
        report.print("Mean error in discs, on positions not yet learned from".into());
        job.run(&|done| bar.inc(done), &mut |round, error| {
            report.print(format!("round {round}: {error:.3}"));
        })?;
        Ok(report.printed?)
    }

    fn forecast(&self, forecasting: &Forecasting) -> Result<()> {
        let Forecasting { games, rounds, walks, out } = forecasting;
        let start = evaluator(&self.eval)?;
        let job = ForecastFit {
            start,
            rounds: *rounds,
            walks: *walks,
            seed: self.seed,
            out: out.clone(),
        };
        let games = self.games_for(out, &games.paths)?;
        let bar = progress_bar(u64::from(*rounds) * u64::from(*walks), "walks");
        let mut report = Report { bar: &bar, printed: Ok(()) };
        report.print("Mean error in doublings of work, on samples not yet learned from".into());
        job.run(&games, &|done| bar.inc(done), &mut |round, error| {
            report.print(format!("round {round}: {error:.3}"));
        })?;
        Ok(report.printed?)
    }

    fn refit(&self, model: Model, measuring: &Measuring) -> Result<()> {
        let job = Refit { model, evaluator: evaluator(&self.eval)?, seed: self.seed };
        let games = self.games_for(&measuring.out, &measuring.games.paths)?;
        let positions = job.sample(&games, measuring.positions as usize);
        let bar = progress_bar(positions.len() as u64, "positions");
        Ok(job.run(&positions, &measuring.out, &|done| bar.inc(done))?)
    }
}

/// The lines that a fit prints. The weights are its result, so it goes on even if printing fails.
struct Report<'a> {
    bar: &'a ProgressBar,
    printed: io::Result<()>,
}

impl Report<'_> {
    fn print(&mut self, line: String) {
        if let Err(error) = self.bar.suspend(|| writeln!(io::stdout(), "{line}")) {
            self.printed = Err(error);
        }
    }
}

fn in_batches(
    labelling: &Labelling,
    games: u64,
    job: impl FnOnce(&Batches<'_>) -> Result<(), Error>,
) -> Result<()> {
    let bar = progress_bar(games, "games");
    let (folder, shard) = (labelling.out.clone(), labelling.shard.unwrap_or_default());
    Ok(job(&Batches { folder, shard, progress: &|done| bar.inc(done) })?)
}

fn progress_bar(total: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(total).with_style(style.expect("the template is valid")).with_message(unit)
}
