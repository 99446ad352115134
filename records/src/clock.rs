use std::{fmt, time::Duration};

use crate::number::parse_decimal;

/// A player's clock at the start of a game. It prints as GGF's `main/increment/extension`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time for the whole game.
    pub main: Duration,
    /// The time added for each move.
    pub increment: Duration,
    /// The GGS server's grace period after the main time.
    pub extension: Duration,
}

impl Clock {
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

    /// Reads GGF's form.
    pub(crate) fn parse(text: &str) -> Option<Self> {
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

    /// Reads what [`Self::time_control`] writes.
    pub(crate) fn from_time_control(text: &str) -> Option<Self> {
        let is_plain = text.chars().all(|it| it.is_ascii_digit() || "+.".contains(it));
        Self::parse(&text.replace('+', "/")).filter(|clock| is_plain && !clock.is_zero())
    }

    /// PGN's `300` or `300+2`, in seconds. An extension follows a second `+`.
    pub(crate) fn time_control(self) -> String {
        let parts = [self.main, self.increment, self.extension];
        let last = parts.iter().rposition(|time| !time.is_zero()).unwrap_or(0);
        let seconds = parts.map(|time| (time.as_millis() as f64 / 1000.0).to_string());
        seconds[..=last].join("+")
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.main, self.increment, self.extension];
        let last = parts.iter().rposition(|time| !time.is_zero()).unwrap_or(0);
        for (index, time) in parts[..=last].iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "/" })?;
            if index == 0 || !time.is_zero() {
                write!(f, "{:02}:{:02}", time.as_secs() / 60, time.as_secs() % 60)?;
            }
            if time.subsec_millis() != 0 {
                write!(f, ".{:03}", time.subsec_millis())?;
            }
        }
        Ok(())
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
