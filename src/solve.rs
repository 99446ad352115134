//! `outflank solve`: the exact score and the best line. `search` and `merge` share its modules.

pub mod batch;
mod checkpoint;
mod json;
pub mod printer;
mod table;
pub mod terminal;

use std::{path::PathBuf, process::ExitCode};

use batch::BatchArgs;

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
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut question = args.batch.question()?;
    question.wld = args.wld;
    match &args.checkpoint {
        Some(dir) => checkpoint::run(&args.batch, &question, dir),
        None => batch::run(&args.batch, question),
    }
}
