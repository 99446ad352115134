//! `outflank search`: the best move within limits, or the moves that people would play.

use std::{process::ExitCode, time::Duration};

use outflank_player::{Skill, people::FITTED_DEPTH};

use crate::answers::batch::{self, BatchArgs};
use crate::people_args::PeopleArgs;

/// What a position is given when no limit is.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// Show the terms of the classic evaluation of each position
    #[arg(long)]
    explain: bool,
    /// Give every move the share of people who would play it: of those with --skill, or else of
    /// tournament players
    #[arg(long)]
    people: bool,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    model: PeopleArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut settings = args.batch.engine.settings();
    args.model.apply(&mut settings, &args.batch.engine)?;
    let mut question = args.batch.question()?;
    (question.skill, question.model) = (settings.skill.map(Skill::number), settings.people);
    (question.explain, question.people) = (args.explain, args.people);
    question.all_moves |= args.people;
    match question.has_limit() {
        true => {}
        // The shares are what is wanted, so the scores beside them should cost no more.
        false if args.people && question.skill.is_none() => question.level = Some(FITTED_DEPTH),
        false => question.movetime = Some(DEFAULT_TIME),
    }
    batch::run(&args.batch, question)
}
