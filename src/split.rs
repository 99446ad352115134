//! `outflank split`: cuts one deep solve into jobs.

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use anyhow::Result;
use outflank_jobs::WLD_WINDOW;
use outflank_jobs::split::{JOBS_FILE, Problem, Split};
use outflank_store::{check_output, check_stdout};

use crate::answers::round::advance;
use crate::engine_args::EngineArgs;
use crate::input::one_position;

#[derive(clap::Args)]
#[command(after_help = "Limits such as --depth cap each search for a guess, never the proof.")]
pub struct Args {
    /// A board, a move list or a file with one position
    position: OsString,
    /// The empty squares in each job; 4 to 8 fewer than the position has is usual
    #[arg(long, value_name = "N")]
    empties: u32,
    /// The folder for the jobs and their results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Prove only win, draw or loss
    #[arg(long)]
    wld: bool,
    /// Print the state as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut problem = Problem::new(one_position(&args.position)?, args.empties)?;
    if args.wld {
        problem.window = WLD_WINDOW;
    }
    check_stdout([&args.position])?;
    if args.out.is_dir() {
        check_output(&args.out.join(JOBS_FILE), [&args.position], |_| true)?;
    }
    advance(Split::create(&args.out, problem)?, &args.out, &args.engine, args.json)
}
