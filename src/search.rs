//! `outflank search`: the best move within limits.

use std::{process::ExitCode, time::Duration};

use crate::solve::batch::{self, BatchArgs};

/// What a position is given when no limit is.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Show the terms of the classic evaluation of each position
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut question = args.batch.question()?;
    question.explain = args.explain;
    if !question.has_limit() {
        question.movetime = Some(DEFAULT_TIME);
    }
    batch::run(&args.batch, question)
}
