//! A round of a split solve, which `split` begins and `merge` continues.

use std::io::{self, Write};
use std::{path::Path, process::ExitCode};

use anyhow::Result;
use indicatif::{HumanCount, HumanDuration};
use outflank_board::FinalScore;
use outflank_engine::{Engine, Estimate};
use outflank_jobs::split::{JOBS_FILE, Split, Status};
use serde::Serialize;

use super::terminal::Terminal;
use crate::engine_args::{EngineArgs, all_cores};

/// Takes in the results so far, plans a round if one is due, and prints how things stand.
pub fn advance(mut split: Split, dir: &Path, args: &EngineArgs, json: bool) -> Result<ExitCode> {
    let (mut engine, terminal) = (Engine::new(args.options(all_cores())?)?, Terminal::new()?);
    let status = split.advance(&mut engine, &args.limits(), &terminal.stop, |size| {
        terminal.show_planning(size)
    })?;
    let best = split.best_move().map(|mv| mv.to_string());
    let cost = split.estimate_jobs_left(&mut engine, &terminal.stop);
    let printed = terminal.print(|| match json {
        true => write_json(&mut io::stdout(), &status, best, cost),
        false => write_text(&mut io::stdout(), &status, best, cost, dir),
    });
    terminal.status(printed, true)
}

#[derive(Serialize)]
struct Object {
    done: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    r#move: Option<String>,
    lower: i32,
    upper: i32,
    round: u32,
    jobs: usize,
    jobs_left: usize,
    jobs_solved: usize,
    nodes: u64,
    planning_nodes: u64,
    seconds: f64,
    estimated_nodes: u64,
    estimated_seconds: f64,
}

fn write_json(
    out: &mut impl Write,
    status: &Status,
    best: Option<String>,
    cost: Estimate,
) -> io::Result<()> {
    let object = Object {
        done: status.is_done,
        score: status.bounds.proven().map(FinalScore::discs),
        r#move: best,
        lower: status.bounds.lower.discs(),
        upper: status.bounds.upper.discs(),
        round: status.round,
        jobs: status.jobs,
        jobs_left: status.jobs_left,
        jobs_solved: status.jobs_solved,
        nodes: status.nodes,
        planning_nodes: status.planning_nodes,
        seconds: (status.seconds * 1e3).round() / 1e3,
        estimated_nodes: cost.nodes,
        estimated_seconds: (cost.time.as_secs_f64() * 1e3).round() / 1e3,
    };
    writeln!(out, "{}", serde_json::to_string(&object)?)
}

fn write_text(
    out: &mut impl Write,
    status: &Status,
    best: Option<String>,
    cost: Estimate,
    dir: &Path,
) -> io::Result<()> {
    let Status { bounds, round, jobs, jobs_left, jobs_solved, seconds, .. } = status;
    let by = best.map(|mv| format!(", by {mv}")).unwrap_or_default();
    let state = if status.is_done { "Done" } else { "Proven so far" };
    writeln!(out, "{state}: the score is {bounds}{by}")?;
    let (nodes, planning) = (HumanCount(status.nodes), HumanCount(status.planning_nodes));
    write!(out, "Spent: {jobs_solved} jobs in {seconds:.1} s, ")?;
    writeln!(out, "and {nodes} nodes, {planning} of them on planning")?;
    if *jobs_left > 0 {
        let (list, dir) = (dir.join(JOBS_FILE), dir.display());
        let (nodes, time) = (HumanCount(cost.nodes), HumanDuration(cost.time));
        writeln!(out, "Round {round}: {jobs_left} of {jobs} jobs are left.")?;
        writeln!(out, "They need about {nodes} nodes, or {time} on this machine.")?;
        writeln!(out, "Later rounds may need far more.")?;
        writeln!(out, "Run, for each I below N,")?;
        writeln!(out, "  outflank solve {} --shard I/N --out {dir}", list.display())?;
        writeln!(out, "and then\n  outflank merge {dir}")?;
    }
    Ok(())
}
