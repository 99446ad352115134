//! `outflank book show`: a position's moves in the book.

use std::ffi::OsString;
use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use outflank_board::Position;
use outflank_book::{Book, BookMove};
use serde_json::json;

use super::{positions, read};
use crate::input::start;

/// The most moves of a line that are shown.
const LINE_LENGTH: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A board, a move list, an opening's name, or a file with one game [default: the start]
    position: Vec<OsString>,
    /// The book to read [default: the built-in book with what it has learned]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let position = start::record(&args.position)?.position();
    let book = read(args.book.as_deref())?;
    let print = if args.json { print_json } else { print_table };
    print(&mut io::stdout().lock(), &book, position)?;
    Ok(ExitCode::SUCCESS)
}

fn print_json(out: &mut dyn Write, book: &Book, position: Position) -> io::Result<()> {
    let entry = |mv: BookMove| {
        json!({
            "move": mv.mv().to_string(),
            "score": mv.value().discs(),
            "exact": book.proven(position, mv.mv()).is_some(),
            "level": mv.level(),
            "link": mv.is_link(),
            "pv": line(book, position, mv),
        })
    };
    let object = json!({
        "positions": book.len(),
        "board": position.squares_text(),
        "side": position.side().symbol(),
        "moves": book.moves(position).into_iter().map(entry).collect::<Vec<_>>(),
    });
    writeln!(out, "{object}")
}

fn print_table(out: &mut dyn Write, book: &Book, position: Position) -> io::Result<()> {
    let (size, moves) = (positions(book.len()), book.moves(position));
    if moves.is_empty() {
        return writeln!(out, "The book has {size}, and no move in this one.");
    }
    writeln!(out, "The book has {size}. {} to move:", position.side())?;
    writeln!(out, "move   score   level  line")?;
    for mv in moves {
        let mut line = line(book, position, mv);
        line.truncate(LINE_LENGTH);
        let (score, level) = match book.proven(position, mv.mv()) {
            Some(score) => (format!("{:+}", score.discs()), "proven".into()),
            None => (format!("{:+.2}", mv.value().discs()), mv.level().to_string()),
        };
        writeln!(out, "{:4} {score:>7} {level:>7}  {}", mv.mv(), line.join(" "))?;
    }
    Ok(())
}

/// A move, and the book's best moves after it.
fn line(book: &Book, position: Position, first: BookMove) -> Vec<String> {
    book.line(position, first.mv()).iter().map(ToString::to_string).collect()
}
