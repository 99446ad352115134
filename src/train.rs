//! `outflank train`: each step of making a weights file.

mod args;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
pub use args::Args;
use args::*;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_player::people;
use outflank_records::transcript;
use outflank_train::*;

use crate::{engine_args::evaluator, input::encoding};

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
        Step::Policy(predicting) => args.policy(predicting)?,
        Step::Probcut(measuring) => args.refit(Model::ProbCut, measuring)?,
        Step::Ordering(measuring) => args.refit(Model::Ordering, measuring)?,
        Step::Forecast(forecasting) => args.forecast(forecasting)?,
        Step::People(imitating) => args.people(imitating)?,
        Step::Endgames { count, empties, lopsided } => {
            let balance = if *lopsided { Balance::Lopsided } else { Balance::Close };
            let empties = Vec::from_iter(empties.iter().copied().cycle().take((*count).into()));
            for position in endgames(&evaluator(&args.eval)?, &empties, balance, args.seed)? {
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
        let (labeller, &Playing { games, weak, even, .. }) = (self.labeller(searching)?, playing);
        Ok(SelfPlay {
            labeller,
            openings,
            weak_percent: weak,
            even_percent: even,
            games,
            seed: self.seed,
        })
    }

    /// The games for a step that writes to a folder.
    fn games_to_label(&self, step: &Labelling, paths: &[PathBuf]) -> Result<Vec<LabelledGame>> {
        let out = step.out.canonicalize().ok();
        let is_input = out.is_some() && paths.iter().any(|path| path.canonicalize().ok() == out);
        ensure!(!is_input, "{}: it is also an input; name another output", step.out.display());
        Ok(load_games(paths, &self.exclude, encoding())?)
    }

    /// Refuses an `out` that a step with these files of games must not write weights to.
    fn check_output(&self, out: &Path, paths: &[PathBuf]) -> Result<()> {
        let is_named = matches!(self.eval.to_str(), Some("learned" | "classic"));
        let inputs = paths.iter().chain(&self.exclude).chain((!is_named).then_some(&self.eval));
        Ok(check_weights_output(out, inputs.map(PathBuf::as_path))?)
    }

    /// The games for a step that writes weights to `out`.
    fn games_for(&self, out: &Path, paths: &[PathBuf]) -> Result<Vec<LabelledGame>> {
        self.check_output(out, paths)?;
        Ok(load_games(paths, &self.exclude, encoding())?)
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
        let mut report = Log { bar: &bar, printed: Ok(()) };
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
            exclusions: load_exclusions(&self.exclude, encoding())?,
            rounds: *rounds,
            rate: f32::from(*rate) / 100.0,
            out: out.clone(),
        };
        let bar = progress_bar(u64::from(*rounds) * playing.games, "games");
        let title = "Mean error in discs, on positions not yet learned from";
        in_rounds(&bar, title, |progress, report| job.run(progress, report))
    }

    fn policy(&self, Predicting { rounds, games, out }: &Predicting) -> Result<()> {
        self.check_output(out, &[])?;
        let job = PolicyFit {
            start: evaluator(&self.eval)?,
            exclusions: load_exclusions(&self.exclude, encoding())?,
            rounds: *rounds,
            games: *games,
            seed: self.seed,
            out: out.clone(),
        };
        let bar = progress_bar(u64::from(*rounds) * u64::from(*games), "games");
        let title = "Mean error in discs, on moves not yet learned from";
        in_rounds(&bar, title, |progress, report| job.run(progress, report))
    }

    fn forecast(&self, forecasting: &Forecasting) -> Result<()> {
        let Forecasting { games, rounds, walks, out } = forecasting;
        let job = ForecastFit {
            start: evaluator(&self.eval)?,
            games: self.games_for(out, &games.paths)?,
            rounds: *rounds,
            walks: *walks,
            seed: self.seed,
            out: out.clone(),
        };
        let bar = progress_bar(u64::from(*rounds) * u64::from(*walks), "walks");
        let title = "Mean error in doublings of work, on samples not yet learned from";
        in_rounds(&bar, title, |progress, report| job.run(progress, report))
    }

    fn people(&self, Imitating { paths, latest, epochs, out }: &Imitating) -> Result<()> {
        let inputs = paths.iter().chain(&self.exclude);
        outflank_store::check_output(out, inputs, |head| head.starts_with(&people::MAGIC))?;
        let games = load_human_games(paths, &self.exclude, encoding())?;
        let (evaluator, latest) = (evaluator(&self.eval)?, games.len().min(*latest));
        let job =
            PeopleFit { evaluator, latest, epochs: *epochs, seed: self.seed, out: out.clone() };
        let bar = progress_bar(latest as u64, "games");
        let mut report = Log { bar: &bar, printed: Ok(()) };
        report.print(format!("Mean loss, on the last {latest} of {} games", games.len()));
        job.run(&games, &|done| bar.inc(done), &mut |epoch, loss| {
            report.print(format!("epoch {epoch}: {loss:.4}"));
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
struct Log<'a> {
    bar: &'a ProgressBar,
    printed: io::Result<()>,
}

impl Log<'_> {
    fn print(&mut self, line: String) {
        if let Err(error) = self.bar.suspend(|| writeln!(io::stdout(), "{line}")) {
            self.printed = Err(error);
        }
    }
}

/// Runs a job that learns in rounds, and prints the error of each round under the `title`.
fn in_rounds(
    bar: &ProgressBar,
    title: &str,
    job: impl FnOnce(&(dyn Fn(u64) + Sync), &mut dyn FnMut(u32, f64)) -> Result<(), Error>,
) -> Result<()> {
    let mut report = Log { bar, printed: Ok(()) };
    report.print(title.into());
    job(&|done| bar.inc(done), &mut |round, error| {
        report.print(format!("round {round}: {error:.3}"));
    })?;
    Ok(report.printed?)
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
