//! Othello positions and games to and from text and files.
//!
//! ```
//! use outflank_records::{ggf, transcript};
//!
//! let mut record = transcript::parse("1. F5 D6 2. C3")?;
//! record.black.name = Some("Ada [2]".into());
//! let line = ggf::display(&record).to_string();
//! assert_eq!(ggf::parse(&line)?, record);
//! # Ok::<(), outflank_records::Error>(())
//! ```

mod clock;
mod error;
pub mod ggf;
mod record;
mod result;
pub mod transcript;

pub use clock::Clock;
pub use error::Error;
pub use record::{Expected, MoveNote, Player, Record};
pub use result::{Ending, GameResult};
