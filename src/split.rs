//! `outflank split`: cuts one deep solve into jobs. `merge` plans the later rounds with this too.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{ffi::OsString, process::ExitCode};

use anyhow::Result;
use indicatif::HumanCount;
use outflank_board::FinalScore;
use outflank_engine::Engine;
use outflank_jobs::WLD_WINDOW;
use outflank_jobs::split::{JOBS_FILE, Problem, Split, Status};
use outflank_store::{check_output, check_stdout};
use serde::Serialize;

use crate::engine_args::{EngineArgs, all_cores};
use crate::input::one_position;
use crate::solve::terminal::Terminal;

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

/// Takes in the results so far, plans a round if one is due, and prints how things stand.
pub fn advance(mut split: Split, dir: &Path, args: &EngineArgs, json: bool) -> Result<ExitCode> {
    let (mut engine, terminal) = (Engine::new(args.options(all_cores())?)?, Terminal::new()?);
    let status = split.advance(&mut engine, &args.limits(), &terminal.stop, |size| {
        terminal.show_planning(size)
    })?;
    let best = split.best_move().map(|mv| mv.to_string());
    let printed = terminal.print(|| match json {
        true => write_json(&mut io::stdout(), &status, best),
        false => write_text(&mut io::stdout(), &status, best, dir),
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
}

fn write_json(out: &mut impl Write, status: &Status, best: Option<String>) -> io::Result<()> {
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
    };
    writeln!(out, "{}", serde_json::to_string(&object)?)
}

fn write_text(
    out: &mut impl Write,
    status: &Status,
    best: Option<String>,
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
        writeln!(
            out,
            "Round {round}: {jobs_left} of {jobs} jobs are left. Run, for each I below N,"
        )?;
        writeln!(out, "  outflank solve {} --shard I/N --out {dir}", list.display())?;
        writeln!(out, "and then\n  outflank merge {dir}")?;
    }
    Ok(())
}
