use std::time::Duration;

use outflank_records::TimeControl;

/// A year: far above real use, and far below where sums of times overflow.
pub(crate) const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

/// The referee's account of one player's time in one game.
pub(crate) struct Clock {
    control: Option<TimeControl>,
    used: Duration,
    moves: u32,
}

impl Clock {
    pub fn new(control: Option<TimeControl>) -> Self {
        Self { control, used: Duration::ZERO, moves: 0 }
    }

    pub fn used(&self) -> Duration {
        self.used
    }

    /// The main time and the increments earned so far.
    pub fn granted(&self) -> Option<Duration> {
        self.control.map(|control| control.main + control.increment * self.moves)
    }

    /// The time left. An overdraft within the margin stays owed, so it cannot be taken twice.
    pub fn left(&self, margin: Duration) -> Option<Duration> {
        self.granted().map(|granted| (granted + margin).saturating_sub(self.used))
    }

    pub fn charge_move(&mut self, time: Duration) {
        self.used += time;
        self.moves += 1;
    }

    /// Charges the wait for a move that never came.
    pub fn charge(&mut self, time: Duration) {
        self.used += time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_granted_once_a_game() {
        let ms = Duration::from_millis;
        let mut clock = Clock::new("1+0.1".parse().ok());
        clock.charge_move(ms(400));
        assert_eq!(clock.left(ms(0)), Some(ms(700)));
        clock.charge_move(ms(900));
        assert_eq!(clock.left(ms(0)), Some(ms(0)));
        assert_eq!(clock.left(ms(250)), Some(ms(150)));
    }
}
