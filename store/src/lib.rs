//! Files that survive a kill: atomic replacement, journals, locks, shards and fingerprints of jobs.
//!
//! This crate knows nothing of Othello. Only [`Shard`] is a stable interface; the rest serves the
//! other Outflank crates.

mod atomic;
mod error;
mod fingerprint;
mod journal;
mod lock;
mod output;
mod shard;

pub use shard::{ParseShardError, Shard};

/// Internal: for the other Outflank crates only, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::atomic::{remove_drafts, replace};
    pub use crate::error::Error;
    pub use crate::fingerprint::{Digest, Fingerprint};
    pub use crate::lock::Lock;
    pub use crate::output::{check_output, check_output_folder, check_stdout};

    pub mod journal {
        pub use crate::journal::{Framing, Reader, Writer, list, path, write_whole};
    }
}
