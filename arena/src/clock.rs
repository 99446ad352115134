use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::Error;

/// A year: far above real use, and far below where sums of times overflow.
pub(crate) const LONGEST_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

/// The time for a whole game, and an increment that each move earns.
///
/// As text it is seconds or `minutes:seconds`, with an optional increment: `60`, `10+0.1`, `5:00+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TimeControl {
    pub(crate) main: Duration,
    pub(crate) increment: Duration,
}

impl TimeControl {
    /// Internal: the same clock as a game record holds it.
    #[doc(hidden)]
    pub fn to_record(self) -> outflank_records::Clock {
        outflank_records::Clock::new(self.main, self.increment)
    }
}

impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (parse_time(main), parse_time(increment)) {
            (Some(main), Some(increment)) if !main.is_zero() => Ok(Self { main, increment }),
            _ => Err(Error::Setting(format!(
                "`{text}` is not a time control: give the seconds for a game (above 0) \
                 and an optional increment, as in 60, 10+0.1 or 5:00+2"
            ))),
        }
    }
}

fn parse_time(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let minutes: u32 = minutes.trim().parse().ok()?;
    let seconds = Duration::try_from_secs_f64(seconds.trim().parse().ok()?).ok()?;
    let time = seconds.checked_add(Duration::from_secs(60) * minutes)?;
    (time <= LONGEST_TIME).then_some(time)
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_nanos() as f64 / 1e9;
        write!(f, "{}+{}", seconds(self.main), seconds(self.increment))
    }
}

impl TryFrom<String> for TimeControl {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> Self {
        control.to_string()
    }
}

/// One player's time in one game.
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
    fn time_controls_are_read_or_refused() {
        for (text, plain) in [("60", "60+0"), ("10+0.1", "10+0.1"), (" 5:00 + 2", "300+2")] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), plain);
        }
        for text in ["", "0", "0+1", "-1", "1+", "1+-1", "nan", "inf", "1e18", "1:2:3", "40/60"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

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
