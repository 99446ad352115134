//! `outflank solve`: the exact score and the best line. `search` and `merge` share its modules.

mod answerer;
pub mod batch;
mod json;
pub mod outcome;
pub mod printer;
pub mod question;
mod table;
pub mod terminal;

use std::process::ExitCode;

use batch::BatchArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Prove only win, draw or loss, which is quicker
    #[arg(long)]
    wld: bool,
    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut question = args.batch.question();
    question.wld = args.wld;
    batch::run(&args.batch, question)
}
