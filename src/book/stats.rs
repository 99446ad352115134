//! `outflank book stats`: what a book holds.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use outflank_book::{Count, Stats};
use serde_json::{Value, json};

use super::{positions, read};

#[derive(clap::Args)]
pub struct Args {
    /// The book to read [default: the built-in book with what it has learned]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let stats = read(args.book.as_deref())?.stats();
    let print = if args.json { print_json } else { print_tables };
    print(&mut io::stdout().lock(), &stats)?;
    Ok(ExitCode::SUCCESS)
}

fn print_json(out: &mut dyn Write, stats: &Stats) -> io::Result<()> {
    let object = |Count { positions, study_only, solved, .. }: &Count| json!({"positions": positions, "study_only": study_only, "solved": solved});
    let rows = |name: &str, counts: &BTreeMap<u32, Count>| {
        let row = |(&number, count): (&u32, &Count)| {
            let mut row = object(count);
            row[name] = number.into();
            row
        };
        counts.iter().map(row).collect::<Value>()
    };
    let mut all = object(&stats.total);
    all["by_depth"] = rows("depth", &stats.by_depth);
    all["by_level"] = rows("level", &stats.by_level);
    writeln!(out, "{all}")
}

fn print_tables(out: &mut dyn Write, stats: &Stats) -> io::Result<()> {
    let Count { positions: size, study_only, solved, .. } = stats.total;
    writeln!(
        out,
        "The book has {}: {study_only} for study only, {solved} solved.",
        positions(size)
    )?;
    for (name, counts) in [("level", &stats.by_level), ("depth", &stats.by_depth)] {
        writeln!(out, "\n{name}   positions  study only      solved")?;
        for (number, Count { positions, study_only, solved, .. }) in counts {
            writeln!(out, "{number:5} {positions:11} {study_only:11} {solved:11}")?;
        }
    }
    Ok(())
}
