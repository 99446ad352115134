//! Turns INPUT arguments into records: a file, a folder, `-` for stdin, a board or a move list.

mod command_line;
mod opening;
mod selection;
mod source;
pub mod start;

use std::ffi::{OsStr, OsString};
use std::sync::{Arc, OnceLock};
use std::{fmt, iter, path::Path};

use anyhow::{Context, Result, bail};
use outflank_board::Position;
use outflank_records::{self as records, Encoding, Record};
use outflank_store::check_stdout;
use outflank_study::is_one_game;

pub use command_line::command_line;
pub use opening::named_opening;
pub use selection::{Selection, Side};

/// The value of `--encoding`, which holds for every file that a command reads.
pub static ENCODING: OnceLock<Encoding> = OnceLock::new();

/// The encoding of text files that do not name their own.
pub fn encoding() -> Encoding {
    ENCODING.get().copied().unwrap_or_default()
}

/// The INPUT arguments of a subcommand, with the options that choose from them.
#[derive(clap::Args)]
pub struct Inputs {
    /// A file or folder of games or positions, `-` for stdin, a board ("<64 squares> X") or moves
    /// (f5d6c3)
    #[arg(value_name = "INPUT", required = true)]
    pub arguments: Vec<OsString>,
    #[command(flatten)]
    pub selection: Selection,
}

impl Inputs {
    /// Every selected record in order, read only when it is asked for. A bad record, a missing file
    /// or an input with no record gives an error that names its place, and the rest still follows.
    pub fn records(&self) -> impl Iterator<Item = Result<Input>> + Send + use<> {
        self.indexed().map(|(_, input)| input)
    }

    /// As [`Self::records`], with each record's number in the input. It counts from 1, and counts
    /// bad records and those left out. All positions of one game have that game's number.
    pub fn indexed(&self) -> Box<dyn Iterator<Item = (u64, Result<Input>)> + Send> {
        let checked = check_stdout(&self.arguments).map_err(anyhow::Error::from);
        let mut selector = match checked.and_then(|()| self.selection.selector()) {
            Ok(selector) => selector,
            Err(error) => return Box::new(iter::once((1, Err(error)))),
        };
        let records = self.sources().into_iter().flat_map(|it| source::read(&it, encoding()));
        let mut records = (1..).zip(records);
        let batches = iter::from_fn(move || {
            let Some((index, record)) = records.next() else {
                selector.finish();
                return None;
            };
            Some(match record {
                Err(error) => vec![(index, Err(error))],
                Ok((place, record)) => {
                    let input = |record| (index, Ok(Input { place: place.clone(), record }));
                    selector.select(record, &place).into_iter().map(input).collect()
                }
            })
        });
        Box::new(batches.flatten())
    }

    /// The arguments, or the one game that they are if it was pasted without quotes.
    fn sources(&self) -> Vec<OsString> {
        match is_unquoted_game(&self.arguments) {
            true => vec![self.arguments.join(OsStr::new(" "))],
            false => self.arguments.clone(),
        }
    }

    /// Whether a writer may be waiting for each answer before it sends more.
    pub fn may_be_interactive(&self) -> bool {
        let is_on_disk = |path: &Path| path.is_file() || path.is_dir();
        self.arguments.iter().any(|argument| argument == "-" || !is_on_disk(Path::new(argument)))
    }
}

/// Whether the arguments are the moves of one game, which the shell has split at its spaces.
pub fn is_unquoted_game(arguments: &[OsString]) -> bool {
    let words: Option<Vec<_>> = arguments.iter().map(|it| it.to_str()).collect();
    words.is_some_and(|words| is_one_game(&words) && !words.iter().any(|it| Path::new(it).exists()))
}

/// A record, and where it came from.
pub struct Input {
    pub place: Place,
    pub record: Record,
}

/// Prints as `ffo.obf:12`, `club.pgn:40 (game 3)` or `WTH_2001.wtb (game 3)`.
#[derive(Clone)]
pub struct Place {
    source: Arc<str>,
    within: records::Place,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        if let Some(line) = self.within.line() {
            write!(f, ":{line}")?;
        }
        self.within.game().map_or(Ok(()), |game| write!(f, " (game {game})"))
    }
}

/// The position of an argument that must hold exactly one: a game gives its last.
pub fn one_position(argument: impl AsRef<OsStr>) -> Result<Position> {
    let mut records = source::read(argument.as_ref(), encoding());
    let (_, first) = records.next().context("no position was given")??;
    if let Some(second) = records.next() {
        bail!("{}: this is a second position, but only one is wanted", second?.0);
    }
    Ok(first.position())
}
