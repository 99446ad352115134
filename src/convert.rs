//! `outflank convert`: writes games and positions in another format.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use outflank_records::{self as records, Omissions};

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
    /// Smart Game Format, with variations and notes
    Sgf,
    /// Tags and numbered moves, with variations and notes
    Pgn,
    /// Each game's last position, or a position with its scores
    Obf,
    /// A header, and then a row for each game: players, result, moves and last position
    Csv,
}

impl From<Format> for records::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Transcript => Self::Transcript,
            Format::Ggf => Self::Ggf,
            Format::Sgf => Self::Sgf,
            Format::Pgn => Self::Pgn,
            Format::Obf => Self::Obf,
            Format::Csv => Self::Csv,
        }
    }
}

pub fn run(mut args: Args) -> anyhow::Result<ExitCode> {
    args.inputs.selection.compares_moves = !matches!(args.to, Format::Obf);
    let (format, mut losses) = (records::Format::from(args.to), Omissions::default());
    let mut out = BufWriter::new(io::stdout().lock());
    let flush_each = args.inputs.may_be_interactive();
    // It waits for the first record, so that a refused run writes nothing.
    let mut header = format.header();
    for input in args.inputs.records() {
        match input {
            Ok(input) => {
                header.take().map_or(Ok(()), |header| writeln!(out, "{header}"))?;
                writeln!(out, "{}", format.display(&input.record))?;
                format.count_losses(&input.record, &mut losses);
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
    format.warning(&losses).iter().for_each(|warning| output::warn(warning));
    Ok(ExitCode::SUCCESS)
}
