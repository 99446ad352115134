//! Saved games.

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result};
use outflank_board::Game;
use outflank_records::{Reader, Record, ggf, pgn, sgf, transcript};

/// Writes a record in the format that the extension names, and otherwise in GGF.
pub fn save(record: &Record, path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text = match extension.to_str() {
        Some("sgf") => sgf::display(record).to_string(),
        Some("pgn") => pgn::display(record).to_string(),
        Some("txt") => transcript::display(record.game()).to_string(),
        _ => ggf::display(record).to_string(),
    };
    // A failed write must not cost the earlier save, so a draft takes its place in one step.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().context("that is not a file's name")?;
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(folder, create)?;
    writeln!(draft, "{}", text.trim_end())?;
    draft.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// The first game in a file of any format, and whether more follow it.
pub fn load(path: &Path) -> Result<(Game, bool)> {
    let mut records = Reader::open(path)?;
    let (_, first) = records.next().context("there is no game or position in it")?;
    Ok((first?.into_game(), records.next().is_some()))
}
