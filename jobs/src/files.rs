//! How batches and splits use the journals and locks of `outflank-store`.

use std::path::Path;

use outflank_store::Lock;
use outflank_store::journal::{Framing, Reader, Writer};
use serde::{Serialize, de::DeserializeOwned};

use crate::error::Error;

pub const FRAMING: Framing = Framing::Checksummed;

/// Makes the folder of `journal`, and keeps other processes from writing that journal.
pub fn claim(journal: &Path) -> Result<Lock, Error> {
    let path = journal.with_extension("lock");
    let lock = Lock::try_acquire(&path).map_err(Error::io(journal))?;
    lock.ok_or_else(|| Error::refused(journal, "another process is working on it"))
}

/// A journal with its header, unless it is missing or has no header yet.
pub fn open<H: DeserializeOwned>(journal: &Path) -> Result<Option<(Reader, H)>, Error> {
    Ok(Reader::open(journal, FRAMING)?)
}

/// Appends after the first `length` bytes. A new journal gets its header at once, so that shards
/// which start later can compare theirs.
pub fn resume(journal: &Path, length: u64, header: &impl Serialize) -> Result<Writer, Error> {
    let mut writer = Writer::resume(journal, FRAMING, length, header)?;
    writer.begin()?;
    Ok(writer)
}
