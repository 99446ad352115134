use std::path::Path;

use outflank_store::Fingerprint;
use outflank_store::Shard;
use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::{error::Error, text};

/// What a shard's journal says of its batch, before the results.
#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(with = "text")]
    pub shard: Shard,
    #[serde(rename = "settings")]
    pub question: Question,
    /// The digests of the weights and the book. A folder of release 47adc3a has only their names.
    pub contents: Option<Fingerprint>,
}

impl Header {
    /// Refuses the journal at `path`, whose header is `saved`, if it is of another batch.
    pub fn check(&self, saved: &Self, path: &Path) -> Result<(), Error> {
        let (ours, theirs) = (self.shard.count(), saved.shard.count());
        if ours != theirs {
            let why = format!("it is of a batch in {theirs} shards, not {ours}");
            return Err(Error::refused(path, why));
        }
        let [files, saved_files] = match (&self.contents, &saved.contents) {
            (Some(ours), Some(theirs)) => [ours.clone(), theirs.clone()],
            _ => [self.question.file_names(), saved.question.file_names()],
        };
        let saved = saved.question.add_options(saved_files);
        Ok(self.question.add_options(files).check(&saved, path)?)
    }
}
