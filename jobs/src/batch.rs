//! The results of a batch, kept in a folder with a file for each shard.
//!
//! A shard saves each result the moment it is ready, so its file is only roughly in order. A
//! [`Pool`](crate::Pool) limits how roughly, and so reading in order takes little memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt::Debug, fs::File, sync::Mutex};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::journal::{self, Reader, Writer};
use crate::{Error, Shard, pool::lock, text};

const PREFIX: &str = "batch-";
/// How many lines to read each time that a shard's file is opened.
const LINES_AT_ONCE: usize = 32;

/// How far an input has been read: the number of its items so far, and a checksum of them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    count: u64,
    checksum: u32,
}

impl Mark {
    /// The mark of the next item, whose content is `text`.
    pub fn after(self, text: &str) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(text.as_bytes());
        Self { count: self.count + 1, checksum: hasher.finalize() }
    }

    /// The number of items up to and including this one.
    pub fn count(self) -> u64 {
        self.count
    }
}

#[derive(Serialize, Deserialize)]
struct Header<S> {
    #[serde(with = "text")]
    shard: Shard,
    settings: S,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry<R> {
    Result(Mark, R),
    /// The shard is complete, for the input that has this last mark.
    End(Mark),
}

/// Whether a batch has written to this folder.
pub fn is_in(dir: &Path) -> bool {
    journal::list(dir, PREFIX).is_ok_and(|paths| !paths.is_empty())
}

/// One shard's file, open for new results of type `R`.
pub struct Log<R> {
    path: PathBuf,
    writer: Mutex<Writer>,
    /// What earlier runs saved, and the highest count in it.
    saved: Option<(Mutex<Saved<R>>, u64)>,
    _lock: File,
}

impl<R: Serialize + DeserializeOwned> Log<R> {
    /// Makes or reopens a shard's file. `settings` is all that results depend on besides the
    /// input; a folder with other settings is refused.
    pub fn open<S>(dir: &Path, shard: Shard, settings: S) -> Result<Self, Error>
    where
        S: Serialize + DeserializeOwned + PartialEq + Debug,
    {
        let path = dir.join(format!("{PREFIX}{}", shard.file_suffix()));
        let lock = journal::claim(&path)?;
        let header = Header { shard, settings };
        // One other file stands for all. If shards race past this, `merge` refuses the mixture.
        for path in journal::list(dir, PREFIX)?.first().into_iter().chain([&path]) {
            if let Some((_, other)) = Reader::open(path)? {
                header.check_against(&other, path)?;
            }
        }
        let Survey { length, highest, .. } = survey(&path)?;
        let writer = Mutex::new(Writer::resume(&path, length, &header)?);
        let saved = Reader::open::<Header<S>>(&path)?.filter(|_| highest > 0);
        let saved = saved.map(|(reader, _)| (Mutex::new(Saved::new(reader, length)), highest));
        Ok(Self { path, writer, saved, _lock: lock })
    }

    /// The result that an earlier run saved for an item, if any. Ask roughly in order.
    pub fn recall(&self, mark: Mark) -> Result<Option<R>, Error> {
        let Some((saved, _)) = &self.saved else { return Ok(None) };
        match lock(saved).take(mark.count)? {
            Some((theirs, _)) if theirs != mark => Err(self.other_input()),
            found => Ok(found.map(|(_, result)| result)),
        }
    }

    /// Saves the result for an item.
    pub fn save(&self, mark: Mark, result: &R) -> Result<(), Error> {
        lock(&self.writer).append(&Entry::Result(mark, result))
    }

    /// Records that the shard is complete. `last` is the mark of the input's last item.
    pub fn finish(self, last: Mark) -> Result<(), Error> {
        if self.saved.as_ref().is_some_and(|&(_, highest)| highest > last.count) {
            return Err(self.other_input());
        }
        lock(&self.writer).append(&Entry::<R>::End(last))
    }

    fn other_input(&self) -> Error {
        Error::refused(&self.path, "its results are for another input; use a new folder")
    }
}

/// What one pass over a shard's file finds.
#[derive(Default)]
struct Survey {
    /// The length of the file up to its last result.
    length: u64,
    /// The highest count among its results.
    highest: u64,
    end: Option<Mark>,
}

fn survey(path: &Path) -> Result<Survey, Error> {
    let Some((mut reader, IgnoredAny)) = Reader::open(path)? else { return Ok(Survey::default()) };
    let mut survey = Survey { length: reader.offset(), ..Survey::default() };
    while let Some(entry) = reader.next()? {
        match entry {
            Entry::Result(mark, IgnoredAny) => {
                survey.length = reader.offset();
                survey.highest = survey.highest.max(mark.count);
            }
            Entry::End(mark) => survey.end = Some(mark),
        }
    }
    Ok(survey)
}

impl<S: PartialEq + Debug> Header<S> {
    fn check_against(&self, other: &Self, path: &Path) -> Result<(), Error> {
        let (ours, theirs) = (self.shard.count(), other.shard.count());
        let why = if ours != theirs {
            format!("it is of a batch in {theirs} shards, not {ours}")
        } else if self.settings != other.settings {
            format!("it is of a batch with {:?}, not {:?}", other.settings, self.settings)
        } else {
            return Ok(());
        };
        Err(Error::refused(path, why))
    }
}

/// Reads the results in a shard's file by their count.
struct Saved<R> {
    reader: Reader,
    /// The file is read up to here.
    length: u64,
    early: BTreeMap<u64, (Mark, R)>,
}

impl<R: DeserializeOwned> Saved<R> {
    fn new(mut reader: Reader, length: u64) -> Self {
        reader.rest();
        Self { reader, length, early: BTreeMap::new() }
    }

    fn take(&mut self, count: u64) -> Result<Option<(Mark, R)>, Error> {
        while !self.early.contains_key(&count) && self.reader.offset() < self.length {
            (0..LINES_AT_ONCE).try_for_each(|_| self.read_line())?;
            self.reader.rest();
        }
        Ok(self.early.remove(&count))
    }

    /// Whether there may be results with a count above this.
    fn has_more(&self, count: u64) -> bool {
        self.early.range(count + 1..).next().is_some() || self.reader.offset() < self.length
    }

    fn read_line(&mut self) -> Result<(), Error> {
        if self.reader.offset() < self.length {
            match self.reader.next()? {
                Some(Entry::Result(mark, result)) => {
                    self.early.insert(mark.count, (mark, result));
                }
                Some(Entry::End(_)) | None => self.length = 0,
            }
        }
        Ok(())
    }
}

/// The shards in a folder, ready to be read in the order of the input. Some may still be running.
pub struct Merged<S, R> {
    settings: S,
    shards: BTreeMap<Shard, Saved<R>>,
    unfinished: Vec<Shard>,
    length: Option<u64>,
}

impl<S: DeserializeOwned + PartialEq + Debug, R: DeserializeOwned> Merged<S, R> {
    /// Checks that every file is sound and of the same batch.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let (mut first, mut last_mark) = (None::<Header<S>>, None);
        let (mut shards, mut finished) = (BTreeMap::new(), Vec::new());
        for path in journal::list(dir, PREFIX)? {
            let Some((reader, header)) = Reader::open::<Header<S>>(&path)? else { continue };
            first.as_ref().map_or(Ok(()), |first| first.check_against(&header, &path))?;
            let Survey { length, end, .. } = survey(&path)?;
            if let Some(end) = end {
                if *last_mark.get_or_insert(end) != end {
                    return Err(Error::refused(&path, "it is of another input than other shards"));
                }
                finished.push(header.shard);
            }
            if shards.insert(header.shard, Saved::new(reader, length)).is_some() {
                return Err(Error::refused(&path, "another file holds the same shard"));
            }
            first.get_or_insert(header);
        }
        let first = first.ok_or_else(|| Error::refused(dir, "no shard has saved anything yet"))?;
        finished.sort();
        let unfinished = first.shard.all().filter(|it| finished.binary_search(it).is_err());
        let (unfinished, length) = (unfinished.collect(), last_mark.map(Mark::count));
        Ok(Self { settings: first.settings, shards, unfinished, length })
    }

    /// The settings that all shards share.
    pub fn settings(&self) -> &S {
        &self.settings
    }

    /// The shards that are missing or have work left.
    pub fn unfinished(&self) -> &[Shard] {
        &self.unfinished
    }

    /// The number of items in the input, if a shard has seen its end.
    pub fn length(&self) -> Option<u64> {
        self.length
    }

    /// Hands over every result in order, with its [`Mark::count`].
    pub fn read<E: From<Error>>(
        &mut self,
        mut deliver: impl FnMut(u64, R) -> Result<(), E>,
    ) -> Result<(), E> {
        for turn in 0.. {
            for (shard, saved) in &mut self.shards {
                let count = turn * shard.count() as u64 + shard.index() as u64 + 1;
                saved.take(count)?.map_or(Ok(()), |(_, result)| deliver(count, result))?;
            }
            self.shards.retain(|shard, saved| saved.has_more(turn * shard.count() as u64));
            if self.shards.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
