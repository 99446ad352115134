//! `outflank merge`: joins what shards have left in a folder.

use std::path::{Path, PathBuf};
use std::{fs, process::ExitCode};

use anyhow::{Context, Result, bail};
use outflank_jobs::batch::{self, Merged};
use outflank_jobs::split::{self, Split};

use crate::engine_args::EngineArgs;
use crate::r#match;
use crate::solve::terminal::warn;
use crate::solve::{outcome::Outcome, printer::Printer, question::Question};

/// Missing shards beyond this many are only counted.
const MAX_NAMED: usize = 100;

#[derive(clap::Args)]
#[command(after_help = "The engine runs only to plan the next round of a split.")]
pub struct Args {
    /// The folder of a batch, a match or a split
    dir: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(Args { dir, json, engine }: Args) -> Result<ExitCode> {
    let name = dir.display();
    let mut files = fs::read_dir(&dir).with_context(|| name.to_string())?.flatten();
    match (split::is_in(&dir), batch::is_in(&dir), r#match::is_match_folder(&dir)) {
        (true, false, false) => crate::split::advance(Split::open(&dir)?, &dir, &engine, json),
        (false, true, false) => merge_batch(&dir, json),
        (false, false, true) => r#match::merge(&dir, json),
        (false, false, false) => {
            if !files.any(|file| file.path().extension().is_some_and(|it| it == "games")) {
                bail!("{name}: it holds no batch, match or split");
            }
            warn(&format!("{name}: self-play needs no merging; each .games file stands alone"));
            Ok(ExitCode::SUCCESS)
        }
        _ => bail!("{name}: it holds more than one of a batch, a match and a split"),
    }
}

/// Prints what the unsharded command would have. It fails if shards are missing, but still prints
/// what there is.
fn merge_batch(dir: &Path, json: bool) -> Result<ExitCode> {
    let mut merged = Merged::<Question, Outcome>::open(dir)?;
    let mut printer = Printer::new(merged.settings(), json, merged.length() == Some(1));
    merged.read(|number, outcome| anyhow::Ok(printer.print(number, &outcome)?))?;
    let status = printer.finish()?;

    let unfinished = merged.unfinished();
    let mut names: Vec<_> = unfinished.iter().take(MAX_NAMED).map(ToString::to_string).collect();
    if unfinished.len() > MAX_NAMED {
        names.push(format!("and {} more", unfinished.len() - MAX_NAMED));
    }
    anyhow::ensure!(names.is_empty(), "missing or unfinished shards: {}", names.join(", "));
    Ok(status)
}
