//! What a search found.

use std::mem::MaybeUninit;

use crate::boundary::{Status, give, item, required};
use crate::moves::{Move, NO_MOVE, encode};

/// What a search found.
pub struct Report {
    /// The best first. A finished game has one with no moves.
    lines: Vec<(outflank_engine::Line, Vec<Move>)>,
    nodes: u64,
    seconds: f64,
    forecast: Forecast,
}

impl From<&outflank_engine::Report> for Report {
    fn from(report: &outflank_engine::Report) -> Self {
        let lines = [report.best()].into_iter().chain(report.lines().iter().skip(1));
        let lines = lines.map(|it| (it.clone(), it.moves().iter().copied().map(encode).collect()));
        let seconds = report.elapsed().as_secs_f64();
        let forecast = Forecast {
            share_done: report.share_done().unwrap_or(-1.0),
            seconds_left: report.remaining().map_or(-1.0, |left| left.time.as_secs_f64()),
        };
        Self { lines: lines.collect(), nodes: report.nodes(), seconds, forecast }
    }
}

/// The size and the cost of a report.
#[repr(C)]
pub struct Summary {
    /// How many lines it has: at least one.
    lines: usize,
    /// The positions that the search made.
    nodes: u64,
    /// How long the search took.
    seconds: f64,
}

/// An estimate of how far an exact solve has come. Both figures are negative where there is none.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Forecast {
    /// The share of the work that is done, from 0 to 1.
    share_done: f64,
    /// The time that the rest will take.
    seconds_left: f64,
}

/// A line of play, its value for the side that begins it, and how sure that value is.
#[repr(C)]
pub struct Line {
    /// The expected moves, with passes. They are freed with the report.
    moves: *const Move,
    /// How many `moves` there are.
    length: usize,
    /// The final lead in discs, proven or estimated, with empty squares going to the winner.
    score: f64,
    /// The first of `moves`, or `OUTFLANK_NO_MOVE` if the game is over.
    first_move: Move,
    /// The score is proven to be at least this.
    lower: i32,
    /// The score is proven to be at most this.
    upper: i32,
    /// How many moves ahead the search looked.
    depth: u32,
    /// The search's selectivity in percent. At 100 it skipped no line.
    confidence: u32,
    /// Whether the score is proven.
    exact: bool,
}

/// Gives the size and the cost of a report.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_report_summary(
    report: Option<&Report>,
    out: Option<&mut MaybeUninit<Summary>>,
) -> Status {
    give(out, || {
        let report = required(report, "report")?;
        Ok(Summary { lines: report.lines.len(), nodes: report.nodes, seconds: report.seconds })
    })
}

/// Gives the forecast of a report that came within an iteration of an exact solve: see
/// `outflank_request_set_progress_interval`.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_report_forecast(
    report: Option<&Report>,
    out: Option<&mut MaybeUninit<Forecast>>,
) -> Status {
    give(out, || Ok(required(report, "report")?.forecast))
}

/// Gives one line of a report. Line 0 is the best.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_report_line(
    report: Option<&Report>,
    index: usize,
    out: Option<&mut MaybeUninit<Line>>,
) -> Status {
    give(out, || {
        let (line, moves) = item(&required(report, "report")?.lines, index)?;
        Ok(Line {
            moves: moves.as_ptr(),
            length: moves.len(),
            score: line.score().discs(),
            first_move: line.first_move().map_or(NO_MOVE, encode),
            lower: line.bounds().lower.discs(),
            upper: line.bounds().upper.discs(),
            depth: line.depth(),
            confidence: line.confidence(),
            exact: line.is_exact(),
        })
    })
}

/// Frees a report.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_report_free(report: Option<Box<Report>>) {
    drop(report);
}
