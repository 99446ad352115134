//! How to choose an Othello move: an engine, an opening book, a skill and a clock as one [`Player`].
//!
//! A player reads and prints nothing, and keeps no game. A front end gives it a position:
//!
//! ```
//! use outflank_board::Position;
//! use outflank_engine::{Engine, Options, Stop};
//! use outflank_player::{Player, Settings, Skill};
//!
//! let mut settings = Settings::default();
//! settings.skill = Skill::new(3);
//! settings.seed = Some(1);
//! let mut player = Player::new(Engine::new(Options::default())?, settings);
//!
//! let choice = player.choose(Position::START, None, &Stop::default());
//! assert!(Position::START.play(choice.mv).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without the default feature `os` the crate builds for WebAssembly. It then has no book files,
//! and its random choices vary only with [`Settings::seed`].

mod book_policy;
mod clock;
mod hint;
pub mod people;
mod player;
mod settings;
mod skill;

pub use clock::Clock;
pub use hint::{Hint, Valuation};
pub use people::{People, PeopleError, Shares};
pub use player::{Choice, Player};
pub use settings::{Reach, Settings};
pub use skill::Skill;
