//! The protocols by which GUIs, match runners and scripts talk to an Othello player.
//!
//! A [`Player`] chooses moves with an engine, within its limits, a [`Clock`] or a [`Skill`].
//! [`Protocol::serve`] puts it behind GTP or NBoard on any [`Connection`]:
//!
//! ```
//! use outflank_engine::{Engine, Options};
//! use outflank_player::{Player, Settings, Skill};
//! use outflank_protocol::{Connection, Protocol};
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

pub mod board;
#[cfg(feature = "os")]
mod connection;
#[cfg(feature = "os")]
pub mod edax;
#[cfg(feature = "os")]
mod gtp;
#[cfg(feature = "os")]
mod nboard;
#[cfg(feature = "os")]
mod protocol;

#[cfg(feature = "os")]
pub use gtp::{Contestant, GtpSession};
#[cfg(feature = "os")]
pub use {connection::Connection, protocol::Protocol};

/// What the engine calls itself.
#[cfg(feature = "os")]
const NAME: &str = "Outflank";
