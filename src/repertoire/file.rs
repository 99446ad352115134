//! A repertoire's file: one tree, in SGF or PGN.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use outflank_board::Color;
use outflank_records::{Format, Reader, Record, pgn};
use outflank_store::replace;
use outflank_study::Repertoire;

use crate::input::Side;

#[derive(clap::Args)]
pub struct FileArgs {
    /// The repertoire: any SGF or PGN tree, or several lines in any format
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    /// Your side, if the file does not say [default: the side with fewer alternatives]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
}

impl FileArgs {
    /// Reads the file. Several games are joined into one tree.
    pub fn read(&self) -> Result<Repertoire> {
        let mut records = records(&self.path)?.into_iter();
        let mut tree = records.next().unwrap_or_default();
        for record in records {
            tree.merge(&record).with_context(|| self.path.display().to_string())?;
        }
        repertoire(tree, self.color.map(Color::from), &self.path)
    }

    pub fn read_to_change(&self) -> Result<Repertoire> {
        repertoire(read_to_change(&self.path)?, self.color.map(Color::from), &self.path)
    }
}

fn records(path: &Path) -> Result<Vec<Record>> {
    let read = || {
        // A reader takes PGN without tags for a list of moves, and skips its comments.
        if matches!(format(path), Ok(Format::Pgn)) && !begins_with(path, b'[')? {
            return Ok(vec![pgn::parse(&fs::read_to_string(path)?)?]);
        }
        let records: Vec<_> = Reader::open(path)?.map(|(_, it)| it).collect::<Result<_, _>>()?;
        ensure!(!records.is_empty(), "there is no tree of moves in it");
        Ok(records)
    };
    read().with_context(|| path.display().to_string())
}

/// Whether the first ASCII character that is no space is this one.
fn begins_with(path: &Path, wanted: u8) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(4096).read_to_end(&mut head)?;
    Ok(head.into_iter().find(u8::is_ascii_graphic) == Some(wanted))
}

/// Reads a file that [`write`] can replace with nothing lost.
pub fn read_to_change(path: &Path) -> Result<Record> {
    let (name, format) = (path.display(), format(path)?);
    let Ok([record]) = <[Record; 1]>::try_from(records(path)?) else {
        bail!("{name}: this holds several games and not one tree, so it is left alone");
    };
    let is_foreign = format == Format::Sgf && !begins_with(path, b'(')?;
    ensure!(!is_foreign, "{name}: this is not SGF, so it is left alone");
    if let Some(unread) = record.unread.first() {
        bail!("{name}: its {} {:?} cannot be read, and would be lost", unread.what, unread.text);
    }
    Ok(record)
}

pub fn repertoire(tree: Record, color: Option<Color>, path: &Path) -> Result<Repertoire> {
    if let Some(stated) = Repertoire::stated_color(&tree).filter(|&it| color == Some(!it)) {
        bail!("{}: this is a repertoire for {stated}", path.display());
    }
    let color = color.unwrap_or_else(|| Repertoire::likely_color(&tree));
    Ok(Repertoire::new(tree, color))
}

/// PGN if the file's name says so, and otherwise SGF.
pub fn format(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("pgn") => Ok(Format::Pgn),
        Some("ggf" | "csv" | "obf" | "txt" | "wtb") => {
            bail!("{}: only SGF and PGN hold a tree, so use .sgf or .pgn", path.display())
        }
        _ => Ok(Format::Sgf),
    }
}

pub fn write(tree: &Record, path: &Path) -> Result<()> {
    let text = format(path)?.display(tree).to_string();
    replace(path, |out| writeln!(out, "{}", text.trim_end()))
        .with_context(|| path.display().to_string())
}
