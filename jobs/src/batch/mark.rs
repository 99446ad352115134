use outflank_records::{Record, obf};
use serde::{Deserialize, Serialize};

/// Identifies a prefix of the input: the number of its items, and a checksum of them all. A result
/// is saved with the mark of its item, so that a run which resumes notices a changed input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct InputMark {
    count: u64,
    checksum: u32,
}

impl InputMark {
    /// The mark of the next item, which is a record or else a bad one.
    pub fn after(self, record: Option<&Record>) -> Self {
        let text = record.map_or("?".into(), |record| obf::display(record).to_string());
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(text.as_bytes());
        Self { count: self.count + 1, checksum: hasher.finalize() }
    }

    /// The number of items up to and including this one.
    pub fn count(self) -> u64 {
        self.count
    }
}
