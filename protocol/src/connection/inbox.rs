//! A client's requests. They are read on a thread of their own, so that one can stop a search.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use outflank_engine::Stop;

/// The longest real request, a whole game in GGF, takes 2 KB.
const MAX_LINE_BYTES: usize = 1 << 20;
/// Reading pauses when this many requests are waiting, or this many bytes, until half are left.
const MAX_WAITING: usize = 1024;
const MAX_WAITING_BYTES: usize = 4 << 20;
/// How often a search checks whether the client has closed our output.
const READER_CHECK: Duration = Duration::from_millis(200);

/// A line of input.
pub struct Request {
    /// Bytes that are not UTF-8 are replaced, so they spoil a command but not a player's name.
    pub text: String,
    /// Whether the line was over the limit, and `text` is only its beginning.
    pub is_too_long: bool,
}

impl Request {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && !self.is_too_long
    }
}

/// How long work may go on once a request, or for `None` the end of input, is waiting behind it.
/// An answer of `None` lets the work finish.
pub type Patience = fn(Option<&Request>) -> Option<Duration>;

pub struct Inbox {
    queue: Arc<Queue>,
    /// Tells whether the client has closed its end of our output.
    pub is_client_gone: fn() -> bool,
}

#[derive(Default)]
struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Request>,
    waiting_bytes: usize,
    is_reader_paused: bool,
    has_input_ended: bool,
    is_inbox_dropped: bool,
    is_working: bool,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_while(self.lock(), |state| !is_ready(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn fill_from(&self, mut input: impl BufRead) -> io::Result<()> {
        while let Some(request) = read_request(&mut input)? {
            let mut state = self.lock();
            if state.is_filled(1) {
                state.is_reader_paused = true;
                drop(state);
                state = self.wait_until(|state| !state.is_reader_paused || state.is_inbox_dropped);
            }
            if state.is_inbox_dropped {
                break;
            }
            state.waiting_bytes += request.text.len();
            state.waiting.push_back(request);
            self.changed.notify_all();
        }
        Ok(())
    }
}

impl State {
    /// Whether the queue is at least `1 / parts` full.
    fn is_filled(&self, parts: usize) -> bool {
        self.waiting.len() >= MAX_WAITING / parts || self.waiting_bytes >= MAX_WAITING_BYTES / parts
    }

    fn is_readable(&self) -> bool {
        !self.waiting.is_empty() || self.has_input_ended
    }

    fn pop(&mut self) -> Option<Request> {
        self.waiting.pop_front().inspect(|request| self.waiting_bytes -= request.text.len())
    }
}

impl Inbox {
    /// Starts a thread that reads `input` until it ends. If the inbox is dropped, the thread
    /// ends after the next line.
    pub fn new(input: impl Read + Send + 'static) -> Self {
        let queue = Arc::<Queue>::default();
        let filled = Arc::clone(&queue);
        thread::spawn(move || {
            if let Err(error) = filled.fill_from(BufReader::new(input)) {
                log::warn!("cannot read input: {error}");
            }
            filled.change(|state| state.has_input_ended = true);
        });
        Self { queue, is_client_gone: || false }
    }

    /// Waits for the next line, unless input has ended.
    pub fn next(&mut self) -> Option<Request> {
        let mut state = self.queue.wait_until(State::is_readable);
        let request = state.pop();
        // Waking the reader for each line would cost more than answering most lines does.
        if state.is_reader_paused && !state.is_filled(2) {
            state.is_reader_paused = false;
            self.queue.changed.notify_all();
        }
        request
    }

    /// Waits for a line that is not blank, and returns its text. That line stays in the inbox.
    pub fn peek(&mut self) -> Option<String> {
        loop {
            match self.queue.wait_until(State::is_readable).waiting.front()? {
                request if request.is_blank() => {}
                request => return Some(request.text.clone()),
            }
            self.next();
        }
    }

    /// Whether a line is waiting.
    pub fn has_request(&self) -> bool {
        !self.queue.lock().waiting.is_empty()
    }

    /// Drops the lines before the first waiting one that `is_urgent`, if there is such a line.
    pub fn skip_to(&mut self, is_urgent: impl Fn(&Request) -> bool) {
        let before = self.queue.lock().waiting.iter().position(is_urgent);
        for _ in 0..before.unwrap_or(0) {
            self.next();
        }
    }

    /// Does `work`, and signals it to stop once `patience` has run out or the client is gone.
    pub fn during<T>(&mut self, patience: Patience, work: impl FnOnce(&Stop) -> T) -> T {
        let stop = Stop::default();
        self.queue.lock().is_working = true;
        thread::scope(|scope| {
            scope.spawn(|| self.watch(patience, &stop));
            let _working = Working(&self.queue);
            work(&stop)
        })
    }

    /// Does `work` until a request arrives or input ends.
    pub fn while_idle(&mut self, work: impl FnOnce(&Stop)) {
        let state = self.queue.lock();
        if !state.has_input_ended && state.waiting.iter().all(Request::is_blank) {
            drop(state);
            self.during(|it| it.is_none_or(|it| !it.is_blank()).then_some(Duration::ZERO), work);
        }
    }

    /// Returns when the work has ended, or has been told to stop.
    fn watch(&self, patience: Patience, stop: &Stop) {
        let (mut state, mut seen, mut deadline) = (self.queue.lock(), 0, None::<Instant>);
        while state.is_working {
            let unseen = state.waiting.range(seen..).map(Some);
            let end = state.has_input_ended.then_some(None);
            let now = Instant::now();
            let deadlines = unseen.chain(end).filter_map(patience).map(|time| now + time);
            deadline = deadlines.chain(deadline).min();
            seen = state.waiting.len();
            if deadline.is_some_and(|deadline| deadline <= now) || (self.is_client_gone)() {
                return stop.stop();
            }
            let wait = deadline.map_or(READER_CHECK, |deadline| READER_CHECK.min(deadline - now));
            let waited = self.queue.changed.wait_timeout(state, wait);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.queue.change(|state| state.is_inbox_dropped = true);
    }
}

/// Ends [`Inbox::watch`] when dropped. Work that panics would otherwise hang the process.
struct Working<'a>(&'a Queue);

impl Drop for Working<'_> {
    fn drop(&mut self) {
        self.0.change(|state| state.is_working = false);
    }
}

fn read_request(input: &mut impl BufRead) -> io::Result<Option<Request>> {
    let mut line = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    let is_too_long = line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n");
    if is_too_long {
        input.skip_until(b'\n')?;
        line.truncate(80);
    }
    let text = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim_end().to_owned();
    Ok(Some(Request { text, is_too_long }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_input_is_not_read_far_ahead_of_a_search() {
        let mut inbox = Inbox::new(io::repeat(b'\n'));
        let queue = Arc::clone(&inbox.queue);
        inbox.during(
            |_| None,
            |_| {
                drop(queue.wait_until(|state| state.is_filled(1)));
                thread::sleep(Duration::from_millis(50));
                assert_eq!(queue.lock().waiting.len(), MAX_WAITING);
            },
        );
        assert!((0..3 * MAX_WAITING).all(|_| inbox.next().is_some()));
    }
}
