//! Othello positions and games to and from text and files.
//!
//! A [`Record`] is a game with what is known about it; a position is a game with no moves.
//! A [`Reader`] streams records from a file of any format, and goes on after a bad one.
//! Each text format has a module, with `parse` and `display` for a single record.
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

mod clock;
pub mod csv;
mod date;
mod error;
mod fields;
mod filter;
mod formats;
mod grid;
mod json;
mod name;
mod normalize;
mod note;
mod number;
pub mod obf;
mod reader;
mod record;
mod result;
mod result_text;
mod side;
pub mod transcript;
mod tree;
mod unique;
mod variant;

pub use clock::Clock;
pub use error::Error;
pub use filter::{Filter, Years};
pub use formats::{ggf, pgn, sgf};
pub use name::NameQuery;
pub use note::{Mark, MoveNote, Tag};
#[cfg(feature = "os")]
pub use reader::files_in;
pub use reader::{Place, Reader, WthorNames};
pub use record::{Expected, Player, Record, Unread};
pub use result::{Ending, GameResult};
pub use tree::Node;
pub use unique::Unique;
