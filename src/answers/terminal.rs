//! The person who waits for a long search: a line of progress, and Ctrl-C.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use outflank_engine::{Report, Stop};
use outflank_jobs::Variation;

use super::table;
use crate::interrupt::{INTERRUPTED, on_interrupt};
use crate::output::warn;

/// Searches quicker than this would only make the line flicker.
const WORTH_SHOWING: Duration = Duration::from_millis(20);

/// A forecast from a search of fewer nodes than this can be wrong tenfold.
const FORECAST_FROM: u64 = 5_000_000;

pub struct Terminal {
    /// Signalled by Ctrl-C, or by a scheduler's request to end.
    pub stop: Stop,
    /// Set only by an interrupt, whereas a failure signals `stop` too.
    interrupt: Stop,
    /// Whether progress is shown, on a terminal or in the log.
    is_watched: bool,
    line: Mutex<Option<ProgressBar>>,
}

impl Terminal {
    /// Takes over Ctrl-C. A second one ends the process at once.
    pub fn new() -> anyhow::Result<Self> {
        let (stop, interrupt) = (Stop::default(), Stop::default());
        let signals = [interrupt.clone(), stop.clone()];
        on_interrupt(move || signals.iter().for_each(Stop::stop))?;
        let is_watched = io::stderr().is_terminal() || log::log_enabled!(log::Level::Debug);
        Ok(Self { stop, interrupt, is_watched, line: Mutex::default() })
    }

    /// How often a search should report, if anybody can see it.
    pub fn report_every(&self) -> Option<Duration> {
        self.is_watched.then_some(Duration::from_millis(500))
    }

    /// Shows the best move so far of the position with this number.
    pub fn show_search(&self, number: u64, report: &Report) {
        if self.is_watched && report.elapsed() >= WORTH_SHOWING {
            let best = Variation::from(report.best());
            let mv = best.first_move().map(|mv| mv.to_string()).unwrap_or_default();
            let (score, depth) = (table::score(&best), table::depth(&best));
            let forecast = report.share_done().zip(report.remaining());
            // The line must fit into 80 columns.
            let cost = match forecast.filter(|_| report.nodes() >= FORECAST_FROM) {
                Some((share, left)) => share_and_time(share, left.time),
                None => format!("{} nodes", HumanCount(report.nodes())),
            };
            self.show(|| format!("#{number}: {cost}; {mv} {score} at depth {depth}"));
        }
    }

    /// Shows a message, which is made only if someone can see it.
    pub fn show(&self, message: impl FnOnce() -> String) {
        if !self.is_watched {
            return;
        }
        let mut line = self.line.lock().unwrap_or_else(PoisonError::into_inner);
        let line = line.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}");
            let line = ProgressBar::new_spinner().with_style(style.expect("the template is sound"));
            line.enable_steady_tick(Duration::from_millis(200));
            line
        });
        let message = message();
        line.suspend(|| log::debug!("{message}"));
        line.set_message(message);
    }

    /// Takes the line of progress away, and keeps it away while `print` runs.
    pub fn print<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut line = self.line.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = line.take() {
            line.finish_and_clear();
        }
        print()
    }

    /// Shows how far the planning of a split's round has come.
    pub fn show_planning(&self, positions: usize) {
        self.show(|| format!("Planning: the tree has reached size {positions}"));
    }

    /// Whether the person or a scheduler has asked the work to end.
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.is_stopped()
    }

    /// The exit status, given how the printing of the last results went.
    pub fn status(&self, printed: io::Result<()>, can_resume: bool) -> anyhow::Result<ExitCode> {
        if !self.is_interrupted() {
            return Ok(printed.map(|()| ExitCode::SUCCESS)?);
        }
        let hint = if can_resume { "; the same command resumes the work" } else { "" };
        self.print(|| warn(&format!("interrupted{hint}")));
        Ok(ExitCode::from(INTERRUPTED))
    }
}

/// How far a solve has come.
pub fn share_and_time(share_done: f64, left: Duration) -> String {
    let left = HumanDuration(left.max(Duration::from_secs(1)));
    format!("{:.0}% done, about {left} left", (100.0 * share_done).floor())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_solve_has_some_time_left() {
        let message = share_and_time(0.999, Duration::from_millis(30));
        assert_eq!(message, "99% done, about 1 second left");
    }
}
