//! A player's clock, and how much of it a move may take.

mod budget;
mod pace;

use std::time::Duration;

pub(crate) use pace::Pace;

/// The time that one player has left, and the rule by which it gets more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    left: Duration,
    /// The moves to make in `left`, or 0 during main time.
    moves_due: u32,
    refill: Refill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Refill {
    Increment(Duration),
    Overtime { period: Duration, moves: u32 },
}

impl Clock {
    /// `main` for the whole game, plus `increment` after each move.
    pub fn with_increment(main: Duration, increment: Duration) -> Self {
        Self { left: main, moves_due: 0, refill: Refill::Increment(increment) }
    }

    /// `main`, and after that `period` for each run of `moves` moves (at least one).
    pub fn with_overtime(main: Duration, period: Duration, moves: u32) -> Self {
        let moves = moves.max(1);
        let (left, moves_due) = if main.is_zero() { (period, moves) } else { (main, 0) };
        Self { left, moves_due, refill: Refill::Overtime { period, moves } }
    }

    /// The same time for every move, none of which carries over.
    pub fn per_move(time: Duration) -> Self {
        Self::with_overtime(Duration::ZERO, time, 1)
    }

    /// What is left of the main time or, after that, of the overtime period.
    pub fn left(self) -> Duration {
        self.left
    }

    /// Sets the clock to what a referee reports: `left` must last for `moves_due` moves, or for main time if that is 0.
    pub fn correct(&mut self, left: Duration, moves_due: u32) {
        (self.left, self.moves_due) = (left, moves_due);
    }

    /// Runs the clock for one move.
    pub fn charge(&mut self, mut used: Duration) {
        match self.refill {
            Refill::Increment(increment) => {
                self.left = self.left.saturating_sub(used).saturating_add(increment);
            }
            Refill::Overtime { period, moves } => {
                if self.moves_due == 0 && used >= self.left {
                    used -= self.left;
                    self.correct(period, moves);
                }
                match self.moves_due {
                    1 => self.correct(period, moves),
                    due => self.correct(self.left.saturating_sub(used), due.saturating_sub(1)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left_after_each(mut clock: Clock, moves: &[u64]) -> Vec<u64> {
        let charge = |&seconds| {
            clock.charge(Duration::from_secs(seconds));
            clock.left().as_secs()
        };
        moves.iter().map(charge).collect()
    }

    #[test]
    fn each_kind_of_clock_runs_by_its_rule() {
        let [two, ten] = [2, 10].map(Duration::from_secs);
        assert_eq!(left_after_each(Clock::with_increment(ten, two), &[5, 1, 20]), [7, 8, 2]);
        assert_eq!(left_after_each(Clock::per_move(ten), &[5, 1]), [10, 10]);
        let overtime = Clock::with_overtime(two, ten, 3);
        assert_eq!(left_after_each(overtime, &[1, 3, 4, 1, 2]), [1, 8, 4, 10, 8]);
    }
}
