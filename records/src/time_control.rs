use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::number::parse_decimal;

/// The time for a whole game, and an increment that each move earns.
///
/// As text it is seconds or `minutes:seconds`, with an optional increment: `60`, `10+0.1`,
/// `5:00+2`. Only a game record can hold an extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct TimeControl {
    /// The time for the whole game.
    pub main: Duration,
    /// The time added for each move.
    pub increment: Duration,
    /// The GGS server's grace period after the main time.
    pub extension: Duration,
}

impl TimeControl {
    /// A clock with no extension.
    pub fn new(main: Duration, increment: Duration) -> Self {
        Self { main, increment, extension: Duration::ZERO }
    }

    /// The clock without fractions of a second, which NBoard refuses and NTest misreads. They are
    /// dropped, so that an engine never counts on more time than it has, but a second is left on
    /// the main time: a clock of zero is no clock.
    pub(crate) fn in_whole_seconds(self) -> Self {
        let whole = |time: Duration| Duration::from_secs(time.as_secs());
        let main =
            whole(self.main).max(Duration::from_secs(u64::from(whole(self.increment).is_zero())));
        Self { main, increment: whole(self.increment), extension: whole(self.extension) }
    }

    /// Reads what [`Self::to_ggf`] writes.
    pub(crate) fn from_ggf(text: &str) -> Option<Self> {
        // GGS may add a move count to each part, as in `15:00,N60`.
        let mut parts = text.split('/').map(|part| parse_time(part.split(",N").next()?));
        let main = parts.next()??;
        let [increment, extension] = [(); 2].map(|()| parts.next().flatten().unwrap_or_default());
        Some(Self { main, increment, extension })
    }

    /// Whether there is no time on the clock, which is how files say that there was none.
    pub(crate) fn is_zero(self) -> bool {
        self.main.is_zero() && self.increment.is_zero()
    }

    /// Reads what [`Self::to_pgn`] writes.
    pub(crate) fn from_pgn(text: &str) -> Option<Self> {
        let is_plain = text.chars().all(|it| it.is_ascii_digit() || "+.".contains(it));
        Self::from_ggf(&text.replace('+', "/")).filter(|clock| is_plain && !clock.is_zero())
    }

    /// PGN's `300` or `300+2`, in seconds. An extension follows a second `+`.
    pub(crate) fn to_pgn(self) -> String {
        let parts = [self.main, self.increment, self.extension];
        let last = parts.iter().rposition(|time| !time.is_zero()).unwrap_or(0);
        let seconds = parts.map(|time| (time.as_millis() as f64 / 1000.0).to_string());
        seconds[..=last].join("+")
    }

    /// GGF's `main/increment/extension`.
    pub(crate) fn to_ggf(self) -> String {
        let parts = [self.main, self.increment, self.extension];
        let last = parts.iter().rposition(|time| !time.is_zero()).unwrap_or(0);
        let text = |(index, time): (usize, &Duration)| {
            let whole = format!("{:02}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
            match time.subsec_millis() {
                _ if index > 0 && time.is_zero() => String::new(),
                0 => whole,
                millis => format!("{whole}.{millis:03}"),
            }
        };
        parts[..=last].iter().enumerate().map(text).collect::<Vec<_>>().join("/")
    }
}

/// Text that is no [`TimeControl`].
#[derive(Debug, thiserror::Error)]
#[error(
    "`{0}` is not a time control: give the seconds for a game (above 0) and an optional \
     increment, as in 60, 10+0.1 or 5:00+2"
)]
pub struct ParseTimeControlError(String);

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // A typed time is read more strictly than a file's, since `5,3` may mean an increment.
        let is_plain = |time: &str| !time.contains([',', '-']) && time.matches(':').count() < 2;
        let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
        match [main, increment].map(|time| parse_time(time).filter(|_| is_plain(time))) {
            [Some(main), Some(increment)] if !main.is_zero() => Ok(Self::new(main, increment)),
            _ => Err(ParseTimeControlError(text.into())),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_nanos() as f64 / 1e9;
        write!(f, "{}+{}", seconds(self.main), seconds(self.increment))
    }
}

impl TryFrom<String> for TimeControl {
    type Error = ParseTimeControlError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> Self {
        control.to_string()
    }
}

/// Reads `[[hours:]minutes:]seconds`. Over thirty years is nonsense, so sums cannot overflow.
pub(crate) fn parse_time(text: &str) -> Option<Duration> {
    let seconds =
        text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + parse_decimal(part)?));
    seconds
        .filter(|seconds| (0.0..1e9).contains(seconds))
        .map(|seconds| Duration::from_micros((seconds * 1e6).round() as u64))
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
}
