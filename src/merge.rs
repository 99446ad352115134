//! `outflank merge`: joins what shards have left in a folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use outflank_jobs::split::{self, Split};
use outflank_jobs::{Merged, is_batch_folder};
use outflank_train::{JobProgress, progress_in};

use crate::answers::{printer::Format, printer::Printer, round};
use crate::engine_args::EngineArgs;
use crate::standings;

/// Missing shards beyond this many are only counted.
const MAX_NAMED: usize = 100;

#[derive(clap::Args)]
#[command(after_help = "The engine runs only to plan the next round of a split.")]
pub struct Args {
    /// The folder of a batch, a match, a split or self-play
    dir: PathBuf,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(Args { dir, format, engine }: Args) -> Result<ExitCode> {
    let (name, json) = (dir.display(), format.json);
    match (split::is_in(&dir), is_batch_folder(&dir), outflank_arena::is_match_folder(&dir)) {
        (true, false, false) => round::advance(Split::open(&dir)?, &dir, &engine, json),
        (false, true, false) => merge_batch(&dir, format),
        (false, false, true) => merge_match(&dir, json),
        (false, false, false) => check_self_play(&dir, json),
        _ => bail!("{name}: it holds more than one of a batch, a match and a split"),
    }
}

/// Prints what the unsharded command would have. It fails if shards are missing, but still prints
/// what there is.
fn merge_batch(dir: &Path, format: Format) -> Result<ExitCode> {
    let mut merged = Merged::open(dir)?;
    let mut printer = Printer::new(merged.question(), format, merged.length() == Some(1));
    // Reading goes on if stdout fails, so that the exit status still covers every result.
    let mut printed = Ok(());
    merged.read(|outcome| {
        if let Err(error) = printer.print(&outcome) {
            printed = Err(error);
        }
    })?;
    let printed = printed.and_then(|()| printer.finish());

    let unfinished = merged.unfinished();
    let names = list(unfinished.iter(), unfinished.len() as u64);
    ensure!(unfinished.is_empty(), "missing or unfinished shards: {names}");
    Ok(printed.map(|()| ExitCode::SUCCESS)?)
}

/// Joins the shards of a match. It fails if some are missing, but still prints what there is.
fn merge_match(dir: &Path, json: bool) -> Result<ExitCode> {
    let merged = outflank_arena::merge(dir)?;
    standings::print(&merged.report, json)?;
    let name = |shard| format!("{shard}/{}", merged.shards);
    let missing: Vec<_> = merged.missing.iter().map(name).collect();
    ensure!(missing.is_empty(), "missing or unfinished shards: {}", missing.join(", "));
    Ok(ExitCode::SUCCESS)
}

/// Files of games need no joining, since a fit reads their folder. It fails if some are missing.
fn check_self_play(dir: &Path, json: bool) -> Result<ExitCode> {
    let jobs = progress_in(dir)?;
    ensure!(!jobs.is_empty(), "{}: it holds no batch, match, split or self-play", dir.display());
    let printed = jobs.iter().try_for_each(|JobProgress { job, batches, finished }| {
        let finished = finished.len();
        let line = match json {
            true => serde_json::json!({"job": job, "batches": batches, "finished": finished})
                .to_string(),
            false => format!("{job}: {finished} of {batches} batches"),
        };
        writeln!(io::stdout(), "{line}")
    });
    for JobProgress { job, batches, finished } in jobs {
        let count = batches - finished.len() as u64;
        let missing = list((0..batches).filter(|batch| !finished.contains(batch)), count);
        ensure!(count == 0, "{job}: missing batches: {missing}; batch B is made by shard B mod N");
    }
    Ok(printed.map(|()| ExitCode::SUCCESS)?)
}

/// Names the first few of `count` items.
fn list(items: impl Iterator<Item = impl ToString>, count: u64) -> String {
    let mut names: Vec<_> = items.take(MAX_NAMED).map(|item| item.to_string()).collect();
    if count > MAX_NAMED as u64 {
        names.push(format!("and {} more", count - MAX_NAMED as u64));
    }
    names.join(", ")
}
