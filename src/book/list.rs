//! `outflank book list`: a book's lines.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use outflank_board::{Color, Game, IllegalMove};
use outflank_book::{Book, BookMove, Selection};
use outflank_records::{Record, pgn, sgf, transcript};
use serde_json::json;

use super::read;
use super::selection::SelectionArgs;
use crate::{input::start, output};

/// The size of a tree for which no limit is given: about as much as a person can browse.
const TREE_POSITIONS: usize = 2000;

#[derive(clap::Args)]
pub struct Args {
    /// A board, a move list, an opening's name, or a file with one game [default: the start]
    position: Vec<OsString>,
    /// The book to read [default: the built-in book with what it has learned]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArgs,
    /// Print one tree of variations, which the study board opens
    #[arg(long, value_name = "FORMAT", conflicts_with = "json")]
    to: Option<TreeFormat>,
    /// Print a JSON object for each line
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TreeFormat {
    Sgf,
    Pgn,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let stem = start::record(&args.position)?.into_game();
    let book = read(args.book.as_deref())?;
    ensure!(!book.moves(stem.position()).is_empty(), "the book has no move in this position");
    let mut selection = args.selection.to_selection();
    let played = 60u32.saturating_sub(stem.position().empties());
    ensure!(
        selection.depth.is_none_or(|depth| depth > played),
        "--depth counts from the start of the game, and this position is after move {played}"
    );
    if args.to.is_some() && selection == Selection::default() && book.len() > TREE_POSITIONS {
        selection.positions = Some(TREE_POSITIONS);
        output::note(&format!(
            "The tree has the best {TREE_POSITIONS} positions; --positions sets that."
        ));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    match args.to {
        Some(TreeFormat::Sgf) => {
            writeln!(out, "{}", sgf::display(&tree(&book, stem, &selection)?))?
        }
        Some(TreeFormat::Pgn) => {
            writeln!(out, "{}", pgn::display(&tree(&book, stem, &selection)?))?
        }
        None => book.visit_lines(stem.position(), &selection, |line| {
            print_line(&mut out, &stem, line, args.json)
        })?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Prints the moves of `stem` and `line`, and the value of the last for Black.
fn print_line(out: &mut dyn Write, stem: &Game, line: &[BookMove], json: bool) -> Result<()> {
    let mut game = stem.clone();
    line.iter().try_for_each(|known| game.play(known.mv()))?;
    let last = line[line.len() - 1];
    let score = if game.position().side() == Color::White { last.value() } else { -last.value() };
    let (moves, score) = (transcript::display(&game).to_string(), score.discs());
    match json {
        true => writeln!(
            out,
            "{}",
            json!({"line": moves, "black_score": score, "level": last.level()})
        )?,
        false => writeln!(out, "{moves} {score:+.2}")?,
    }
    Ok(())
}

/// The lines as one record. The best is its main line, and each move has its value.
fn tree(book: &Book, stem: Game, selection: &Selection) -> Result<Record, IllegalMove> {
    let (start, stem_moves) = (stem.position(), Vec::from_iter(stem.moves()));
    let (mut record, mut previous) = (Record::from(stem), Vec::new());
    book.visit_lines(start, selection, |line| {
        let shared = line.iter().zip(&previous).take_while(|(a, b)| a == b).count();
        let mut moves = stem_moves.clone();
        moves.extend(line[..shared].iter().map(BookMove::mv));
        for known in &line[shared..] {
            moves.push(known.mv());
            record.annotate(&moves, |note| note.eval = Some(known.value().discs()))?;
        }
        if previous.is_empty() {
            record.make_main_line(&moves)?;
        }
        previous = line.to_vec();
        Ok(())
    })?;
    Ok(record)
}
