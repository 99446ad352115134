//! Edax's command line: its flags, `-solve FILE` and its console, over a [`Player`].
//! `docs/edax.md` says what is supported.

mod console;
mod draw;
mod flags;
mod game;
mod level;
mod options;
mod row;
mod solve;

use std::fs::File;
use std::io::{self, BufReader, ErrorKind};
use std::path::Path;

use outflank_book::Book;
use outflank_engine::{Engine, EngineError};

use outflank_player::{Player, Settings};

use crate::{Connection, Protocol};
pub use flags::{Invocation, Task, USAGE};
use options::Options;
pub use options::{Notify, OptionError};

/// What `-version` prints. Edax's own line begins "Edax version".
pub const VERSION: &str =
    concat!("Outflank version ", env!("CARGO_PKG_VERSION"), ", taking Edax's command line");

/// Why an [`Invocation`] cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The table or the threads cannot be had.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// Stdout is closed or full.
    #[error("cannot write the output")]
    Output(#[from] io::Error),
}

impl Invocation {
    /// Does the task. For [`Task::Solve`], the connection's input is the file of problems.
    pub fn run(self, connection: Connection<'_>, notify: Notify<'_>) -> Result<(), Error> {
        let Self { mut options, task, .. } = self;
        let mut player = Player::new(Engine::new(options.engine())?, Settings::default());
        let protocol = match task {
            Task::Help | Task::Version => return Ok(()),
            Task::Solve(path) => {
                return Ok(solve::run(&options, &mut player, &path, connection, notify)?);
            }
            Task::Console => return console::run(options, &mut player, connection, notify),
            Task::Serve(protocol) => protocol,
        };
        if options.game_time.is_some() {
            notify("warning: `game-time` has no effect, since the client sets the clock");
        }
        if protocol == Protocol::Nboard {
            // Without `-level`, the client's `set depth` must be free to go beyond the default.
            options.level.get_or_insert(level::HIGHEST);
        }
        options.configure(player.settings_mut());
        player.settings_mut().fixed_book = read_book(&options, notify);
        Ok(protocol.serve(&mut player, connection)?)
    }
}

/// The book that the options ask for. As in Edax, a missing file is an empty book.
fn read_book(options: &Options, notify: Notify<'_>) -> Option<Book> {
    let path = options.book()?;
    match read_either_format(path) {
        Ok(book) => return Some(book),
        Err(outflank_book::Error::Io(error)) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => notify(&format!("warning: {} is not used: {error}", path.display())),
    }
    None
}

fn read_either_format(path: &Path) -> Result<Book, outflank_book::Error> {
    match Book::open(path) {
        Err(outflank_book::Error::NeedsImport) => {
            Book::read_edax(BufReader::new(File::open(path)?))
        }
        result => result,
    }
}
