//! What a search is asked for. It is a handle, so that releases can add limits.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ops::RangeInclusive;
use std::ptr;
use std::time::Duration;

use outflank_engine::{Limits, Stop};
use outflank_player::{Clock, Skill};

use crate::boundary::{Result, Status, give, guard, required};
use crate::report::Report;

/// Is called after each iteration but the last, on the thread that called the search. The report
/// is valid only during the call, and must not be freed. The function must not throw or `longjmp`.
pub type Progress = Option<extern "C" fn(report: &Report, context: *mut c_void)>;

/// The limits of a search, its progress callback, and the means to stop it. The first limit
/// reached ends the search. A request can serve many searches, but must not be changed during one.
pub struct Request {
    pub(crate) limits: Limits,
    pub(crate) skill: Option<Skill>,
    pub(crate) clock: Option<Clock>,
    pub(crate) stop: Stop,
    pub(crate) progress: Progress,
    pub(crate) context: *mut c_void,
}

/// Makes a request for the best move, with no limits.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_new(out: Option<&mut MaybeUninit<Box<Request>>>) -> Status {
    let (limits, skill, clock, stop, progress) = Default::default();
    give(out, || {
        Ok(Box::new(Request { limits, skill, clock, stop, progress, context: ptr::null_mut() }))
    })
}

fn within(name: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32> {
    let refusal = || format!("{name} must be {} to {}, not {value}", range.start(), range.end());
    range.contains(&value).then_some(value).ok_or_else(|| Status::BadArgument.because(refusal()))
}

fn duration(seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|error| Status::BadArgument.because(error))
}

fn change(request: Option<&mut Request>, edit: impl FnOnce(&mut Request) -> Result<()>) -> Status {
    guard(|| edit(required(request, "request")?))
}

/// Looks about this many moves ahead, from 0 to 64, and to the end of the game once that is near.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_level(request: Option<&mut Request>, level: u32) -> Status {
    change(request, |it| within("level", level, 0..=64).map(|level| it.limits.level = Some(level)))
}

/// Looks this many moves ahead, from 1 to 64, and no further.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_depth(request: Option<&mut Request>, depth: u32) -> Status {
    change(request, |it| within("depth", depth, 1..=64).map(|depth| it.limits.depth = Some(depth)))
}

/// Stops after about this many positions.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_nodes(request: Option<&mut Request>, nodes: u64) -> Status {
    change(request, |request| {
        request.limits.nodes = Some(nodes);
        Ok(())
    })
}

/// Stops after this many seconds.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_seconds(
    request: Option<&mut Request>,
    seconds: f64,
) -> Status {
    change(request, |request| {
        request.limits.time = Some(duration(seconds)?);
        Ok(())
    })
}

/// Makes `outflank_engine_choose` play as a person does, from skill 1 (a beginner) to 10. With 0,
/// the default, it plays as well as it can.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_skill(request: Option<&mut Request>, skill: u32) -> Status {
    change(request, |it| within("skill", skill, 0..=10).map(|n| it.skill = Skill::new(n as u8)))
}

/// Gives `outflank_engine_choose` the mover's clock: the seconds left for the rest of the game, and
/// those that each move earns. The caller keeps the clock, and sets it before each move.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_clock(
    request: Option<&mut Request>,
    seconds_left: f64,
    increment: f64,
) -> Status {
    change(request, |request| {
        request.clock = Some(Clock::with_increment(duration(seconds_left)?, duration(increment)?));
        Ok(())
    })
}

/// Values this many of the best moves, from 1 (the default) to 64 for all.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_lines(request: Option<&mut Request>, lines: u32) -> Status {
    change(request, |it| within("lines", lines, 1..=64).map(|n| it.limits.lines = n as usize))
}

/// Sets the progress callback. `context` is handed to it unread, and may
/// be null.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_progress(
    request: Option<&mut Request>,
    progress: Progress,
    context: *mut c_void,
) -> Status {
    change(request, |request| {
        (request.progress, request.context) = (Some(required(progress, "progress")?), context);
        Ok(())
    })
}

/// Has the progress callback also called this often within an iteration, with the lines of the last
/// finished one. Half a second suits a display of `outflank_report_forecast`.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_set_progress_interval(
    request: Option<&mut Request>,
    seconds: f64,
) -> Status {
    change(request, |it| duration(seconds).map(|time| it.limits.report_every = Some(time)))
}

/// Makes every search with this request return its best result so far. Call it from any thread.
/// The request stays stopped, so a search that has not yet begun cannot miss the signal.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_stop(request: Option<&Request>) -> Status {
    guard(|| required(request, "request").map(|request| request.stop.stop()))
}

/// Frees a request.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_request_free(request: Option<Box<Request>>) {
    drop(request);
}

impl Request {
    pub(crate) fn report_progress(&self, report: &outflank_engine::Report) {
        if let Some(progress) = self.progress {
            progress(&report.into(), self.context);
        }
    }
}
