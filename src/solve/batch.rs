//! Answers one question about every position of the input.

use std::sync::mpsc;
use std::{path::PathBuf, process::ExitCode, time::Duration};

use anyhow::Result;
use outflank_engine::Engine;
use outflank_jobs::batch::{Log, Mark};
use outflank_jobs::{Feed, Pool, Shard};
use outflank_records::obf;

use super::terminal::{Terminal, warn};
use super::{answerer::Answerer, outcome::Outcome, printer::Printer, question::Question};
use crate::engine_args::{EngineArgs, all_cores};
use crate::input::{Input, Inputs};

/// How long to wait for more of a stream before taking it to come one position at a time.
const STREAM_PATIENCE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Value every legal move
    #[arg(long)]
    pub all_moves: bool,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Give all threads to each position in turn, not one position to each thread
    #[arg(long)]
    pub one_at_a_time: bool,
    /// Keep results in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Do only part I of N, counted from 0; `outflank merge` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub engine: EngineArgs,
}

impl BatchArgs {
    pub fn question(&self) -> Question {
        let engine = &self.engine;
        Question {
            all_moves: self.all_moves,
            level: engine.level,
            depth: engine.depth,
            nodes: engine.nodes,
            movetime: engine.movetime,
            eval: engine.eval.display().to_string(),
            book: engine.book.clone(),
            skill: engine.skill,
            seed: engine.seed,
            ..Question::default()
        }
    }

    pub fn pool(&self, question: &Question) -> Result<Pool> {
        let mut pool = Pool::new(self.engine.options(all_cores())?);
        if self.one_at_a_time {
            pool.in_turn_up_to = usize::MAX;
        } else if self.shard.is_some() && question.has_fixed_limit() {
            // Threads that share a search make its estimate vary, and a small shard must not.
            pool.in_turn_up_to = 0;
        }
        if self.inputs.may_be_interactive() {
            pool.patience = STREAM_PATIENCE;
        }
        Ok(pool)
    }
}

/// A record, and how far into the input it is.
type Item = (Mark, Result<Input>);

struct Batch {
    answerer: Answerer,
    terminal: Terminal,
    log: Option<Log<Outcome>>,
}

pub fn run(args: &BatchArgs, question: Question) -> Result<ExitCode> {
    let (mut pool, terminal) = (args.pool(&question)?, Terminal::new()?);
    let (answerer, shard) = (Answerer::new(question.clone())?, args.shard.unwrap_or_default());
    let (end_sender, end) = mpsc::channel();
    let mut feed = Feed::new(items(args, end_sender), &terminal.stop);

    let threads = args.engine.threads.map_or_else(all_cores, usize::from);
    let at_hand = feed.look_ahead(threads.max(2), pool.patience).len();
    pool.patience = Duration::ZERO;
    if pool.engines() < threads && at_hand > pool.in_turn_up_to {
        warn(&format!("--hash has room for only {} of {threads} threads", pool.engines()));
    }
    let is_single = at_hand == 1 && feed.has_ended() && shard.count() == 1;
    let mut printer = Printer::new(&question, args.json, is_single);

    let log = args.out.as_ref().map(|dir| Log::open(dir, shard, question.clone())).transpose()?;
    let Batch { terminal, log, .. } = {
        let batch = Batch { answerer, terminal, log };
        let deliver = |done: Result<(u64, Outcome)>| -> Result<()> {
            batch.terminal.print(|| done.and_then(|(n, outcome)| Ok(printer.print(n, &outcome)?)))
        };
        pool.run(feed, |engine, item| batch.work(engine, item), deliver)?;
        batch
    };
    if let Some(log) = log.filter(|_| !terminal.stop.is_stopped()) {
        log.finish(end.recv()?)?;
    }
    Ok(terminal.status(printer.finish()?, args.out.is_some()))
}

/// This shard's records. At the end of the input, its last mark goes to `end`.
fn items(args: &BatchArgs, end: mpsc::Sender<Mark>) -> impl Iterator<Item = Item> + Send + use<> {
    let (shard, is_kept) = (args.shard.unwrap_or_default(), args.out.is_some());
    let (mut records, mut mark) = (args.inputs.records(), Mark::default());
    std::iter::from_fn(move || {
        for input in records.by_ref() {
            let content = input.as_ref().ok().filter(|_| is_kept);
            let content = content.map(|input| obf::display(&input.record).to_string());
            mark = mark.after(content.as_deref().unwrap_or("?"));
            if shard.holds(mark.count() - 1) {
                return Some((mark, input));
            }
        }
        let _ = end.send(mark);
        None
    })
}

impl Batch {
    fn work(&self, engine: &mut Engine, (mark, input): Item) -> Result<(u64, Outcome)> {
        if let Some(log) = &self.log
            && let Some(saved) = log.recall(mark)?
        {
            return Ok((mark.count(), saved));
        }
        let outcome = match input {
            Ok(input) => {
                let position = input.record.position();
                let answer = self.answerer.answer(engine, mark.count(), position, &self.terminal);
                Outcome::new(&input, answer, &self.answerer.question)
            }
            Err(error) => Outcome::bad_record(&error),
        };
        if let Some(log) = self.log.as_ref().filter(|_| !self.terminal.stop.is_stopped()) {
            log.save(mark, &outcome)?;
        }
        Ok((mark.count(), outcome))
    }
}
