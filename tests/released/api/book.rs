use outflank_board::{Game, Move, Position};
use outflank_book::*;
use outflank_engine::{Engine, Stop};
use rand::Rng;

use super::prelude::*;

constants! { outflank_book: DEFAULT_LEVEL: u32 }

functions! { outflank_book:
    fn opening_name(game: &Game) -> Option<&'static str>;
}

implements! { Book: Clone + Default + Eq + Debug + AutoTraits }
functions! { Book:
    fn built_in() -> Book;
    fn open(path: impl AsRef<Path>) -> Result<Book, Error>;
    fn len(&self) -> usize;
    fn is_empty(&self) -> bool;
    fn moves(&self, position: Position) -> Vec<BookMove>;
    fn choose(&self, position: Position, choice: &Choice, rng: &mut impl Rng) -> Option<BookMove>;
    fn read_edax(input: impl Read) -> Result<Book, Error>;
    fn write_edax(&self, out: impl Write) -> io::Result<()>;
}

implements! { BookMove: Copy + Debug + Eq + AutoTraits }
functions! { BookMove:
    fn mv(&self) -> Move;
    fn score(&self) -> f64;
    fn level(&self) -> u32;
    fn is_link(&self) -> bool;
}

implements! { Choice: Copy + Debug + PartialEq + Default + AutoTraits }
fields! { Choice: margin: f64, contempt: f64 }
constants! { Choice: MARGIN: f64 }

implements! { Error: StdError + From<io::Error> + Send + Sync + Unpin }
variants! { Error:
    Io(io::Error), NotABook, NeedsImport, NotAnEdaxBook, Version { found: u32, known: u32 },
    Damaged(String), NoDataFolder
}

implements! { BookFile: Clone + Debug + AutoTraits }
functions! { BookFile:
    fn open(path: impl Into<PathBuf>) -> Result<BookFile, Error>;
    fn overlay(base: Book, path: impl Into<PathBuf>) -> Result<BookFile, Error>;
    fn user() -> Result<BookFile, Error>;
    fn user_path() -> Option<PathBuf>;
    fn book(&self) -> &Book;
    fn path(&self) -> Option<&Path>;
    fn learn(
        &mut self, games: &[Game], engine: &mut Engine, level: u32, stop: &Stop
    ) -> Result<usize, Error>;
    fn add(&mut self, addition: &Book) -> Result<(), Error>;
    fn grow(
        &mut self, growth: &Growth, engines: &mut [Engine], stop: &Stop, progress: impl FnMut(usize)
    ) -> Result<(), Error>;
}

implements! { Growth: Clone + Debug + Eq + Default + AutoTraits }
fields! { Growth: positions: usize, level: u32, start: Position }
