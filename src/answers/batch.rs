//! Answers one question about every position of the input.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use outflank_jobs::{Batch, Input, Question, Setup};
use outflank_store::Shard;
use outflank_store::{check_output_folder, check_stdout};

use super::printer::{Format, Printer};
use super::terminal::Terminal;
use crate::engine_args::{EngineArgs, all_cores};
use crate::input::Inputs;
use crate::output::{is_closed_pipe, warn};

#[derive(clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// Value every legal move
    #[arg(long)]
    all_moves: bool,
    #[command(flatten)]
    pub format: Format,
    /// Give all threads to each position in turn, not one position to each thread
    #[arg(long)]
    one_at_a_time: bool,
    /// Keep results in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Do only part I of N, counted from 0; `outflank merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

impl BatchArgs {
    pub fn question(&self) -> Result<Question> {
        let (engine, selection) = (&self.engine, self.inputs.selection.given()?);
        Ok(Question {
            all_moves: self.all_moves,
            level: engine.level,
            depth: engine.depth,
            nodes: engine.nodes,
            movetime: engine.movetime,
            selectivity: engine.selectivity,
            eval: engine.eval.display().to_string(),
            book: engine.book.clone(),
            skill: engine.skill,
            seed: engine.seed,
            selection: selection.into_iter().map(|(flag, value)| (flag.into(), value)).collect(),
            ..Question::default()
        })
    }

    /// Refuses to write to an input, through stdout or in `folder`.
    pub fn check_outputs(&self, folder: Option<&Path>) -> Result<()> {
        check_stdout(&self.inputs.arguments)?;
        Ok(folder.map_or(Ok(()), |folder| check_output_folder(folder, &self.inputs.arguments))?)
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + Send + use<> {
        self.inputs.indexed().map(|(index, input)| Input {
            index,
            record: input
                .map(|it| (it.record, it.place.to_string()))
                .map_err(|it| format!("{it:#}")),
        })
    }

    /// Whether the input can be read twice, as stdin and other pipes cannot.
    fn can_reread(&self) -> bool {
        let is_pipe = |path: &Path| path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        !self.inputs.arguments.iter().any(|argument| argument == "-" || is_pipe(argument.as_ref()))
    }
}

pub fn run(args: &BatchArgs, question: Question) -> Result<ExitCode> {
    args.check_outputs(args.out.as_deref())?;
    let mut setup = Setup {
        question,
        options: args.engine.options(all_cores())?,
        shard: args.shard,
        folder: args.out.clone(),
        one_at_a_time: args.one_at_a_time,
        may_be_interactive: args.inputs.may_be_interactive(),
    };
    // An input with no position at all, such as a mistyped name, gets its own message later.
    if args.out.is_some()
        && args.can_reread()
        && let Err(refusal) = setup.check_folder(args.inputs())
        && args.inputs().any(|input| input.record.is_ok())
    {
        return Err(refusal.into());
    }
    let (terminal, can_fail) = (Terminal::new()?, Arc::new(AtomicBool::new(false)));
    setup.question.report_every = terminal.report_every();
    let batch = Batch::start(&setup, watch(args.inputs(), can_fail.clone()), &terminal.stop)?;
    if batch.idle_threads > 0 {
        let threads = setup.options.threads;
        warn(&format!(
            "--hash has room for only {} of {threads} threads",
            threads - batch.idle_threads
        ));
    }

    let mut printer = Printer::new(&setup.question, args.format, batch.is_single);
    let done = batch.run(
        |index, report| terminal.show_search(index, report),
        |outcome| anyhow::Ok(terminal.print(|| printer.print(&outcome))?),
    );
    match done {
        Ok(()) => terminal.status(printer.finish(), args.out.is_some()),
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ if terminal.is_interrupted() => terminal.status(Ok(()), args.out.is_some()),
        _ if args.out.is_some() => bail!("stdout was closed; the same command resumes the work"),
        _ if can_fail.load(Ordering::Relaxed) => {
            bail!("stdout was closed before the whole input was checked")
        }
        // Printing was all that the work was for, and the reader has what it wanted.
        Err(_) => Ok(ExitCode::SUCCESS),
    }
}

/// Sets `can_fail` once the input shows a bad record, or a score that may prove wrong.
fn watch(
    inputs: impl Iterator<Item = Input>,
    can_fail: Arc<AtomicBool>,
) -> impl Iterator<Item = Input> {
    inputs.inspect(move |input| {
        let expected = input.record.as_ref().map(|(record, _)| &record.expected);
        if !expected.is_ok_and(|it| it.score.is_none() && it.moves.is_empty()) {
            can_fail.store(true, Ordering::Relaxed);
        }
    })
}
