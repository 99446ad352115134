//! `outflank book trim`: a smaller book in a new file.

use std::ffi::OsString;
use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use outflank_store::replace;

use super::selection::SelectionArgs;
use super::{check_new_file, positions, read};
use crate::input::start;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("limit").args(["depth", "loss", "positions", "from"])
    .required(true).multiple(true)))]
pub struct Args {
    /// The book to read [default: the built-in book with what it has learned]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Only the lines from this board, move list or named opening
    #[arg(long, value_name = "POSITION")]
    from: Option<OsString>,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub fn run(Args { book, out, force, from, selection }: &Args) -> Result<ExitCode> {
    check_new_file(out, book.as_deref(), *force)?;
    let start = from.is_some().then(|| start::record(from.as_slice())).transpose()?;
    let whole = read(book.as_deref())?;
    let part = whole.trimmed(start.map(|record| record.position()), &selection.to_selection());
    ensure!(!part.is_empty(), "no position of the book is within these limits");
    replace(out, |file| part.write(file)).with_context(|| out.display().to_string())?;
    writeln!(io::stdout(), "{}: {}, of {}", out.display(), positions(part.len()), whole.len())?;
    Ok(ExitCode::SUCCESS)
}
