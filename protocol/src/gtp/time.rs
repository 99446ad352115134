//! GTP's clocks. Some clients never send `time_left` and others round it, so we keep our own.

use std::time::Duration;

use outflank_board::Color;

use super::Refusal;
use outflank_player::Clock;

const SECOND: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct GtpClocks {
    at_start: Option<Clock>,
    /// Black's and White's.
    running: [Option<Clock>; 2],
    /// Whether each period is for one move, whatever count `time_left` gives.
    is_per_move: bool,
    /// Whether the client has reported more whole seconds than there can be.
    rounds_up: bool,
}

impl GtpClocks {
    /// The clocks for `time_settings`.
    pub fn new(main: &str, period: &str, moves: &str) -> Result<Self, Refusal> {
        let (main, period, moves) = (seconds(main)?, seconds(period)?, count(moves)?);
        // The standard reads a period for no moves as no limit, but match runners mean an
        // increment or a time per move. At worst we move sooner than we had to.
        let is_per_move = main.is_zero() && !period.is_zero() && moves <= 1;
        // GoGui sends `0 1 0` for "no clock". A runner that means a second a move also sends
        // `time_left`, which starts the clock.
        let at_start = if is_per_move && period == SECOND && moves == 0 {
            None
        } else if is_per_move {
            Some(Clock::per_move(period))
        } else if moves > 0 && !period.is_zero() {
            Some(Clock::with_overtime(main, period, moves))
        } else {
            (!main.is_zero()).then(|| Clock::with_increment(main, period))
        };
        Ok(Self { at_start, running: [at_start; 2], is_per_move, rounds_up: false })
    }

    pub fn restart(&mut self) {
        self.running = [self.at_start; 2];
    }

    pub fn of(&mut self, color: Color) -> &mut Option<Clock> {
        &mut self.running[usize::from(color == Color::White)]
    }

    /// Corrects a clock from `time_left`.
    pub fn report(&mut self, color: Color, time: &str, moves: &str) -> Result<(), Refusal> {
        let (reported, moves) = (seconds(time)?, count(moves)?);
        let unannounced = match self.is_per_move {
            true => Clock::per_move(reported),
            false => Clock::with_increment(reported, Duration::ZERO),
        };
        let mut clock = self.of(color).unwrap_or(unannounced);
        let left = if time.contains('.') { reported } else { self.unround(reported, clock.left()) };
        clock.correct(left, if self.is_per_move { 1 } else { moves });
        *self.of(color) = Some(clock);
        Ok(())
    }

    /// The time that we can count on, given the client's whole seconds and our own clock.
    fn unround(&mut self, reported: Duration, own: Duration) -> Duration {
        self.rounds_up |= reported > own;
        if self.rounds_up {
            reported.saturating_sub(SECOND / 2)
        } else if own < reported + SECOND {
            own
        } else {
            reported
        }
    }
}

/// A clock that has run out may be reported as negative. The upper bound keeps sums from overflowing.
fn seconds(text: &str) -> Result<Duration, Refusal> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite());
    Ok(Duration::from_secs_f64(seconds.ok_or(Refusal::Syntax)?.clamp(0.0, 1e9).abs()))
}

fn count(text: &str) -> Result<u32, Refusal> {
    text.parse().map_err(|_| Refusal::Syntax)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dialect_of_time_settings_is_understood() {
        let s = Duration::from_secs_f64;
        for ([main, period, moves], clock) in [
            (["300", "0", "0"], Some(Clock::with_increment(s(300.0), s(0.0)))),
            (["300", "0", "1"], Some(Clock::with_increment(s(300.0), s(0.0)))),
            (["2", "0.25", "0"], Some(Clock::with_increment(s(2.0), s(0.25)))),
            (["0", "10", "1"], Some(Clock::per_move(s(10.0)))),
            (["0", "5", "0"], Some(Clock::per_move(s(5.0)))),
            (["30", "60", "10"], Some(Clock::with_overtime(s(30.0), s(60.0), 10))),
            (["0", "1", "1"], Some(Clock::per_move(s(1.0)))),
            (["0", "1", "0"], None),
            (["0", "0", "0"], None),
        ] {
            assert_eq!(GtpClocks::new(main, period, moves).unwrap().at_start, clock);
        }
    }

    #[test]
    fn time_left_makes_a_clock_of_goguis_no_limit() {
        let mut clocks = GtpClocks::new("0", "1", "0").unwrap();
        clocks.report(Color::Black, "1", "0").unwrap();
        assert_eq!(*clocks.of(Color::Black), Some(Clock::per_move(SECOND)));
    }

    #[test]
    fn whole_seconds_are_read_by_how_the_client_rounds() {
        // Of ten seconds, we believe that 9.7 are left.
        for (reported, millis) in [("9", 9700), ("10", 9500), ("7", 7000), ("9.25", 9250)] {
            let mut clocks = GtpClocks::new("10", "0", "0").unwrap();
            clocks.of(Color::Black).as_mut().unwrap().charge(Duration::from_millis(300));
            clocks.report(Color::Black, reported, "0").unwrap();
            assert_eq!(clocks.of(Color::Black).unwrap().left().as_millis(), millis);
        }
    }
}
