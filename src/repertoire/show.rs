//! `outflank repertoire show`.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use outflank_board::{Color, Move};
use outflank_engine::Stop;
use outflank_records::transcript;
use outflank_study::{Progress, Repertoire, Survey};
use serde::Serialize;

use super::file::FileArgs;
use super::options::{LossArgs, NEVER_STOPPED, OpponentArgs, player};
use crate::schedule::{ScheduleArgs, now};
use crate::text::{joined, printable};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Print one JSON object, without the lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    losses: LossArgs,
    #[command(flatten)]
    schedule: ScheduleArgs,
}

#[derive(Serialize)]
struct Summary {
    color: Color,
    #[serde(flatten)]
    survey: Survey,
    #[serde(flatten)]
    progress: Progress,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let repertoire = args.file.read()?;
    let color = repertoire.color();
    let progress = args.schedule.open()?.schedule.progress(repertoire.positions(), now());
    let (limits, mut forecaster) = (args.losses.options(), args.opponents.forecaster(color)?);
    let survey = repertoire.survey(&limits, &mut forecaster, &mut player()?, &Stop::default());
    let survey = survey.expect(NEVER_STOPPED);
    let text = if args.json {
        serde_json::to_string(&Summary { color, survey, progress })? + "\n"
    } else {
        let holes = survey.holes.iter().map(|hole| (&hole.line[..], hole));
        let unsound = survey.unsound.iter().map(|unsound| (&unsound.line[..], unsound));
        [
            lines(&repertoire),
            format!("\n{color}: {}\n{progress}\n", printable(&survey.to_string())),
            findings("\nThe likeliest holes:", holes),
            findings("\nUnsound moves:", unsound),
        ]
        .concat()
    };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

/// Each line that the player would follow, with its name.
fn lines(repertoire: &Repertoire) -> String {
    let lines = repertoire.lines();
    let width = lines.iter().map(|line| 2 * line.history().len()).max().unwrap_or(0);
    joined(lines.iter().map(|line| {
        let name = printable(repertoire.name(line).unwrap_or_default());
        format!("{:width$}  {name}", transcript::display(line).to_string())
    }))
}

/// A heading and a row for each line, or nothing if there is none.
pub fn findings<'a>(
    heading: &str,
    rows: impl Iterator<Item = (&'a [Move], impl Display)>,
) -> String {
    let squares = |line: &[Move]| line.iter().filter_map(|mv| mv.square()).collect::<Vec<_>>();
    let text = |line| squares(line).iter().map(ToString::to_string).collect::<String>();
    let rows = Vec::from_iter(rows.map(|(line, finding)| (text(line), finding)));
    let Some(width) = rows.iter().map(|(line, _)| line.len()).max() else { return String::new() };
    let rows = rows.iter().map(|(line, finding)| format!("{line:width$}  {finding}"));
    joined([heading.to_owned()].into_iter().chain(rows))
}
