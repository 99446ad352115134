//! `outflank book`: builds, inspects and converts opening books.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use outflank_book::BookFile;

use crate::engine_args::EngineArgs;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("this command is not built yet")
}

/// The book to play from: `--book FILE`, none for `--no-book`, or else the built-in book under
/// what the user has taught it. No file is created until something is learned.
#[allow(dead_code, reason = "for the commands that play")]
pub fn open(args: &EngineArgs) -> Result<Option<BookFile>> {
    if args.no_book {
        return Ok(None);
    }
    let file = open_file(args.book.as_deref())?;
    if let Some(path) = args.book.as_ref().filter(|path| !path.exists()) {
        let path = path.display();
        writeln!(io::stderr(), "warning: {path} does not exist, so the book begins empty")?;
    }
    Ok(Some(file))
}

/// The book in a file that need not exist yet, or else the user's.
fn open_file(path: Option<&Path>) -> Result<BookFile> {
    let name = || path.map(Path::to_owned).or_else(BookFile::user_path).unwrap_or_default();
    path.map_or_else(BookFile::user, BookFile::open).with_context(|| name().display().to_string())
}
