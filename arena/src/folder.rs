//! A match folder: a journal for each shard, and `games.ggf`, which is derived from them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use outflank_records::ggf;

use crate::journal::{self, Header, Reader};
use crate::played::Played;
use crate::settings::Settings;
use crate::tally::Tally;
use crate::{Error, Report};

const GAMES: &str = "games.ggf";

/// The shards of a match, joined.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The results of the games that were found.
    pub report: Report,
    /// The shards that have games left to play.
    pub missing: Vec<usize>,
    /// The number of shards in the match.
    pub shards: usize,
}

/// Whether a match has written to `dir`.
pub fn is_match_folder(dir: &Path) -> bool {
    journal_paths(dir).is_ok_and(|paths| !paths.is_empty())
}

/// Joins the shards in `dir`, and writes their games to its `games.ggf` in the order of the
/// schedule. Shards may still be running.
pub fn merge(dir: &Path) -> Result<Merged, Error> {
    let journals = find_journals(dir)?;
    let (_, first) = journals.first().ok_or_else(|| Error::folder(dir, "it holds no games"))?;
    let (settings, schedule) = (&first.settings, first.settings.schedule());
    let mut tally = Tally::new(settings, schedule.games());
    let mut offsets = Offsets::new();
    for (path, header) in &journals {
        read_games(path, settings, header.shard, &mut offsets, |game| tally.add(game))?;
    }
    write_games(dir, settings, &offsets)?;

    let to_play = (0..schedule.games()).filter(|number| !offsets.contains_key(number));
    let shards = to_play.map(|number| schedule.shard_of(number, settings.shards));
    let missing = if tally.is_decided() { BTreeSet::new() } else { shards.collect() };
    Ok(Merged { report: tally.report(), missing: Vec::from_iter(missing), shards: settings.shards })
}

/// One shard's hold on a folder.
pub(crate) struct Folder {
    dir: PathBuf,
    header: Header,
    journal: File,
    /// The header is written with the first game, so that a mistyped engine claims no folder.
    has_header: bool,
    /// Locked for as long as the shard runs. The system lets go of it even after a kill.
    _lock: File,
}

impl Folder {
    /// Makes or reopens the folder, and hands each game that this shard has saved to `recall`.
    pub fn open(
        dir: &Path,
        settings: &Settings,
        shard: usize,
        recall: impl FnMut(&Played),
    ) -> Result<Self, Error> {
        fs::create_dir_all(dir).map_err(Error::io(dir))?;
        let path = journal_path(dir, shard, settings);
        // Shards that start together may race past this. Then `merge` refuses the mixture.
        let journals = find_journals(dir)?;
        for (_, other) in &journals {
            check_same_match(dir, &other.settings, settings)?;
        }
        if journals.is_empty() && dir.join(GAMES).exists() {
            return Err(Error::folder(
                dir,
                format!("its {GAMES} is not from a match that can resume"),
            ));
        }

        let _lock = lock(&path.with_extension("lock"))?;
        let journal = open_to_append(&path)?;
        let header = Header::new(settings, shard);
        let sound_length = read_games(&path, settings, shard, &mut Offsets::new(), recall)?;
        // A half-written last line is cut off. (Windows cannot cut a file through `journal`.)
        let cut =
            File::options().write(true).open(&path).and_then(|file| file.set_len(sound_length));
        cut.map_err(Error::io(&path))?;
        let folder = Self { dir: dir.into(), header, journal, has_header: sound_length > 0, _lock };
        folder.rewrite_games()?;
        Ok(folder)
    }

    pub fn save(&mut self, game: &Played) -> Result<(), Error> {
        let path = self.journal_path();
        if !self.has_header {
            journal::append(&self.journal, &path, &self.header)?;
            self.has_header = true;
        }
        journal::append(&self.journal, &path, game)?;
        if self.keeps_games() {
            let (path, line) = (self.dir.join(GAMES), format!("{}\n", ggf::display(&game.record)));
            open_to_append(&path)?.write_all(line.as_bytes()).map_err(Error::io(&path))?;
        }
        Ok(())
    }

    /// Puts `games.ggf` in order, and mends whatever a kill did to it.
    pub fn rewrite_games(&self) -> Result<(), Error> {
        if !self.keeps_games() || !self.has_header {
            return Ok(());
        }
        let mut offsets = Offsets::new();
        let Header { shard, settings, .. } = &self.header;
        read_games(&self.journal_path(), settings, *shard, &mut offsets, |_| {})?;
        write_games(&self.dir, settings, &offsets)
    }

    /// Shards share no file, so they leave `games.ggf` to `merge`.
    fn keeps_games(&self) -> bool {
        self.header.settings.shards == 1
    }

    fn journal_path(&self) -> PathBuf {
        journal_path(&self.dir, self.header.shard, &self.header.settings)
    }
}

/// Where in its shard's journal each game is, by the game's number.
type Offsets = BTreeMap<usize, u64>;

fn journal_path(dir: &Path, shard: usize, settings: &Settings) -> PathBuf {
    dir.join(format!("match-{shard}-of-{}.jsonl", settings.shards))
}

fn journal_paths(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir)? {
        let name = entry?.file_name();
        if name.to_str().is_some_and(|name| name.starts_with("match-") && name.ends_with(".jsonl"))
        {
            paths.push(dir.join(name));
        }
    }
    paths.sort();
    Ok(paths)
}

/// The journals that have a header.
fn find_journals(dir: &Path) -> Result<Vec<(PathBuf, Header)>, Error> {
    let mut journals = Vec::new();
    for path in journal_paths(dir).map_err(Error::io(dir))? {
        let Some(header) = Reader::open(&path)?.header()? else { continue };
        let expected = journal_path(dir, header.shard, &header.settings);
        if path != expected {
            return Err(Error::folder(&path, format!("its name should be {}", expected.display())));
        }
        journals.push((path, header));
    }
    Ok(journals)
}

fn check_same_match(path: &Path, saved: &Settings, settings: &Settings) -> Result<(), Error> {
    match settings.differences(saved).join(", ") {
        differences if differences.is_empty() => Ok(()),
        differences => Err(Error::folder(
            path,
            format!("it holds a match with different settings: {differences}"),
        )),
    }
}

/// Visits each game of a journal, and returns the length of its complete lines.
fn read_games(
    path: &Path,
    settings: &Settings,
    shard: usize,
    offsets: &mut Offsets,
    mut visit: impl FnMut(&Played),
) -> Result<u64, Error> {
    let (mut reader, schedule) = (Reader::open(path)?, settings.schedule());
    let Some(header) = reader.header()? else { return Ok(0) };
    check_same_match(path, &header.settings, settings)?;
    loop {
        let offset = reader.offset();
        let Some(game) = reader.game()? else { return Ok(offset) };
        let number = game.number;
        if number >= schedule.games() || schedule.shard_of(number, settings.shards) != shard {
            return Err(reader.damage("the game is not on this shard's schedule"));
        }
        if offsets.insert(number, offset).is_some() {
            return Err(reader.damage("the game is there twice"));
        }
        visit(&game);
    }
}

/// Replaces `games.ggf` in one step.
fn write_games(dir: &Path, settings: &Settings, offsets: &Offsets) -> Result<(), Error> {
    let (path, schedule) = (dir.join(GAMES), settings.schedule());
    let draft = path.with_extension("ggf.tmp");
    let mut output = BufWriter::new(File::create(&draft).map_err(Error::io(&draft))?);
    for (&number, &offset) in offsets {
        // Opened for each game, because there can be more shards than a process may have files.
        let shard = schedule.shard_of(number, settings.shards);
        let game = Reader::game_at(&journal_path(dir, shard, settings), offset)?;
        writeln!(output, "{}", ggf::display(&game.record)).map_err(Error::io(&draft))?;
    }
    output.flush().map_err(Error::io(&draft))?;
    drop(output);
    fs::rename(&draft, &path).map_err(Error::io(&path))
}

fn open_to_append(path: &Path) -> Result<File, Error> {
    File::options().create(true).append(true).open(path).map_err(Error::io(path))
}

fn lock(path: &Path) -> Result<File, Error> {
    let file = File::create(path).map_err(Error::io(path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::folder(path, "this match is already running")),
        // Some cluster file systems have no locks, and a match must still run there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}
