//! Sizes beyond which input is refused. Each is far above real use.

use crate::error::Error;

/// A line of text with no grammar.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

/// A game in GGF, SGF or PGN, or a JSON value. That is a tree of some four million moves, or about
/// 20,000 games of Othello Quest.
pub(crate) const MAX_RECORD_BYTES: usize = 32 << 20;

pub(crate) fn too_large(what: &str, limit: usize) -> Error {
    Error::malformed(format!("the {what} is over the limit of {} MiB", limit >> 20))
}
