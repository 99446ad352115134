use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use outflank_engine::Stop;

/// How many items the reading thread may be ahead of the work.
const BACKLOG: usize = 1024;
/// How often a wait for input looks at the stop signal.
const POLL: Duration = Duration::from_millis(20);

/// An iterator whose source is read on a thread of its own. So a caller can look ahead with a
/// time-out, and a stop ends it even while the source is waiting for a person to type.
pub struct Feed<T> {
    receiver: Receiver<T>,
    ahead: VecDeque<T>,
    /// Gone once the source has ended.
    reader: Option<thread::JoinHandle<Option<()>>>,
    pub(crate) stop: Stop,
}

impl<T: Send + 'static> Feed<T> {
    /// Starts reading `source`.
    pub fn new(source: impl Iterator<Item = T> + Send + 'static, stop: &Stop) -> Self {
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let reader = Some(thread::spawn(move || forward(source, &sender)));
        Self { receiver, ahead: VecDeque::new(), reader, stop: stop.clone() }
    }
}

fn forward<T>(mut source: impl Iterator<Item = T>, sender: &SyncSender<T>) -> Option<()> {
    source.try_for_each(|item| match sender.try_send(item) {
        // A blocked sender would be woken for each free slot. A short sleep frees many at once.
        Err(TrySendError::Full(item)) => {
            thread::sleep(Duration::from_millis(1));
            sender.send(item).ok()
        }
        sent => sent.ok(),
    })
}

impl<T> Feed<T> {
    /// Waits for one item, then up to `patience` for there to be `count`. Returns all that have
    /// been read and not yet taken.
    pub fn look_ahead(&mut self, count: usize, patience: Duration) -> &[T] {
        self.fill(1, Duration::MAX);
        self.fill(count, patience);
        self.ahead.make_contiguous()
    }

    /// Whether the source is known to hold nothing beyond the items that have been read.
    pub fn has_ended(&self) -> bool {
        self.reader.is_none()
    }

    fn fill(&mut self, count: usize, patience: Duration) {
        let started = Instant::now();
        while self.ahead.len() < count && !self.has_ended() && !self.stop.is_stopped() {
            let left = patience.saturating_sub(started.elapsed());
            match self.receiver.recv_timeout(left.min(POLL)) {
                Ok(item) => self.ahead.push_back(item),
                Err(RecvTimeoutError::Disconnected) => {
                    // A panic in the source must not pass for the end of the input.
                    if let Some(Err(payload)) = self.reader.take().map(|reader| reader.join()) {
                        panic::resume_unwind(payload);
                    }
                }
                Err(RecvTimeoutError::Timeout) if left <= POLL => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

impl<T> Iterator for Feed<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.fill(1, Duration::MAX);
        self.ahead.pop_front().filter(|_| !self.stop.is_stopped())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "the source broke")]
    fn a_panic_in_the_source_is_not_the_end_of_the_input() {
        let source = (0..5).inspect(|&item| assert!(item < 3, "the source broke"));
        Feed::new(source, &Stop::default()).for_each(drop);
    }
}
