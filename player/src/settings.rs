//! What a front end can set about a player.

use outflank_book::Book;
#[cfg(feature = "os")]
use outflank_book::BookFile;
use outflank_engine::Limits;
use rand::{SeedableRng, rngs::StdRng};

use crate::{People, Skill};

/// How a [`Player`](crate::Player) plays.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Caps every search, whatever the clock or a client allows. With no limit and no clock, a
    /// move takes about a second.
    pub limits: Limits,
    /// Gives levels another program's meaning in moves and hints. It is called with a level and
    /// the number of empty squares.
    pub level_reach: Option<fn(u32, u32) -> Reach>,
    /// Makes its moves, but not its hints, those of a person.
    pub skill: Option<Skill>,
    /// The model that a skill draws its moves from.
    pub people: People,
    /// The book to play from and to learn into.
    #[cfg(feature = "os")]
    pub book: Option<BookFile>,
    /// The book to play from if there is no book file. Nothing is learned into it.
    pub fixed_book: Option<Book>,
    /// Replaces [`outflank_book::Preference::MARGIN`].
    pub book_margin: Option<f64>,
    /// Makes its random choices repeatable. It is read once, when the player is made.
    pub seed: Option<u64>,
    /// Lets it think on the opponent's time.
    pub ponder: bool,
}

/// How far and how carefully a search looks ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// See [`Limits::depth`].
    pub depth: u32,
    /// See [`Limits::selectivity`].
    pub selectivity: u32,
}

impl Settings {
    pub(crate) fn book_in_use(&self) -> Option<&Book> {
        #[cfg(feature = "os")]
        if let Some(file) = &self.book {
            return Some(file.book());
        }
        self.fixed_book.as_ref()
    }

    pub(crate) fn rng(&self) -> StdRng {
        #[cfg(feature = "os")]
        if self.seed.is_none() {
            return StdRng::from_os_rng();
        }
        StdRng::seed_from_u64(self.seed.unwrap_or_default())
    }
}
