//! Lines to and from a client.

mod inbox;

use std::io::{self, Read, Write};
use std::iter;

use outflank_engine::Stop;

use inbox::Inbox;
pub use inbox::Request;

/// The two ends of a conversation with a client.
pub struct Connection<'a> {
    pub(crate) inbox: Inbox,
    pub(crate) outbox: Outbox<'a>,
}

impl<'a> Connection<'a> {
    /// Starts a thread that reads `input` until it ends. If the connection is dropped, the thread
    /// ends after the next line.
    pub fn new(input: impl Read + Send + 'static, output: impl Write + 'a) -> Self {
        Self { inbox: Inbox::new(input), outbox: Outbox { output: Box::new(output), log: None } }
    }

    /// A connection that answers on this process's standard output. On Unix, a search ends when the
    /// client closes that, since nobody could read its result.
    pub fn to_stdout(input: impl Read + Send + 'static) -> Self {
        let mut connection = Self::new(input, io::stdout());
        connection.inbox.is_client_gone = is_stdout_closed;
        connection
    }

    /// Records each request after `> `, and each line of a reply after `< `.
    pub fn log_to(&mut self, log: impl Write + 'a) {
        self.outbox.log = Some(Box::new(log));
    }

    /// Waits for the next line that is not blank, unless input has ended.
    pub(crate) fn receive(&mut self) -> Option<Request> {
        let request = iter::from_fn(|| self.inbox.next()).find(|request| !request.is_blank())?;
        self.outbox.record('>', &request.text);
        Some(request)
    }
}

#[cfg(unix)]
fn is_stdout_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let stdout = io::stdout();
    let mut polled = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut polled, Some(&Timespec::default())).is_ok()
        && polled[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// On Windows a closed pipe shows only when a write fails.
#[cfg(not(unix))]
fn is_stdout_closed() -> bool {
    false
}

pub struct Outbox<'a> {
    output: Box<dyn Write + 'a>,
    log: Option<Box<dyn Write + 'a>>,
}

impl Outbox<'_> {
    /// Sends `text` and a line end, at once.
    pub fn send(&mut self, text: &str) -> io::Result<()> {
        self.record('<', text);
        self.write(&format!("{text}\n"))
    }

    /// Sends a search's progress, and ends the search if the client is gone. The next write, after
    /// the search, reports the error.
    pub fn send_or_stop(&mut self, text: &str, stop: &Stop) {
        if self.send(text).is_err() {
            stop.stop();
        }
    }

    /// Sends `text` as it is, at once and unlogged.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }

    /// Writes to the log. If that fails, logging ends and the session goes on.
    fn record(&mut self, direction: char, text: &str) {
        let Some(log) = &mut self.log else { return };
        let entry: String = text.split('\n').map(|line| format!("{direction} {line}\n")).collect();
        if let Err(error) = log.write_all(entry.as_bytes()).and_then(|()| log.flush()) {
            log::warn!("cannot write the log: {error}");
            self.log = None;
        }
    }
}
