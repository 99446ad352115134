//! Lines to and from a client. Input is read on its own thread, so that it can stop a search.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use outflank_engine::Stop;

/// The longest real request, a whole game in GGF, takes 2 KB.
const MAX_LINE_BYTES: usize = 1 << 20;
/// How many requests are read before they are needed.
const READ_AHEAD: usize = 256;

/// The two ends of a conversation with a client.
pub struct Connection<'a> {
    pub(crate) inbox: Inbox,
    pub(crate) outbox: Outbox<'a>,
}

impl<'a> Connection<'a> {
    /// Starts a thread that reads `input` until it ends, or until a line finds the connection gone.
    pub fn new(input: impl Read + Send + 'static, output: impl Write + 'a) -> Self {
        let (sender, events) = mpsc::sync_channel(READ_AHEAD);
        let reader = sender.clone();
        thread::spawn(move || read_requests(BufReader::new(input), &reader));
        Self {
            inbox: Inbox { queue: VecDeque::new(), events, sender },
            outbox: Outbox { output: Box::new(output), log: None },
        }
    }

    /// Records each request after `> `, and each line of a reply after `< `.
    pub fn log_to(&mut self, log: impl Write + 'a) {
        self.outbox.log = Some(Box::new(log));
    }

    /// The first word of the next request.
    pub(crate) fn first_word(&mut self) -> Option<&str> {
        let request = self.inbox.next();
        self.inbox.queue.push_front(request);
        self.inbox.queue.front()?.as_ref()?.text.split_whitespace().next()
    }

    /// Waits for the next request, unless input has ended.
    pub(crate) fn receive(&mut self) -> Option<Request> {
        let request = self.inbox.next()?;
        self.outbox.record('>', &request.text);
        Some(request)
    }
}

/// A line of input that is not blank.
pub struct Request {
    /// Bytes that are not UTF-8 are replaced, so they spoil a command but not a player's name.
    pub text: String,
    /// Whether the line was over the limit, and `text` is only its beginning.
    pub is_too_long: bool,
}

enum Event {
    /// A request, or `None` for the end of input.
    Input(Option<Request>),
    WorkDone,
}

fn read_requests(mut input: impl BufRead, events: &SyncSender<Event>) {
    loop {
        let request = read_request(&mut input).unwrap_or_else(|error| {
            log::warn!("cannot read input: {error}");
            None
        });
        let is_last = request.is_none();
        if request.as_ref().is_some_and(|line| !line.is_too_long && line.text.trim().is_empty()) {
            continue;
        }
        if events.send(Event::Input(request)).is_err() || is_last {
            return;
        }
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

pub struct Inbox {
    /// Input that arrived during work.
    queue: VecDeque<Option<Request>>,
    events: Receiver<Event>,
    sender: SyncSender<Event>,
}

impl Inbox {
    fn next(&mut self) -> Option<Request> {
        self.queue.pop_front().unwrap_or_else(|| match self.events.recv() {
            Ok(Event::Input(request)) => request,
            Ok(Event::WorkDone) | Err(_) => None,
        })
    }

    /// Does `work` while listening. `patience` says how long the work may go on once a request,
    /// or the end of input, is waiting behind it; `None` lets it finish.
    pub fn during<T>(
        &mut self,
        patience: fn(Option<&Request>) -> Option<Duration>,
        work: impl FnOnce(&Stop) -> T,
    ) -> T {
        let Self { queue, events, sender } = self;
        let stop = &Stop::default();
        let deadline_for = move |input: Option<&Request>| Some(Instant::now() + patience(input)?);
        let mut deadline = queue.iter().filter_map(|input| deadline_for(input.as_ref())).min();
        thread::scope(|scope| {
            scope.spawn(move || {
                loop {
                    if deadline.take_if(|deadline| *deadline <= Instant::now()).is_some() {
                        stop.stop();
                    }
                    let wait = deadline.map_or(Duration::MAX, |at| at - Instant::now());
                    match events.recv_timeout(wait) {
                        Ok(Event::WorkDone) => return,
                        Ok(Event::Input(input)) => {
                            deadline =
                                deadline.into_iter().chain(deadline_for(input.as_ref())).min();
                            queue.push_back(input);
                        }
                        Err(_) => {}
                    }
                }
            });
            let _done = SignalDone(sender);
            work(stop)
        })
    }

    /// Does `work` until any input arrives.
    pub fn while_idle(&mut self, work: impl FnOnce(&Stop)) {
        if self.queue.is_empty() {
            self.during(|_| Some(Duration::ZERO), work);
        }
    }
}

/// Releases the listener even if the work panics, which would otherwise hang the process.
struct SignalDone<'a>(&'a SyncSender<Event>);

impl Drop for SignalDone<'_> {
    fn drop(&mut self) {
        // The inbox holds the receiver, so this cannot fail.
        let _ = self.0.send(Event::WorkDone);
    }
}

pub struct Outbox<'a> {
    output: Box<dyn Write + 'a>,
    log: Option<Box<dyn Write + 'a>>,
}

impl Outbox<'_> {
    /// Sends `text` and a line end, at once.
    pub fn send(&mut self, text: &str) -> io::Result<()> {
        self.record('<', text);
        self.output.write_all(format!("{text}\n").as_bytes())?;
        self.output.flush()
    }

    /// A full disk ends the log, not the game.
    fn record(&mut self, direction: char, text: &str) {
        let Some(log) = &mut self.log else { return };
        let entry: String = text.split('\n').map(|line| format!("{direction} {line}\n")).collect();
        if let Err(error) = log.write_all(entry.as_bytes()).and_then(|()| log.flush()) {
            log::warn!("cannot write the log: {error}");
            self.log = None;
        }
    }
}
