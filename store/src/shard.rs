use std::{fmt, str::FromStr};

/// One of several parts of some work, written `I/N` and counted from 0. Item `k` belongs to
/// part `k mod N`. The default is the whole, `0/1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Far above the size of any job array, and low enough to list the missing shards.
    const MAX_COUNT: usize = 1_000_000;

    /// Part `index` of `count`, if there is such a part. There are at most a million.
    pub fn new(index: usize, count: usize) -> Option<Self> {
        (index < count && count <= Self::MAX_COUNT).then_some(Self { index, count })
    }

    /// Which part this is.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// Whether the item with this number, counted from 0, belongs to this part.
    pub fn holds(self, item: u64) -> bool {
        item % self.count as u64 == self.index as u64
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Text that names no shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a shard as I/N, with I from 0 to N-1 and N at most a million: 0/4 to 3/4")]
#[non_exhaustive]
pub struct ParseShardError;

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        let parts = text.split_once('/');
        parts.and_then(|(i, n)| Self::new(number(i)?, number(n)?)).ok_or(ParseShardError)
    }
}
