//! `outflank perft`: counts lines of play, to check and time move generation.

use std::io::{self, Write};
use std::{ffi::OsString, process::ExitCode, time::Instant};

use clap::value_parser;
use outflank_board::{Cpu, Position, perft};
use rayon::prelude::*;

use crate::{engine_args::all_cores, input::one_position};

/// Below this depth a count is too quick to be worth sharing out.
const SHARE_FROM_DEPTH: u32 = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The length of the lines. A pass is a move, and a game that ends sooner counts once
    #[arg(value_parser = value_parser!(u32).range(..=128))]
    depth: u32,
    /// A board, a move list or a file with one position [default: the start]
    position: Option<OsString>,
    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Instruction set: auto, scalar, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto")]
    cpu: Cpu,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let position = args.position.map_or(Ok(Position::START), one_position)?;
    let threads = args.threads.map_or_else(all_cores, usize::from);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let started = Instant::now();
    let lines = threads.install(|| count(position, args.depth, args.cpu));
    let seconds = started.elapsed().as_secs_f64();
    writeln!(io::stdout(), "Lines of {} moves, in {seconds:.3} s: {lines}", args.depth)?;
    Ok(ExitCode::SUCCESS)
}

fn count(position: Position, depth: u32, cpu: Cpu) -> u64 {
    if depth < SHARE_FROM_DEPTH || position.is_over() {
        return perft(position, depth, cpu);
    }
    let successors: Vec<_> = position.successors().collect();
    successors.into_par_iter().map(|(_, next)| count(next, depth - 1, cpu)).sum()
}
