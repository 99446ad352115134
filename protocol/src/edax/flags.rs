//! Edax's arguments, and its files of options.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::options::{OptionError, Options};
use super::{Notify, VERSION};
use crate::Protocol;

/// Edax reads this file from its working folder, before its arguments.
const DEFAULT_OPTION_FILE: &str = "edax.ini";
/// A file with every option takes 2 KB.
const LARGEST_OPTION_FILE: u64 = 1 << 20;

/// The answer to `-help`.
pub const USAGE: &str = "\
Usage: outflank edax [-solve FILE | -gtp | -nboard] [OPTIONS]

Takes Edax's flags and prints its layouts, as does this program under any name that contains \"edax\".
With no task, it is Edax's console: f5, pass, go, hint N, setboard BOARD SIDE, play MOVES,
force MOVES, init, new, undo, redo, book on|off|load FILE, solve FILE, stop, quit, exit, and any
option without its dash.

  -l, -level N               0 to 60, where 60 always solves (21)
  -d, -depth N               overrides the level's depth in -solve
  -selectivity N             likewise: 0 to 5 for 73, 87, 95, 98, 99 and 100%
  -alpha N, -beta N          the window of -solve (-64, 64)
  -n, -n-tasks N             threads (all cores)
  -h, -hash-table-size N     a table of 27 x 2^N bytes (21)
  -t, -game-time TIME        seconds or m:ss for a game
  -move-time TIME            the same for a move
  -q, -vv, -verbose N        verbosity 0, 2 or N (1)
  -width N                   where a row's moves are cut (80)
  -book-file FILE            a book to play from, never written to (data/book.dat)
  -book-usage on|off         (on)
  -book-randomness N         play book moves up to N discs worse than the best (0)
  -mode N                    move unasked as White (0), Black (1), both (2) or neither (3)
  -ponder on|off             think on the opponent's time (off)
  -repeat N                  play N games (1)
  -auto-quit on|off          exit when the last game is over (off)
  -auto-start on|off         begin a new game when one is over (off)
  -auto-swap on|off          change colours after each game (off)
  -echo on|off               print each command after its prompt (off)
  -o, -option-file FILE      read options from a file, as edax.ini is read
  -eval-file FILE            accepted; Outflank uses its own weights
  -v, -version";

/// What the arguments ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Commands on stdin.
    Console,
    /// The problems in this file.
    Solve(PathBuf),
    /// Another protocol, with Edax's levels and book.
    Serve(Protocol),
    /// Nothing but [`USAGE`].
    Help,
    /// Nothing but the version line, which parsing has given.
    Version,
}

/// A parsed command line.
#[derive(Debug)]
pub struct Invocation {
    /// The caller opens the input that this needs.
    pub task: Task,
    pub(super) options: Options,
}

impl Invocation {
    /// Reads `edax.ini`, if there is one, and then the arguments after the program's name.
    pub fn parse(arguments: &[OsString], notify: Notify<'_>) -> Result<Self, OptionError> {
        let (mut options, mut task, mut wants_version) = (Options::default(), Task::Console, false);
        if Path::new(DEFAULT_OPTION_FILE).is_file() {
            read_option_file(Path::new(DEFAULT_OPTION_FILE), &mut options, notify)?;
        }
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            let word = word.to_string_lossy();
            let name = word.trim_start_matches('-');
            let mut path =
                || words.next().map(PathBuf::from).ok_or(OptionError::NoValue(name.into()));
            match name {
                "edax" => task = Task::Console,
                "gtp" => task = Task::Serve(Protocol::Gtp),
                "nboard" => task = Task::Serve(Protocol::Nboard),
                "solve" => task = Task::Solve(path()?),
                "?" | "help" => return Ok(Self { task: Task::Help, options }),
                "v" | "version" if arguments.len() == 1 => task = Task::Version,
                "v" | "version" => wants_version = true,
                "q" => options.verbosity = 0,
                "vv" => options.verbosity = 2,
                // It ties each thread to a core, which changes no result.
                "cpu" => {}
                "o" | "option-file" => read_option_file(&path()?, &mut options, notify)?,
                _ => options.set(name, words.next().map(OsString::as_os_str), notify)?,
            }
        }
        if options.alpha >= options.beta {
            let (name, value) = ("beta".into(), options.beta.to_string());
            return Err(OptionError::BadValue { name, value, expected: "a score above alpha" });
        }
        let has_banner = matches!(task, Task::Solve(_)) && options.verbosity > 0;
        if has_banner || wants_version || task == Task::Version {
            notify(VERSION);
        }
        Ok(Self { task, options })
    }
}

/// As in Edax, a line that cannot be used does not end the run.
fn read_option_file(
    path: &Path,
    options: &mut Options,
    notify: Notify<'_>,
) -> Result<(), OptionError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|it| it.take(LARGEST_OPTION_FILE).read_to_end(&mut bytes));
    if read.map_err(|why| OptionError::File(path.into(), why.to_string()))? as u64
        == LARGEST_OPTION_FILE
    {
        return Err(OptionError::File(path.into(), "a file of options is below 1 MiB".into()));
    }
    let text = String::from_utf8_lossy(&bytes);
    for (index, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
        let line = line.split('#').next().unwrap_or_default().trim();
        if !line.is_empty()
            && let Err(error) = options.set_from_line(line, notify)
        {
            notify(&format!("warning: {}:{}: {error}", path.display(), index + 1));
        }
    }
    Ok(())
}
