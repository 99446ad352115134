//! `outflank book`: builds, inspects and converts opening books.

mod search;
mod show;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use outflank_book::{Book, BookFile};

use crate::engine_args::EngineArgs;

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
    },
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Build(args) => search::build(&args),
        Command::Learn(args) => search::learn(&args),
        Command::Show(args) => show::run(&args),
        Command::Merge { sources, book } => {
            let books = sources.iter().map(|source| read(Some(source)));
            add(&books.collect::<Result<Vec<_>>>()?, &book)
        }
        Command::Import { source, book } => {
            let import = || Book::read_edax(File::open(&source)?);
            add(&[import().with_context(|| name(Some(&source)))?], &book)
        }
        Command::Export { target, book, force } => export(&read(book.as_deref())?, &target, force),
    }
}

fn add(books: &[Book], target: &Path) -> Result<ExitCode> {
    let mut file = open_file(Some(target))?;
    let before = file.book().len();
    books.iter().try_for_each(|book| file.add(book)).with_context(|| name(Some(target)))?;
    report(&file, before)?;
    Ok(ExitCode::SUCCESS)
}

fn export(book: &Book, target: &Path, force: bool) -> Result<ExitCode> {
    let name = target.display();
    ensure!(force || !target.exists(), "{name} exists: give --force to replace it");
    let write = || {
        let folder = std::path::absolute(target)?.with_file_name("");
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        book.write_edax(&mut draft)?;
        draft.as_file().sync_all()?;
        draft.persist(target).map_err(io::Error::from)
    };
    write().with_context(|| name.to_string())?;
    writeln!(io::stdout(), "{name}: {}", positions(book.len()))?;
    Ok(ExitCode::SUCCESS)
}

/// The book to play from: `--book FILE`, none for `--no-book`, or else the built-in book under
/// what the user has taught it. No file is created until something is learned.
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
    path.map_or_else(BookFile::user, BookFile::open).with_context(|| name(path))
}

/// The book in a file that must exist, or else the user's.
fn read(path: Option<&Path>) -> Result<Book> {
    let user = || BookFile::user().map(|file| file.book().clone());
    path.map_or_else(user, Book::open).with_context(|| name(path))
}

/// What messages call a book's file, which is the user's if none was given.
fn name(path: Option<&Path>) -> String {
    let path = path.map(Path::to_owned).or_else(BookFile::user_path);
    path.map_or("the built-in book".into(), |path| path.display().to_string())
}

fn positions(count: usize) -> String {
    format!("{count} position{}", if count == 1 { "" } else { "s" })
}

/// Tells how a book has grown from its size `before`.
fn report(file: &BookFile, before: usize) -> io::Result<()> {
    let size = file.book().len();
    let new = size.saturating_sub(before);
    writeln!(io::stdout(), "{}: {}, {new} new", name(file.path()), positions(size))
}
