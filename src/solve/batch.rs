//! Answers one question about every position of the input.

use std::{mem, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::Result;
use outflank_engine::Engine;
use outflank_jobs::{Feed, Pool, Shard};

use super::keeper::{Item, Keeper, items};
use super::terminal::Terminal;
use super::{answerer::Answerer, outcome::Outcome, printer::Printer, question::Question};
use crate::engine_args::{EngineArgs, all_cores};
use crate::{input::Inputs, output::warn};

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

    fn pool(&self, question: &Question) -> Result<Pool> {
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

struct Batch {
    answerer: Answerer,
    terminal: Terminal,
    keeper: Keeper,
}

pub fn run(args: &BatchArgs, question: Question) -> Result<ExitCode> {
    let (mut pool, terminal) = (args.pool(&question)?, Terminal::new()?);
    let (items, ending) = items(args);
    let mut feed = Feed::new(items, &terminal.stop);

    let threads = args.engine.threads.map_or_else(all_cores, usize::from);
    let at_hand = feed.look_ahead(threads.max(2), mem::take(&mut pool.patience));
    let (count, first_job) = (at_hand.len(), at_hand.iter().find_map(|item| item.job));
    if pool.engines() < threads && count > pool.in_turn_up_to {
        warn(&format!("--hash has room for only {} of {threads} threads", pool.engines()));
    }
    let is_single = count == 1 && feed.has_ended() && args.shard.is_none();
    let mut printer = Printer::new(&question, args.json, is_single);

    let answerer = Answerer::new(question)?;
    let keeper = Keeper::open(args, &answerer.question, first_job, ending)?;
    let batch = Batch { answerer, terminal, keeper };
    let deliver = |done: Result<(u64, Outcome)>| {
        let (number, outcome) = done?;
        anyhow::Ok(batch.terminal.print(|| printer.print(number, &outcome))?)
    };
    pool.run(feed, |engine, item| batch.work(engine, &item), deliver)?;

    if !batch.terminal.stop.is_stopped() {
        batch.keeper.finish()?;
    }
    Ok(batch.terminal.status(printer.finish()?, args.out.is_some()))
}

impl Batch {
    /// The item's number in the input, and what became of it.
    fn work(&self, engine: &mut Engine, item: &Item) -> Result<(u64, Outcome)> {
        let number = item.mark.count();
        if let Some(saved) = self.keeper.recall(item)? {
            return Ok((number, saved));
        }
        let (answerer, terminal) = (&self.answerer, &self.terminal);
        let outcome = match (&item.input, &item.job) {
            (Err(error), _) => Outcome::bad_record(error),
            (_, Some(job)) => answerer.answer_job(engine, number, job, terminal).into(),
            (Ok(input), None) => {
                let answer = answerer.answer(engine, number, input.record.position(), terminal);
                Outcome::new(input, answer, &answerer.question)
            }
        };
        if !terminal.stop.is_stopped() {
            self.keeper.save(item, &outcome)?;
        }
        Ok((number, outcome))
    }
}
