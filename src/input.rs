//! Turns INPUT arguments into records: a file, `-` for stdin, a board or a move list.

use std::ffi::{OsStr, OsString};
use std::{fmt, io, iter, path::Path, sync::Arc};

use anyhow::{Context, Result, anyhow, bail};
use outflank_board::{Color, Position};
use outflank_records::{self as records, Reader, Record, obf};

/// The INPUT arguments of a subcommand.
#[derive(clap::Args)]
pub struct Inputs {
    /// A file of games or positions, `-` for stdin, a board ("<64 squares> X") or moves (f5d6c3)
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<OsString>,
}

impl Inputs {
    /// Every record in order, read only when it is asked for. A bad record, a missing file or an
    /// input with no record gives an error that names its place, and the rest still follows.
    pub fn records(&self) -> impl Iterator<Item = Result<Input>> + Send + use<> {
        self.inputs.clone().into_iter().flat_map(|argument| read(&argument))
    }

    /// Whether a writer may be waiting for each answer before it sends more.
    pub fn may_be_interactive(&self) -> bool {
        self.inputs.iter().any(|argument| argument == "-" || !Path::new(argument).is_file())
    }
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
    let mut inputs = read(argument.as_ref());
    let first = inputs.next().context("no position was given")??;
    if let Some(second) = inputs.next() {
        bail!("{}: this is a second position, but only one is wanted", second?.place);
    }
    Ok(first.record.position())
}

type Entries = Box<dyn Iterator<Item = (records::Place, Result<Record, records::Error>)> + Send>;

fn read(argument: &OsStr) -> Box<dyn Iterator<Item = Result<Input>> + Send> {
    let (name, entries) = open(argument);
    let source = Arc::<str>::from(name);
    let entries = entries.and_then(|mut entries| {
        let first = entries.next().context("there is no game or position in it")?;
        Ok(iter::once(first).chain(entries))
    });
    match entries {
        Err(error) => Box::new(iter::once(Err(error.context(source)))),
        Ok(entries) => Box::new(entries.map(move |(within, record)| {
            let place = Place { source: source.clone(), within };
            match record {
                Ok(record) => Ok(Input { place, record }),
                Err(error) => Err(anyhow!(error).context(place)),
            }
        })),
    }
}

/// An argument's name for messages, and its records. A file that exists wins over other readings.
fn open(argument: &OsStr) -> (String, Result<Entries>) {
    fn boxed<R: io::Read + Send + 'static>(
        reader: Result<Reader<R>, records::Error>,
    ) -> Result<Entries> {
        Ok(Box::new(reader?))
    }
    let (path, text) = (Path::new(argument), argument.to_string_lossy());
    if argument == "-" {
        ("stdin".into(), boxed(Reader::new(io::stdin())))
    } else if path.exists() || resembles_path(&text) {
        (text.into(), boxed(Reader::open(path)))
    } else {
        (quoted(text.trim()), typed_records(&text))
    }
}

/// The records in an argument's own text, which have no place within it worth naming.
fn typed_records(text: &str) -> Result<Entries> {
    let records = match resembles_board(text) && !text.contains('\n') {
        true => vec![obf::parse(text)],
        false => Reader::new(text.as_bytes())?.map(|(_, record)| record).collect(),
    };
    if records.is_empty() {
        bail!("there is no such file, and it is not a board or a move list");
    }
    Ok(Box::new(records.into_iter().map(|record| (records::Place::default(), record))))
}

fn quoted(text: &str) -> String {
    const SHOWN: usize = 70;
    let ellipsis = if text.chars().count() > SHOWN { "..." } else { "" };
    format!("{:?}{ellipsis}", text.chars().take(SHOWN).collect::<String>())
}

/// Whether a missing file is meant, even if its name begins like moves, as `f5d6.txt` does.
fn resembles_path(text: &str) -> bool {
    let is_word = |text: &str| text.len() > 1 && text.bytes().all(|it| it.is_ascii_alphabetic());
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| is_word(extension));
    let has_folder = text.contains(['/', '\\']) && !text.contains([' ', '[']);
    (has_extension || has_folder) && !obf::resembles(text)
}

/// No flag is nearly as long as a board, so a long word with dashes is one however mistyped.
fn resembles_board(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    !word.contains('=') && (obf::resembles(text) || (word.starts_with('-') && word.len() >= 56))
}

/// The program's arguments, with each board made into one argument that clap takes as a value.
pub fn command_line() -> impl Iterator<Item = OsString> {
    let mut arguments = std::env::args_os().peekable();
    iter::from_fn(move || {
        let argument = arguments.next()?;
        let Some(board) = argument.to_str().filter(|text| resembles_board(text)) else {
            return Some(argument);
        };
        // A space in front hides the dashes from clap, and means nothing in a board.
        let mut joined = OsString::from(if board.starts_with('-') { " " } else { "" });
        joined.push(board);
        if let Some(side) = arguments.next_if(|next| !board.contains(' ') && is_side(next)) {
            joined.extend([" ".into(), side]);
        }
        Some(joined)
    })
}

fn is_side(argument: &OsStr) -> bool {
    let text = argument.to_string_lossy().to_lowercase();
    let text = text.trim_end_matches(';');
    matches!(text, "black" | "white") || text.parse().ok().and_then(Color::from_symbol).is_some()
}
