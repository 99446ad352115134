//! The time that an engine takes, without the time for which the match was suspended.

use std::time::{Duration, Instant};

/// A waiting runner reads its stopwatch this often.
pub const TICK: Duration = Duration::from_millis(20);
/// A longer gap between two readings means that the runner was not running, as after Ctrl-Z. An
/// answer may have lain unread through all of it.
const LONGEST_GAP: Duration = Duration::from_millis(100);

pub struct Stopwatch {
    elapsed: Duration,
    last_reading: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { elapsed: Duration::ZERO, last_reading: Instant::now() }
    }

    /// The time up to the last reading.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Takes a reading at `now`.
    pub fn read(&mut self, now: Instant) -> Duration {
        let gap = now.saturating_duration_since(self.last_reading);
        self.last_reading += gap;
        if gap <= LONGEST_GAP {
            self.elapsed += gap;
        }
        self.elapsed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspension_is_not_counted() {
        let mut stopwatch = Stopwatch::start();
        let start = stopwatch.last_reading;
        let readings = [20, 45, 40, 5000, 5010].map(|at| start + Duration::from_millis(at));
        assert_eq!(readings.map(|at| stopwatch.read(at).as_millis()), [20, 45, 45, 45, 55]);
    }
}
