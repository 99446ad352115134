//! Ctrl-C, a scheduler's request to end, and the hang-up of the terminal.

use std::process;

/// The exit status of interrupted work.
pub const INTERRUPTED: u8 = 130;

/// Calls `stop` at the first interrupt, and ends the process at the second. Under `nohup`, a
/// hang-up stays ignored. A process can call this only once.
pub fn on_interrupt(stop: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
    let mut stop = Some(stop);
    let handler = move || match stop.take() {
        Some(stop) => stop(),
        None => process::exit(INTERRUPTED.into()),
    };
    // `ctrlc` takes SIGHUP over even if it was ignored, so that has to be undone.
    let is_under_nohup = ignore_hang_up();
    ctrlc::set_handler(handler)?;
    if is_under_nohup {
        ignore_hang_up();
    }
    Ok(())
}

/// Ignores SIGHUP from now on, and returns whether it was ignored before.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hang_up() -> bool {
    // SAFETY: SIGHUP is a valid signal, and SIG_IGN installs no code that could run.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_up() -> bool {
    false
}
