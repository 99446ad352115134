//! The protocols by which GUIs, match runners and scripts talk to an Othello player.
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
//!
//! Without the default feature `os` the crate builds for WebAssembly, and has no [`Connection`].

mod board;
#[cfg(feature = "os")]
mod connection;
#[cfg(feature = "os")]
mod edax;
#[cfg(feature = "os")]
mod gtp;
#[cfg(feature = "os")]
mod nboard;
#[cfg(feature = "os")]
mod protocol;

pub use outflank_player::{Choice, Clock, Player, Settings, Skill};
#[cfg(feature = "os")]
pub use {connection::Connection, protocol::Protocol};

/// Internal: for the sibling `outflank-*` crates only, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "os")]
    pub use crate::gtp::{Contestant, Session as GtpSession};

    pub mod board {
        pub use crate::board::{Action, Job, MAX_MESSAGE_BYTES, Session, reviewed_game};
    }

    #[cfg(feature = "os")]
    pub mod edax {
        pub use crate::edax::{Error, Invocation, OptionError, Task, USAGE};
    }
}
