//! Amounts as parts of an English sentence.

use std::fmt::{self, Display, Formatter};

pub struct Discs(pub f64);
pub struct Percent(pub f64);
pub struct Games(pub u32);

impl Display for Discs {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match format!("{:.1}", self.0).trim_end_matches(".0") {
            "0" | "-0" => f.write_str("nothing"),
            "1" => f.write_str("1 disc"),
            number => write!(f, "{number} discs"),
        }
    }
}

impl Display for Percent {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match 100.0 * self.0 {
            ..0.1 => f.write_str("under 0.1%"),
            percent @ ..1.0 => write!(f, "{percent:.1}%"),
            percent => write!(f, "{percent:.0}%"),
        }
    }
}

impl Display for Games {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, if self.0 == 1 { "game" } else { "games" })
    }
}
