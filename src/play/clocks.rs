//! The two players' clocks.

use std::time::{Duration, Instant};

use outflank_board::Color;
use outflank_player::Clock;
use outflank_records::TimeControl;

pub struct Clocks {
    increment: Duration,
    left: [Duration; 2],
    /// When the running clock was last read.
    since: Instant,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { increment: control.increment, left: [control.main; 2], since: Instant::now() }
    }

    /// Leaves the time since the last reading uncharged.
    pub fn restart(&mut self) {
        self.since = Instant::now();
    }

    /// Charges the time since the last reading, and returns whether any is left.
    pub fn charge(&mut self, color: Color) -> bool {
        let left = &mut self.left[color as usize];
        *left = left.saturating_sub(self.since.elapsed());
        self.since = Instant::now();
        !left.is_zero()
    }

    pub fn add_increment(&mut self, color: Color) {
        self.left[color as usize] += self.increment;
    }

    pub fn for_player(&self, color: Color) -> Clock {
        Clock::with_increment(self.left[color as usize], self.increment)
    }

    /// As in `4:59`.
    pub fn text(&self, color: Color) -> String {
        let seconds = self.left[color as usize].as_secs_f64().ceil() as u64;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }
}
