//! Othello positions and games to and from text and files.
//!
//! A [`Record`] is a game with its players, result, notes and variations; a position is a game with
//! no moves. A [`Reader`] streams records from a file of any format, and goes on after a bad one.
//! Each text format has a module, with `parse` and `display` for a single record. A [`Format`] also
//! counts what it cannot hold.
//!
//! ```
//! use outflank_records::{Reader, ggf, transcript};
//!
//! let file = "My games\n1. F5 D6 2. C3\nf5f5\n";
//! let mut reader = Reader::new(file.as_bytes())?;
//!
//! let (_, record) = reader.next().unwrap();
//! let mut record = record?;
//! assert_eq!(transcript::display(record.game()).to_string(), "f5d6c3");
//! record.black.name = Some("Ada [2]".into());
//! assert_eq!(ggf::parse(&ggf::display(&record).to_string())?, record);
//!
//! let (place, record) = reader.next().unwrap();
//! assert_eq!(place.line(), Some(3));
//! assert_eq!(record.unwrap_err().to_string(), "move 2 (f5) is illegal: f5 is already taken");
//! # Ok::<(), outflank_records::Error>(())
//! ```

// What a record is.
mod date;
mod error;
mod note;
mod record;
mod result;
mod time_control;
mod tree;

// Small pieces of text, which all formats share.
mod columns;
mod encoding;
mod field_names;
mod normalize;
mod number;
mod result_text;
mod side;
mod variant;

// One record: by a grammar, from named values, or by guessing.
mod fields;
mod formats;
mod guess;
pub mod obf;
pub mod transcript;

// Many records.
mod filter;
mod limits;
mod name;
mod omissions;
mod output;
mod place;
mod reader;
mod unique;

pub use encoding::Encoding;
pub use error::Error;
pub use filter::{Filter, Years};
pub use formats::wthor::WthorNames;
pub use formats::{csv, ggf, labelled, pgn, sgf};
pub use name::NameQuery;
pub use note::{Mark, MoveNote, Tag};
pub use omissions::{Omissions, ReadingReport};
pub use output::Format;
pub use place::Place;
pub use reader::Reader;
#[cfg(feature = "os")]
pub use reader::files_in;
pub use record::{Expected, PlayerInfo, Record, Unread};
pub use result::{Ending, GameResult};
pub use time_control::{ParseTimeControlError, TimeControl};
pub use tree::Node;
pub use unique::Unique;
