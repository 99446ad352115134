//! `outflank book`: builds, inspects and converts opening books.

mod list;
mod search;
mod selection;
mod show;
mod stats;
mod trim;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{process::ExitCode, time::Duration};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use outflank_book::{Book, BookFile, import_edax};
use outflank_store::{check_output, replace};

use crate::engine_args::{book_name as name, open_book};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Grow a book along the lines of good play; stop and continue at will
    Build(search::BuildArgs),
    /// Add games to a book
    Learn(search::LearnArgs),
    /// List the book's moves in a position
    Show(show::Args),
    /// Count a book's positions, by depth and by level
    Stats(stats::Args),
    /// Print a book's lines, as text or as a tree of variations
    List(list::Args),
    /// Cut a book down by depth, loss or size, into a new file
    Trim(trim::Args),
    /// Add the positions of other books to a book
    Merge {
        /// The books to read
        #[arg(value_name = "BOOK", required = true)]
        sources: Vec<PathBuf>,
        /// The book to add to, which need not exist yet
        #[arg(long, value_name = "FILE")]
        book: PathBuf,
    },
    /// Add the positions of an Edax book to a book
    Import {
        /// The Edax book to read
        #[arg(value_name = "BOOK.DAT")]
        source: PathBuf,
        /// The book to add to, which need not exist yet
        #[arg(long, value_name = "FILE")]
        book: PathBuf,
    },
    /// Write a book for Edax
    Export {
        /// The file to write
        #[arg(value_name = "BOOK.DAT")]
        target: PathBuf,
        /// The book to read [default: the built-in book with what it has learned]
        #[arg(long, value_name = "FILE")]
        book: Option<PathBuf>,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
        /// Include the positions that are kept for study only, which Edax will then play from
        #[arg(long)]
        all: bool,
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Build(args) => search::build(&args),
        Command::Learn(args) => search::learn(args),
        Command::Show(args) => show::run(&args),
        Command::Stats(args) => stats::run(&args),
        Command::List(args) => list::run(&args),
        Command::Trim(args) => trim::run(&args),
        Command::Merge { sources, book } => {
            add(&book, || sources.iter().map(|source| read(Some(source))).collect())
        }
        Command::Import { source, book } => {
            add(&book, || Ok(vec![import(&source).with_context(|| name(Some(&source)))?]))
        }
        Command::Export { target, book, force, all } => {
            export(book.as_deref(), &target, force, all)
        }
    }
}

fn add(target: &Path, books: impl FnOnce() -> Result<Vec<Book>>) -> Result<ExitCode> {
    let mut file = open_to_write(Some(target))?;
    let before = file.book().len();
    books()?.iter().try_for_each(|book| file.add(book)).with_context(|| name(Some(target)))?;
    report(&file, before)?;
    Ok(ExitCode::SUCCESS)
}

fn import(source: &Path) -> Result<Book> {
    let file = File::open(source)?;
    // Once all is read the values are backed up, which takes longer. The time shows that it goes on.
    let style = ProgressStyle::with_template("{spinner} {bytes} of {total_bytes} read, {elapsed}")?;
    let bar = ProgressBar::new(file.metadata()?.len()).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(200));
    let result = import_edax(bar.wrap_read(file));
    bar.finish_and_clear();
    let (book, warnings) = result?;
    warnings.iter().for_each(|warning| output::warn(&format!("{}: {warning}", source.display())));
    Ok(book)
}

fn export(source: Option<&Path>, target: &Path, force: bool, all: bool) -> Result<ExitCode> {
    check_new_file(target, source, force)?;
    let whole = read(source)?;
    let size = whole.len();
    let book = if all { whole } else { whole.without_study() };
    replace(target, |out| book.write_edax(out)).with_context(|| target.display().to_string())?;
    writeln!(io::stdout(), "{}: {}", target.display(), positions(book.len()))?;
    if book.len() < size {
        let count = positions(size - book.len());
        output::note(&format!(
            "Left out: {count} for study only, or leading to one. --all keeps them."
        ));
    }
    Ok(ExitCode::SUCCESS)
}

/// Like [`open_book`], but a file that cannot be written is refused before any work is done.
fn open_to_write(path: Option<&Path>) -> Result<BookFile> {
    let file = open_book(path)?;
    if let Some(path) = file.path() {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        // Opening the file has shown that it is a book.
        check_output(path, None::<&Path>, |_| true)?;
    }
    Ok(file)
}

/// The book in a file that must exist, or else the user's.
fn read(path: Option<&Path>) -> Result<Book> {
    let user = || BookFile::user().map(|file| file.book().clone());
    path.map_or_else(user, Book::open).with_context(|| name(path))
}

/// What messages call a book's file, which is the user's if none was given.
fn positions(count: usize) -> String {
    format!("{count} position{}", if count == 1 { "" } else { "s" })
}

/// Tells how a book has grown from its size `before`.
fn report(file: &BookFile, before: usize) -> io::Result<()> {
    let size = file.book().len();
    let new = size.saturating_sub(before);
    writeln!(io::stdout(), "{}: {}, {new} new", name(file.path()), positions(size))
}

/// Refuses a file that cannot be written, is the book being read, or exists without `force`.
fn check_new_file(target: &Path, source: Option<&Path>, force: bool) -> Result<()> {
    let name = target.display();
    check_output(target, source.map(Path::to_owned).or_else(BookFile::user_path), |_| true)?;
    ensure!(force || !target.is_file(), "{name} exists: give --force to replace it");
    Ok(())
}
