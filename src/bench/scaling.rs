//! `outflank bench --scaling`: how much faster more threads solve a single position.

use std::io::{self, Write};
use std::{ffi::OsString, iter};

use anyhow::Result;
use indicatif::HumanCount;
use outflank_board::Position;
use outflank_engine::{Engine, Options};

use crate::input::Inputs;

/// Positions with 25 empties from close games of self-play. One core solves them in a few seconds.
const POSITIONS: [&str; 4] = [
    "-XXXXX----XXXX--O-XXXXX-OXOXXXX-OOXXXOXOOOOXOO-O---O---O-------- O",
    "---X------XX-----X-XOXX--XXXOXXO-OXXXXOO-OOXXOOO--OOXX-O--OOOOO- O",
    "----X-----OOXX--XXXXXOO-XXXXOOO-XXOOXOO-XXXOOOOO--XXOO-----X---- O",
    "----X-----XXXO--X-XOXOO-XXOOXOOOOOOOXXOO-OXXXOO---XXXX-----XX--- O",
];

#[derive(clap::Args)]
pub struct Scaling {
    /// Solve positions with 1, 2, 4 and more threads, up to --threads or all cores, and compare
    #[arg(long, value_name = "INPUT", num_args = 0..)]
    scaling: Option<Vec<OsString>>,
    /// Run those threads in virtual time, in which a node is one tick, as if each had a core
    #[arg(long, requires = "scaling")]
    simulate: bool,
}

impl Scaling {
    /// The positions to solve, if `--scaling` was given.
    pub fn positions(&self) -> Option<Result<Vec<Position>>> {
        let arguments = self.scaling.clone()?;
        Some(if arguments.is_empty() {
            POSITIONS.into_iter().map(|board| Ok(board.parse()?)).collect()
        } else {
            let inputs = Inputs { arguments, selection: Default::default() };
            inputs.records().map(|input| Ok(input?.record.position())).collect()
        })
    }

    pub fn run(&self, positions: &[Position], options: &Options) -> Result<()> {
        let mut out = io::stdout().lock();
        let unit = if self.simulate { "Ticks (M)" } else { "Seconds" };
        writeln!(out, "Threads {:>15} {unit:>10} Times as fast", "Nodes")?;
        let doublings = iter::successors(Some(1), |threads| Some(2 * threads));
        let mut alone = None;
        for threads in doublings.take_while(|&it| it < options.threads).chain([options.threads]) {
            let mut options = options.clone();
            options.threads = threads;
            let (nodes, time) = self.solve_all(Engine::new(options)?, positions);
            let (nodes, gain) = (HumanCount(nodes).to_string(), *alone.get_or_insert(time) / time);
            writeln!(out, "{threads:7} {nodes:>15} {time:10.3} {gain:13.2}")?;
        }
        Ok(())
    }

    /// The nodes, and the time in seconds or in millions of ticks.
    fn solve_all(&self, mut engine: Engine, positions: &[Position]) -> (u64, f64) {
        engine.warm_up();
        positions.iter().fold((0, 0.0), |(nodes, time), &position| {
            engine.clear();
            if self.simulate {
                let (report, ticks) = engine.simulate(position);
                return (nodes + report.nodes(), time + ticks as f64 / 1e6);
            }
            let report = engine.solve(position);
            (nodes + report.nodes(), time + report.elapsed().as_secs_f64())
        })
    }
}
