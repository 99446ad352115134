//! What decides a job's results, so that a folder is resumed only by the job that began it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::Xxh64;

use crate::journal::{self, Framing, Reader};
use crate::{atomic, error::Error};

/// Marks a value as a [`Digest`], which means nothing to a person.
const DIGEST_PREFIX: &str = "xxh64:";

/// A 64-bit hash of some contents, which are written to it. It is the same in every release.
///
/// A CRC would not do: all files that end in their own CRC have the same CRC.
#[derive(Clone, Default)]
pub struct Digest(Xxh64);

impl Digest {
    /// The digest of these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        let mut digest = Self::default();
        digest.update(bytes);
        digest
    }

    /// The digest of a file's contents.
    pub fn of_file(path: &Path) -> Result<Self, Error> {
        let mut digest = Self::default();
        let read = File::open(path).and_then(|mut file| io::copy(&mut file, &mut digest));
        read.map(|_| digest).map_err(Error::io(path))
    }

    /// Appends to the contents.
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// The hash of the contents so far.
    pub fn value(&self) -> u64 {
        self.0.digest()
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{DIGEST_PREFIX}{:016x}", self.value())
    }
}

/// All that decides a job's results, as named values: options, and a [`Digest`] of each input.
///
/// Names appear in messages, so they are the user's words: `--depth`, `the openings`. They are
/// stored too, and so must never change. An option that is not given has no entry, which lets a
/// later release add options and still resume older folders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fingerprint(BTreeMap<String, String>);

impl Fingerprint {
    /// Adds a value.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.0.insert(name.into(), value.to_string());
        self
    }

    /// Adds a value, if there is one.
    #[must_use]
    pub fn with_option(self, name: &str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |fingerprint, value| fingerprint.with(name, value))
    }

    /// Adds an option that has no value, if it is given.
    #[must_use]
    pub fn with_flag(self, name: &str, is_given: bool) -> Self {
        self.with_option(name, is_given.then_some("given"))
    }

    /// Drops a value that the job `saved` does not have, because an older release left it out.
    #[must_use]
    pub fn without_if_absent(mut self, name: &str, saved: &Self) -> Self {
        self.0.retain(|own, _| own != name || saved.0.contains_key(name));
        self
    }

    /// A hash of the whole, for the name of a file.
    pub fn id(&self) -> u64 {
        Digest::of(journal::to_json(self).as_bytes()).value()
    }

    /// Each difference from the job that was `saved`, in words.
    pub fn differences(&self, saved: &Self) -> Vec<String> {
        let names: BTreeSet<_> = self.0.keys().chain(saved.0.keys()).collect();
        let values = names.into_iter().map(|name| (name, saved.0.get(name), self.0.get(name)));
        let describe = |(name, old, new): (_, Option<&String>, Option<&String>)| {
            let is_digest =
                |it: Option<&String>| it.is_some_and(|it| it.starts_with(DIGEST_PREFIX));
            let show = |value: Option<&String>| match value {
                None => "not given".into(),
                Some(_) if is_digest(value) => "given".into(),
                Some(text) => text.escape_debug().to_string(),
            };
            match is_digest(old) && is_digest(new) {
                true => format!("the contents of {name} differ"),
                false => format!("{name} was {}, and is now {}", show(old), show(new)),
            }
        };
        values.filter(|(_, old, new)| old != new).map(describe).collect()
    }

    /// Refuses `path`, which holds the work of the job that was `saved`, if this is another job.
    pub fn check(&self, saved: &Self, path: &Path) -> Result<(), Error> {
        let differences = self.differences(saved).join("; ");
        match differences.is_empty() {
            true => Ok(()),
            false => Err(Error::refused(path, format!("it is of another job: {differences}"))),
        }
    }

    /// Saves this in a file of its own or, if the file exists, refuses another job's.
    pub fn save_or_check(&self, path: &Path) -> Result<(), Error> {
        let opening = Framing::Checksummed.opening(self);
        atomic::create_if_missing(path, |out| out.write_all(opening.as_bytes()))
            .map_err(Error::io(path))?;
        self.check(&Self::open(path)?, path)
    }

    /// Reads what [`Fingerprint::save_or_check`] saved.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let opened = Reader::open(path, Framing::Checksummed)?;
        opened.map(|(_, saved)| saved).ok_or_else(|| Error::refused(path, "it is cut short"))
    }
}
