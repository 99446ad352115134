//! Files that survive a kill: atomic replacement, journals, locks, shards and fingerprints of jobs.
//!
//! This crate knows nothing of Othello. Only [`Shard`] is a stable interface; the rest serves the
//! other Outflank crates.

mod atomic;
mod error;
mod fingerprint;
pub mod journal;
mod lock;
mod output;
mod shard;

pub use atomic::{remove_drafts, replace};
pub use error::Error;
pub use fingerprint::{Digest, Fingerprint};
pub use lock::Lock;
pub use output::{check_output, check_output_folder, check_stdout};
pub use shard::{ParseShardError, Shard};
