//! An Othello player, and the protocols by which GUIs and match runners talk to it.
//!
//! A [`Player`] chooses moves with an engine, within its limits, a [`Clock`] or a [`Skill`].
//! [`Protocol::serve`] puts it behind GTP or NBoard on any [`Connection`]:
//!
//! ```
//! use outflank_engine::{Engine, Options};
//! use outflank_protocol::{Connection, Player, Protocol, Settings, Skill};
//!
//! let mut settings = Settings::default();
//! settings.skill = Skill::new(3);
//! let mut player = Player::new(Engine::new(Options::default())?, settings);
//!
//! let mut replies = Vec::new();
//! let connection = Connection::new(&b"play b f5\ngenmove w\n"[..], &mut replies);
//! Protocol::Gtp.serve(&mut player, connection)?;
//! let replies = String::from_utf8(replies)?;
//! assert!(["f4", "d6", "f6"].iter().any(|mv| replies.contains(mv)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod connection;
mod gtp;
mod nboard;
mod player;
mod skill;

use std::io;

pub use clock::Clock;
pub use connection::Connection;
pub use player::{Choice, Player, Settings};
pub use skill::Skill;

/// What the engine calls itself.
const NAME: &str = "Outflank";

/// A language between a client and an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Go Text Protocol, version 2, as Othello programs speak it.
    Gtp,
    /// The NBoard protocol, versions 1 and 2.
    Nboard,
}

impl Protocol {
    /// Waits for the client's first word, and leaves it to be answered.
    pub fn detect(connection: &mut Connection<'_>) -> Self {
        if connection.first_word() == Some("nboard") { Self::Nboard } else { Self::Gtp }
    }

    /// Answers requests until `quit` or the end of input. Only a failure to write is an error.
    pub fn serve(self, player: &mut Player, connection: Connection<'_>) -> io::Result<()> {
        match self {
            Self::Gtp => gtp::serve(player, connection),
            Self::Nboard => nboard::serve(player, connection),
        }
    }
}
