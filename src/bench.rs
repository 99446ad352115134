//! `outflank bench`: a fixed workload. Its node count is a signature: any change to the search or
//! the weights changes it, and nothing else does.

mod scaling;

use std::io::{self, Write};
use std::{process::ExitCode, time::Duration};

use anyhow::Result;
use indicatif::HumanCount;
use outflank_engine::{Engine, Report, Stop};
use outflank_records::transcript;

use crate::engine_args::{EngineArgs, all_cores};

/// The engine plays a game against itself from each of these.
const OPENINGS: [&str; 4] = ["f5d6c3d3c4", "f5f6e6f4e3", "f5f4e3f6d3", "f5d6c5f4e3c6"];
/// High enough for every kind of search: midgame, selective and exact.
const LEVEL: u32 = 13;

#[derive(clap::Args)]
#[command(
    after_help = "It runs on one thread unless told otherwise; more make the signature vary."
)]
pub struct Args {
    #[command(flatten)]
    scaling: scaling::Scaling,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Default)]
struct Work {
    nodes: u64,
    time: Duration,
}

impl Work {
    fn add(&mut self, report: &Report) {
        self.nodes += report.nodes();
        self.time += report.elapsed();
    }

    fn row(&self, name: &str) -> String {
        let (nodes, seconds) = (HumanCount(self.nodes).to_string(), self.time.as_secs_f64());
        let speed = self.nodes as f64 / seconds.max(1e-9) / 1e6;
        format!("{name:8}{nodes:>14} nodes {seconds:8.3} s {speed:7.1} M nodes/s")
    }
}

pub fn run(Args { scaling, engine: args }: Args) -> Result<ExitCode> {
    if let Some(positions) = scaling.positions() {
        scaling.run(&positions?, &args.options(all_cores())?)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut engine = Engine::new(args.options(1)?)?;
    let mut limits = args.limits();
    limits.level = limits.level.or(Some(LEVEL));
    let (mut midgame, mut endgame) = (Work::default(), Work::default());
    for opening in OPENINGS {
        let mut position = transcript::parse(opening)?.position();
        engine.clear();
        while !position.is_over() {
            let report = engine.search(position, &limits, &Stop::default(), |_| {});
            let is_solve = report.best().depth() >= position.empties();
            if is_solve { &mut endgame } else { &mut midgame }.add(&report);
            position = position.play(report.best().first_move().expect("the game is not over"))?;
        }
    }
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "Instruction set: {}", args.cpu)?;
    writeln!(stdout, "{}\n{}", midgame.row("Midgame"), endgame.row("Endgame"))?;
    writeln!(stdout, "Signature: {}", midgame.nodes + endgame.nodes)?;
    Ok(ExitCode::SUCCESS)
}
