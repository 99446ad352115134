//! `outflank match`: engines against each other.

mod args;

use std::{
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering},
};

use indicatif::{ProgressBar, ProgressStyle};
use outflank_arena::Match;

use crate::interrupt::{INTERRUPTED, on_interrupt};
use crate::output::warn;
use crate::standings;

/// Boxed, because it is far larger than the arguments of the other subcommands.
pub type Args = Box<args::Args>;

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    static STOP: AtomicBool = AtomicBool::new(false);

    let contest = args.to_match()?;
    let (openings, pairs) = (contest.openings.games().len(), contest.games.div_ceil(2));
    if openings < pairs && contest.games < Match::MOST_GAMES {
        let plural = if openings == 1 { "" } else { "s" };
        warn(&format!(
            "{pairs} pairs of games share {openings} opening{plural}, so games may repeat"
        ));
    }
    on_interrupt(|| STOP.store(true, Ordering::Relaxed))?;

    let line = ProgressBar::no_length().with_style(ProgressStyle::with_template("{wide_msg}")?);
    line.set_message("Starting the engines");
    let report = contest.run(&STOP, |report| {
        if let Some(forfeit) = &report.latest_forfeit {
            line.suspend(|| warn(&forfeit.to_string()));
        }
        line.set_message(standings::progress(report));
    });
    line.finish_and_clear();
    standings::print(&report?, args.json)?;

    if !STOP.load(Ordering::Relaxed) {
        return Ok(ExitCode::SUCCESS);
    }
    let hint = if contest.folder.is_some() { "; the same command resumes the match" } else { "" };
    warn(&format!("interrupted{hint}"));
    Ok(ExitCode::from(INTERRUPTED))
}
