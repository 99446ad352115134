//! The journal of one shard of a batch.
//!
//! A shard saves each result the moment it is ready, so its journal is only roughly in order. A
//! [`Pool`](crate::Pool) limits how far a result can be out of place, and so reading in order takes
//! little memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use outflank_store::Lock;
use outflank_store::Shard;
use outflank_store::journal::{self, Reader, Writer};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{header::Header, mark::InputMark, outcome::Outcome};
use crate::{error::Error, files, pool::lock};

pub const PREFIX: &str = "batch-";
/// How many lines to read each time that a journal is opened.
const LINES_AT_ONCE: usize = 32;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry<R> {
    Result(InputMark, R),
    /// The shard is complete, for the input that has this last mark.
    End(InputMark),
}

/// Whether a batch has written to this folder.
pub fn is_in(dir: &Path) -> bool {
    journal::list(dir, PREFIX).is_ok_and(|paths| !paths.is_empty())
}

/// The journals that a shard compares itself with: its own, and one other that stands for all.
/// Shards that start together can race past this, and then `merge` refuses their finished journals.
fn own_and_other(dir: &Path, shard: Shard) -> Result<Vec<PathBuf>, Error> {
    let own = journal::path(dir, PREFIX, shard);
    let all = if dir.is_dir() { journal::list(dir, PREFIX)? } else { Vec::new() };
    let has_begun = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() > 0);
    let other = all.into_iter().find(|path| *path != own && has_begun(path));
    Ok([own].into_iter().chain(other).collect())
}

/// Refuses a folder that is of another batch than the one with this header and these marks. The
/// input may have grown at its end. It takes no more marks than the folder can confirm.
pub fn check_folder(
    dir: &Path,
    header: &Header,
    mut marks: impl Iterator<Item = InputMark>,
) -> Result<(), Error> {
    let mut furthest = BTreeMap::new();
    for path in own_and_other(dir, header.shard)? {
        let Some((reader, saved)) = files::open(&path)? else { continue };
        header.check(&saved, &path)?;
        let JournalSummary { highest, end, .. } = JournalSummary::of(reader)?;
        furthest.extend(end.or(highest).map(|mark| (mark, path)));
    }
    for (saved, path) in furthest {
        if marks.find(|mark| mark.count() >= saved.count()) != Some(saved) {
            return Err(other_input(&path));
        }
    }
    Ok(())
}

fn other_input(path: &Path) -> Error {
    Error::refused(path, "its results are for another input; use a new folder")
}

/// A shard's journal, open for new results.
pub struct Log {
    path: PathBuf,
    writer: Mutex<Writer>,
    /// What earlier runs saved.
    saved: Mutex<Saved>,
    /// The mark of the last item that they answered.
    highest: Option<InputMark>,
    _lock: Lock,
}

impl Log {
    /// Makes or reopens a shard's journal. A folder with another header is refused.
    pub fn open(dir: &Path, header: &Header) -> Result<Self, Error> {
        let path = journal::path(dir, PREFIX, header.shard);
        let lock = files::claim(&path)?;
        for path in own_and_other(dir, header.shard)? {
            files::open(&path)?.map_or(Ok(()), |(_, saved)| header.check(&saved, &path))?;
        }
        let reader = files::open::<IgnoredAny>(&path)?;
        let survey = reader
            .map_or(Ok(JournalSummary::default()), |(reader, _)| JournalSummary::of(reader))?;
        let writer = Mutex::new(files::resume(&path, survey.length, header)?);
        let saved = Mutex::new(Saved::new(&path, &survey));
        Ok(Self { path, writer, saved, highest: survey.highest, _lock: lock })
    }

    /// The result that an earlier run saved for an item, if any. Ask roughly in order.
    pub fn saved(&self, mark: InputMark) -> Result<Option<Outcome>, Error> {
        match lock(&self.saved).take(mark.count())? {
            Some((theirs, _)) if theirs != mark => Err(other_input(&self.path)),
            found => Ok(found.map(|(_, outcome)| outcome)),
        }
    }

    /// Saves the result for an item.
    pub fn save(&self, mark: InputMark, outcome: &Outcome) -> Result<(), Error> {
        Ok(lock(&self.writer).append(&Entry::Result(mark, outcome))?)
    }

    /// Records that the shard is complete. `last` is the mark of the input's last item.
    pub fn finish(self, last: InputMark) -> Result<(), Error> {
        if self.highest.is_some_and(|highest| highest.count() > last.count()) {
            return Err(other_input(&self.path));
        }
        Ok(lock(&self.writer).append(&Entry::<()>::End(last))?)
    }
}

/// What one reading of a whole journal finds.
#[derive(Default)]
pub struct JournalSummary {
    /// The offset of its first result.
    start: u64,
    /// Its length up to its last result.
    length: u64,
    /// The highest mark among its results.
    highest: Option<InputMark>,
    /// The mark of the input's last item, if the shard is complete.
    pub end: Option<InputMark>,
}

impl JournalSummary {
    /// Reads all that follows the header.
    pub fn of(mut reader: Reader) -> Result<Self, Error> {
        let mut survey =
            Self { start: reader.offset(), length: reader.offset(), ..Self::default() };
        while let Some(entry) = reader.read()? {
            match entry {
                Entry::Result(mark, IgnoredAny) => {
                    survey.length = reader.offset();
                    survey.highest = survey.highest.max(Some(mark));
                }
                Entry::End(mark) => survey.end = Some(mark),
            }
        }
        Ok(survey)
    }
}

/// Reads the results in a journal by their [`InputMark::count`].
pub struct Saved {
    reader: Reader,
    /// The journal is read up to this offset.
    length: u64,
    /// Results that were read before they were asked for.
    read_ahead: BTreeMap<u64, (InputMark, Outcome)>,
}

impl Saved {
    pub fn new(path: &Path, survey: &JournalSummary) -> Self {
        let reader = Reader::at(path, files::FRAMING, survey.start);
        Self { reader, length: survey.length, read_ahead: BTreeMap::new() }
    }

    pub fn take(&mut self, count: u64) -> Result<Option<(InputMark, Outcome)>, Error> {
        while !self.read_ahead.contains_key(&count) && self.has_unread() {
            (0..LINES_AT_ONCE).try_for_each(|_| self.read_line())?;
            self.reader.close();
        }
        Ok(self.read_ahead.remove(&count))
    }

    /// Whether there may be results with a count above this.
    pub fn has_more(&self, count: u64) -> bool {
        self.read_ahead.range(count + 1..).next().is_some() || self.has_unread()
    }

    fn has_unread(&self) -> bool {
        self.reader.offset() < self.length
    }

    fn read_line(&mut self) -> Result<(), Error> {
        if self.has_unread() {
            match self.reader.read()? {
                Some(Entry::Result(mark, outcome)) => {
                    self.read_ahead.insert(mark.count(), (mark, outcome));
                }
                Some(Entry::End(_)) | None => self.length = 0,
            }
        }
        Ok(())
    }
}
