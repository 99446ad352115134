//! `solve --estimate`: what each solve would cost.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use indicatif::{HumanCount, HumanDuration};
use outflank_board::Position;
use outflank_engine::{Engine, Estimate};
use outflank_jobs::{Outcome, Question};
use serde::Serialize;

use crate::answers::{batch::BatchArgs, printer::Printer, terminal::Terminal};
use crate::engine_args::all_cores;

const HEADING: &str = "     #  Empties                Nodes  Time           Likely range";
/// Estimates were held against real solves up to this many empties, so only those have a range.
const MEASURED_EMPTIES: u32 = 30;

pub fn run(args: &BatchArgs, question: &Question) -> Result<ExitCode> {
    args.check_outputs(None)?;
    let (mut engine, terminal) =
        (Engine::new(args.engine.options(all_cores())?)?, Terminal::new()?);
    let mut errors = Printer::new(question, args.format, false);
    let (mut total, mut count) = (Estimate::default(), 0);
    for input in args.inputs() {
        let position = match &input.record {
            Ok((record, _)) => record.position(),
            Err(why) => {
                errors.print(&Outcome::bad_record(input.index, why))?;
                continue;
            }
        };
        let mut limits = question.limits();
        limits.window = input.job().map_or(limits.window, |job| job.window());
        let estimate = engine.estimate(position, &limits, &terminal.stop);
        if terminal.is_interrupted() {
            break;
        }
        let row = match (args.format.json, count) {
            (true, _) => json_row(input.index, position, estimate)?,
            (false, 0) => format!("{HEADING}\n{}", text_row(input.index, position, estimate)),
            (false, _) => text_row(input.index, position, estimate),
        };
        writeln!(io::stdout(), "{row}")?;
        (total, count) = (total + estimate, count + 1);
    }
    if count > 1 && !args.format.json {
        let (nodes, time) = (HumanCount(total.nodes), HumanDuration(total.time));
        writeln!(io::stdout(), "\n{count} positions: about {nodes} nodes, in {time}")?;
    }
    terminal.status(Ok(()), false)
}

fn text_row(index: u64, position: Position, estimate: Estimate) -> String {
    let time = |estimate: Estimate| match estimate.time.as_secs_f64() {
        seconds @ ..10.0 => format!("{seconds:.2} seconds"),
        _ => HumanDuration(estimate.time).to_string(),
    };
    let (empties, nodes) = (position.empties(), HumanCount(estimate.nodes).to_string());
    let [low, high] = estimate.range().map(time);
    let range = match empties {
        ..=MEASURED_EMPTIES => format!("{low} to {high}"),
        _ => format!("unknown beyond {MEASURED_EMPTIES} empties"),
    };
    format!("{index:>6}  {empties:>7}  {nodes:>19}  {:<13}  {range}", time(estimate))
}

#[derive(Serialize)]
struct Row {
    board: String,
    side: char,
    empties: u32,
    estimated_nodes: u64,
    estimated_seconds: f64,
    nodes_range: [u64; 2],
    seconds_range: [f64; 2],
    index: u64,
}

fn json_row(index: u64, position: Position, estimate: Estimate) -> serde_json::Result<String> {
    let seconds = |estimate: Estimate| (estimate.time.as_secs_f64() * 1e6).round() / 1e6;
    serde_json::to_string(&Row {
        board: position.squares_text(),
        side: position.side().symbol(),
        empties: position.empties(),
        estimated_nodes: estimate.nodes,
        estimated_seconds: seconds(estimate),
        nodes_range: estimate.range().map(|it| it.nodes),
        seconds_range: estimate.range().map(seconds),
        index,
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn no_range_is_claimed_where_none_was_measured() {
        let estimate = Estimate { nodes: 1000, time: Duration::from_secs(2) };
        assert!(text_row(1, Position::START, estimate).ends_with("unknown beyond 30 empties"));
    }
}
