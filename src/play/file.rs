//! Saved games.

use std::path::Path;

use anyhow::{Context, Result};
use outflank_records::{Reader, Record, ggf, pgn, sgf, transcript};
use outflank_store::replace;

/// Writes a record in the format that the extension names, and otherwise in GGF.
pub fn save(record: &Record, path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match extension.to_str() {
        Some("sgf") => sgf::display(record).to_string(),
        Some("pgn") => pgn::display(record).to_string(),
        Some("txt") => transcript::display(record.game()).to_string(),
        _ => ggf::display(record).to_string(),
    };
    Ok(replace(path, |out| writeln!(out, "{}", text.trim_end()))?)
}

/// The first game in a file of any format, and whether more follow it.
pub fn load(path: &Path) -> Result<(Record, bool)> {
    let mut records = Reader::open_in(path, crate::input::encoding())?;
    let (_, first) = records.next().context("there is no game or position in it")?;
    Ok((first?, records.next().is_some()))
}
