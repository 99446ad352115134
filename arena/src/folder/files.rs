//! The contents of the engines' files, so that a rebuilt engine does not continue the old one's match.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use outflank_store::Digest;

use crate::Entrant;

/// The digest of each of one engine's files, by its name in the command.
pub type Digests = BTreeMap<String, String>;

/// The engines' programs, and the files that their commands name, as they were before any started.
pub struct EngineFiles(Vec<Vec<Snapshot>>);

struct Snapshot {
    name: String,
    path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    digest: String,
}

impl EngineFiles {
    /// A file that cannot be read is left out. An engine that needs it will say so.
    pub fn read(engines: &[Entrant]) -> Self {
        let mut digests = HashMap::new();
        let mut snapshot = |(name, path): (String, PathBuf)| {
            let read = |path: &PathBuf| Digest::of_file(path).ok().map(|it| it.to_string());
            let digest = digests.entry(path.clone()).or_insert_with_key(read).clone()?;
            Some(Snapshot { name, stamp: stamp(&path), path, digest })
        };
        let files =
            |engine: &Entrant| engine.files().into_iter().filter_map(&mut snapshot).collect();
        Self(engines.iter().map(files).collect())
    }

    /// The digests for each engine. A file that has changed since it was read is left out: it is
    /// the engine's own output, such as a log.
    pub fn digests(&self) -> Vec<Digests> {
        let digests = |files: &Vec<Snapshot>| {
            let unchanged = files.iter().filter(|file| stamp(&file.path) == file.stamp);
            unchanged.map(|file| (file.name.clone(), file.digest.clone())).collect()
        };
        self.0.iter().map(digests).collect()
    }
}

/// The name of a file that both know, with different contents.
pub fn first_change<'a>(saved: &'a Digests, now: &Digests) -> Option<&'a str> {
    let has_changed =
        |(name, old): &(&String, &String)| now.get(*name).is_some_and(|it| it != *old);
    saved.iter().find(has_changed).map(|(name, _)| name.as_str())
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
