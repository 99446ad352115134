//! Dates are kept as their source wrote them, and respelled for formats that prescribe a form.

use std::time::{Duration, UNIX_EPOCH};

/// `2003-12-15`, or as much of it as is known. An unfamiliar date stays as it is.
pub(crate) fn for_sgf(date: &str) -> String {
    parts(date).map_or_else(|| date.into(), |parts| parts.join("-"))
}

/// `2003.12.15`, with `??` for what is not known. An unfamiliar date stays as it is.
pub(crate) fn for_pgn(date: &str) -> String {
    let Some(mut parts) = parts(date) else { return date.into() };
    parts.resize(3, "??".into());
    parts.join(".")
}

/// The year of a date in any common form: `2003.12.15`, `15/12/2003`, `20031215`, Unix seconds.
pub(crate) fn year(date: &str) -> Option<u16> {
    let numbers = date.split(|symbol: char| !symbol.is_ascii_digit());
    let years = numbers.filter(|digits| matches!(digits.len(), 4 | 8));
    let mut years = years.filter_map(|digits| digits[..4].parse().ok());
    years.find(|year| (1800..2200).contains(year)).or_else(|| parts(date)?[0].parse().ok())
}

/// The month of a date that begins with its year, from 1 to 12.
pub(crate) fn month(date: &str) -> Option<u8> {
    parts(date)?.get(1)?.parse().ok()
}

/// Whether [`for_sgf`] and [`for_pgn`] cut a time of day from the date.
pub(crate) fn has_time_of_day(date: &str) -> bool {
    let is_unix_time = date.len() > 8 && date.parse::<u64>().is_ok();
    (date.contains(':') || is_unix_time) && parts(date).is_some()
}

/// The year, then the month and day if given, of a date that begins with its year or that counts
/// Unix seconds.
fn parts(date: &str) -> Option<Vec<String>> {
    // Thirteen digits count milliseconds.
    let seconds =
        date.get(..10).filter(|_| date.len() == 13 && date.parse::<u64>().is_ok()).unwrap_or(date);
    if let Ok(seconds @ 100_000_000..) = seconds.parse::<u32>() {
        let time = UNIX_EPOCH + Duration::from_secs(seconds.into());
        return parts(&humantime::format_rfc3339_seconds(time).to_string());
    }
    let (day, time) = date.split_once([' ', '_', 'T']).unwrap_or((date, ":"));
    let numbers = day.split(['.', '-', '/']).map(|number| number.parse::<u16>().ok());
    let numbers = numbers.collect::<Option<Vec<_>>>().filter(|_| time.contains(':'))?;
    matches!(numbers[..], [1000..=9999] | [1000..=9999, 1..=12] | [1000..=9999, 1..=12, 1..=31])
        .then(|| numbers.iter().map(|number| format!("{number:02}")).collect())
}
