//! `outflank solve`: the exact score and the best line.

mod checkpoint;
mod estimate;

use std::{path::PathBuf, process::ExitCode};

use crate::answers::batch::{self, BatchArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Prove only win, draw or loss, which is quicker
    #[arg(long)]
    wld: bool,
    /// Keep the progress of one long solve in this folder, and resume from it
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["out", "shard", "level", "depth", "nodes", "movetime"])]
    #[arg(conflicts_with_all = ["selectivity", "skill"])]
    checkpoint: Option<PathBuf>,
    /// Do not solve, but say how many nodes and how long that would take
    #[arg(long)]
    #[arg(conflicts_with_all = ["checkpoint", "out", "shard", "level", "depth", "nodes"])]
    #[arg(conflicts_with_all = ["movetime", "selectivity", "skill"])]
    estimate: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut question = args.batch.question()?;
    question.wld = args.wld;
    match &args.checkpoint {
        Some(dir) => checkpoint::run(&args.batch, &question, dir),
        None if args.estimate => estimate::run(&args.batch, &question),
        None => batch::run(&args.batch, question),
    }
}
