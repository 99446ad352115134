//! A match folder: a journal for each shard, and `games.ggf`, which is derived from them.
//!
//! A match is extended by running it with more games or engines. Its journals then hold a part of
//! the larger match, under other numbers. A shard renumbers its own when it adds a game.

mod files;
mod journal;

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use outflank_records::ggf;
use outflank_store::journal::{Writer, list, write_whole};
use outflank_store::{Lock, remove_drafts, replace};

use crate::played::Played;
use crate::settings::Settings;
use crate::tally::Tally;
use crate::{Error, Match, Standings};
use files::EngineFiles;
use journal::{Entry, FRAMING, Header, Journal, PREFIX};

const GAMES: &str = "games.ggf";

/// The shards of a match, joined.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The results of the games that were found.
    pub report: Standings,
    /// The shards that have games left to play.
    pub missing: Vec<usize>,
    /// The number of shards in the match.
    pub shards: usize,
}

/// Whether a match has written to `dir`.
pub fn is_match_folder(dir: &Path) -> bool {
    list(dir, PREFIX).is_ok_and(|paths| !paths.is_empty())
}

/// Joins the shards in `dir`, and writes their games to its `games.ggf` in the order of the
/// schedule. Shards may still be running.
pub fn merge(dir: &Path) -> Result<Merged, Error> {
    let mut journals = journal::find_all(dir)?;
    let size = |header: &&Header| (header.settings.schedule().games(), header.files.len());
    let largest = journals.iter().map(|journal| &journal.header).max_by_key(size);
    let whole = largest.ok_or_else(|| Error::folder(dir, "it holds no games"))?.clone();
    for journal in &mut journals {
        journal.join(&whole).map_err(|why| Error::folder(&journal.path, why))?;
    }
    let (settings, schedule) = (&whole.settings, whole.settings.schedule());
    let mut tally = Tally::new(settings, schedule.games());
    let index = Index::read(&journals, |game| tally.add(game))?;
    index.write_games(dir)?;

    let to_play = (0..schedule.games()).filter(|number| !index.places.contains_key(number));
    let mut missing = BTreeSet::new();
    if !tally.is_over() {
        for number in to_play {
            missing.insert(schedule.shard_of(number, settings.shards));
            if missing.len() == settings.shards {
                break;
            }
        }
    }
    let report = tally.rated_report(whole.anchor);
    Ok(Merged { report, missing: Vec::from_iter(missing), shards: settings.shards })
}

/// One shard's hold on a folder.
pub(crate) struct Folder {
    dir: PathBuf,
    header: Header,
    files: EngineFiles,
    /// Opened for the first new game, so that a mistyped engine neither claims nor extends a folder.
    writer: Option<Writer>,
    _lock: Lock,
}

impl Folder {
    /// Makes or reopens the folder, and visits each saved game that may be on this shard's schedule.
    pub fn open(dir: &Path, contest: &Match, visit: impl FnMut(&Played)) -> Result<Self, Error> {
        let files =
            EngineFiles::read(if contest.allows_changed_files { &[] } else { &contest.engines });
        let mut header = Header {
            shard: contest.shard,
            settings: Settings::of(contest),
            files: files.digests(),
            anchor: contest.anchor,
            is_extended: false,
        };
        std::fs::create_dir_all(dir).map_err(Error::io(dir))?;
        // Shards that start together may race past this. Then `merge` refuses the mixture.
        let mut journals = journal::find_all(dir)?;
        for journal in &mut journals {
            journal.join(&header).map_err(|why| Error::folder(dir, why))?;
        }
        if journals.is_empty() && dir.join(GAMES).exists() {
            let why = format!("its {GAMES} is not from a match that can resume");
            return Err(Error::folder(dir, why));
        }
        let (path, lock_path) = (header.path_in(dir), header.path_in(dir).with_extension("lock"));
        let lock = Lock::try_acquire(&lock_path).map_err(Error::io(&lock_path))?;
        let _lock =
            lock.ok_or_else(|| Error::folder(&lock_path, "this match is already running"))?;
        remove_drafts(&path);

        header.is_extended = journals.iter().any(|it| it.is_outgrown() || it.header.is_extended);
        journals.retain(|journal| header.is_extended || journal.path == path);
        Index::read(&journals, visit)?;
        let folder = Self { dir: dir.into(), header, files, writer: None, _lock };
        folder.rewrite_games()?;
        Ok(folder)
    }

    pub fn save(&mut self, game: &Played) -> Result<(), Error> {
        match &mut self.writer {
            Some(writer) => writer.append(game)?,
            None => self.writer.insert(self.open_writer()?).append(game)?,
        }
        if self.keeps_games() {
            let (path, line) = (self.dir.join(GAMES), format!("{}\n", ggf::display(&game.record)));
            let file = File::options().create(true).append(true).open(&path);
            file.and_then(|mut file| file.write_all(line.as_bytes())).map_err(Error::io(&path))?;
        }
        Ok(())
    }

    /// Puts `games.ggf` in order, and mends whatever a kill did to it.
    pub fn rewrite_games(&self) -> Result<(), Error> {
        match self.own_journal()?.filter(|_| self.keeps_games()) {
            Some(journal) => Index::read(&[journal], |_| {})?.write_games(&self.dir),
            None => Ok(()),
        }
    }

    /// Shards share no file, so they leave `games.ggf` to `merge`.
    fn keeps_games(&self) -> bool {
        self.header.settings.shards == 1
    }

    fn own_journal(&self) -> Result<Option<Journal>, Error> {
        let mut journal = Journal::open(&self.dir, &self.header.path_in(&self.dir))?;
        if let Some(journal) = &mut journal {
            journal.join(&self.header).map_err(|why| Error::folder(&self.dir, why))?;
        }
        Ok(journal)
    }

    /// Cuts a half-written last line off the journal, or renumbers it if the match has outgrown it.
    fn open_writer(&self) -> Result<Writer, Error> {
        let path = self.header.path_in(&self.dir);
        let header = Header { files: self.files.digests(), ..self.header.clone() };
        let length = match self.own_journal()? {
            None => 0,
            Some(journal) if !journal.is_outgrown() => journal.read(drop)?,
            Some(journal) => {
                let mut games = Vec::new();
                journal.read(|entry| games.push(entry.game))?;
                write_whole(&path, FRAMING, &header, games)?;
                path.metadata().map_err(Error::io(&path))?.len()
            }
        };
        Ok(Writer::resume(&path, FRAMING, length, &header)?)
    }
}

/// Where each game is saved.
struct Index<'a> {
    places: BTreeMap<usize, (&'a Journal, u64)>,
}

impl<'a> Index<'a> {
    /// Visits each game once. Shards of an extended match that ran in separate folders may both
    /// have played a game, and then the first journal's counts.
    fn read(journals: &'a [Journal], mut visit: impl FnMut(&Played)) -> Result<Self, Error> {
        let mut places = BTreeMap::new();
        for journal in journals {
            journal.read(|Entry { game, offset }| {
                if let btree_map::Entry::Vacant(place) = places.entry(game.number) {
                    place.insert((journal, offset));
                    visit(&game);
                }
            })?;
        }
        Ok(Self { places })
    }

    /// Replaces `games.ggf` in one step.
    fn write_games(&self, dir: &Path) -> Result<(), Error> {
        let path = dir.join(GAMES);
        let write = |out: &mut dyn Write| {
            // A journal is opened for each game, because there can be more shards than open files.
            self.places.iter().try_for_each(|(&number, &(journal, offset))| {
                let game = journal.game_at(offset, number).map_err(io::Error::other)?;
                writeln!(out, "{}", ggf::display(&game.record))
            })
        };
        replace(&path, write).map_err(Error::io(&path))
    }
}
