//! Saved games.

use std::path::Path;

use anyhow::{Context, Result};
use outflank_records::{Format, Omissions, Reader, Record};
use outflank_store::replace;

/// Writes a record in the format that the extension names, and otherwise in GGF. Returns a warning
/// of what that format cannot hold.
pub fn save(record: &Record, path: &Path) -> Result<Option<String>> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let format = match extension.to_str() {
        Some("sgf") => Format::Sgf,
        Some("pgn") => Format::Pgn,
        Some("txt") => Format::Transcript,
        _ => Format::Ggf,
    };
    replace(path, |out| writeln!(out, "{}", format.display(record).to_string().trim_end()))?;
    let mut losses = Omissions::default();
    format.count_losses(record, &mut losses);
    Ok(format.warning(&losses))
}

/// The first game in a file of any format, and whether more follow it.
pub fn load(path: &Path) -> Result<(Record, bool)> {
    let mut records = Reader::open_in(path, crate::input::encoding())?;
    let (_, first) = records.next().context("there is no game or position in it")?;
    Ok((first?, records.next().is_some()))
}
