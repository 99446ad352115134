//! `outflank repertoire edit`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::file::{self, FileArgs};
use crate::input::start;
use crate::schedule::ScheduleArgs;
use crate::text::count;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// The line, as moves or an opening's name. Where your move in it differs from the tree's, it
    /// takes that one's place
    #[arg(value_name = "LINE", required = true)]
    line: Vec<OsString>,
    /// Give the line this name
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    schedule: ScheduleArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut repertoire, mut schedule) = (args.file.read_to_change()?, args.schedule.open()?);
    let line = start::record(&args.line)?.into_game();
    let had = repertoire.positions().count() as u32;
    let changed = repertoire.add(&line)?;
    if let Some(name) = &args.name {
        repertoire.set_name(&line, name)?;
    }
    file::write(repertoire.record(), &args.file.path)?;
    for position in changed {
        // The new move has yet to be learned, however well the old one was known.
        schedule.record(position, false)?;
        writeln!(io::stdout(), "Your new move is marked !. The old one stays as a variation.")?;
    }
    let has = repertoire.positions().count() as u32;
    writeln!(io::stdout(), "{}: {} to learn.", repertoire.color(), count(has, "position"))?;
    if has < had {
        let advice = "Build again to fill the gap, or enter the old move to have them back.";
        writeln!(io::stdout(), "It had {had}, with the lines after the old move. {advice}")?;
    }
    Ok(ExitCode::SUCCESS)
}
