//! `outflank convert`: writes games and positions in another format.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use outflank_records::{Record, csv, ggf, obf, pgn, sgf, transcript};

use crate::{input::Inputs, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Squares only, one game a line
    Transcript,
    /// As for NBoard and the GGS server, one game a line
    Ggf,
    /// Smart Game Format, one game a line
    Sgf,
    /// Tags and numbered moves
    Pgn,
    /// Each game's last position, or a position with its scores
    Obf,
    /// A header, and then a row for each game: players, result, moves and last position
    Csv,
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    args.inputs.selection.compares_moves = !matches!(args.to, Format::Obf);
    let mut out = BufWriter::new(io::stdout().lock());
    let flush_each = args.inputs.may_be_interactive();
    // It waits for the first record, so that a refused run writes nothing.
    let mut header = matches!(args.to, Format::Csv).then_some(csv::HEADER);
    for input in args.inputs.records() {
        match input {
            Ok(input) => {
                header.take().map_or(Ok(()), |header| writeln!(out, "{header}"))?;
                write(&mut out, &input.record, args.to)?;
            }
            Err(error) => {
                let flushed = out.flush();
                output::report(error);
                flushed?;
            }
        }
        if flush_each {
            out.flush()?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn write(out: &mut impl Write, record: &Record, format: Format) -> io::Result<()> {
    match format {
        Format::Transcript => writeln!(out, "{}", transcript::display(record.game())),
        Format::Ggf => writeln!(out, "{}", ggf::display(record)),
        Format::Sgf => writeln!(out, "{}", sgf::display(record)),
        Format::Pgn => writeln!(out, "{}", pgn::display(record)),
        Format::Obf => writeln!(out, "{}", obf::display(record)),
        Format::Csv => writeln!(out, "{}", csv::display(record)),
    }
}
