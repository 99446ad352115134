//! A shard's journal: a header with the match's settings, and then a game a line.

use std::path::{Path, PathBuf};

use outflank_store::journal::{self, Framing, Reader};
use serde::{Deserialize, Serialize};

use super::files::{self, Digests};
use crate::played::Played;
use crate::schedule::Renumbering;
use crate::settings::Settings;
use crate::{Anchor, Error, text::printable};

pub const PREFIX: &str = "match-";
pub const FRAMING: Framing = Framing::Plain;

/// The fields after `settings` may be missing from a journal of this format.
#[derive(Clone, Serialize, Deserialize)]
pub struct Header {
    pub shard: usize,
    pub settings: Settings,
    /// For each engine, unless its files are not checked.
    #[serde(default)]
    pub files: Vec<Digests>,
    #[serde(default)]
    pub anchor: Option<Anchor>,
    /// Whether the match has been extended, which moves games from one shard's schedule to another's.
    #[serde(default)]
    pub is_extended: bool,
}

impl Header {
    pub fn path_in(&self, dir: &Path) -> PathBuf {
        dir.join(format!("{PREFIX}{}-of-{}.jsonl", self.shard, self.settings.shards))
    }
}

/// A journal whose match is the one being played or merged, or a part of it.
pub struct Journal {
    pub path: PathBuf,
    pub header: Header,
    /// Where its first game begins.
    start: u64,
    renumbering: Renumbering,
}

/// A game, with its number in the whole match, and where its line begins.
pub struct Entry {
    pub game: Played,
    pub offset: u64,
}

/// The journals in `dir` that have a header, each seen as a match of its own.
pub fn find_all(dir: &Path) -> Result<Vec<Journal>, Error> {
    let paths = journal::list(dir, PREFIX)?;
    paths.iter().filter_map(|path| Journal::open(dir, path).transpose()).collect()
}

impl Journal {
    pub fn open(dir: &Path, path: &Path) -> Result<Option<Self>, Error> {
        let Some((reader, header)) = Reader::open::<Header>(path, FRAMING)? else {
            return Ok(None);
        };
        header.settings.check().map_err(|why| reader.damage(why))?;
        let expected = header.path_in(dir);
        if path != expected {
            return Err(Error::folder(path, format!("its name should be {}", expected.display())));
        }
        let renumbering = Renumbering::Same;
        Ok(Some(Self { path: path.into(), header, start: reader.offset(), renumbering }))
    }

    /// Makes this a part of the match of `whole`, or says why it is not one.
    pub fn join(&mut self, whole: &Header) -> Result<(), String> {
        let Header { settings, files, .. } = &self.header;
        let places = whole.settings.extends(settings).map_err(|differences| {
            format!("it holds a match with different settings: {}", differences.join(", "))
        })?;
        for ((saved, engine), &place) in files.iter().zip(&settings.engines).zip(&places) {
            if let Some(file) = whole.files.get(place).and_then(|it| files::first_change(saved, it))
            {
                let (engine, file) = (printable(engine.name()), printable(file));
                return Err(format!(
                    "it holds games that `{engine}` played with another `{file}`: use a new folder, \
                     or --allow-changed-files if the engine still plays the same"
                ));
            }
        }
        self.renumbering =
            Renumbering::new(settings.schedule(), &whole.settings.schedule(), &places);
        Ok(())
    }

    /// Whether the whole match is larger than this journal's.
    pub fn is_outgrown(&self) -> bool {
        !matches!(self.renumbering, Renumbering::Same)
    }

    /// Visits each game, and returns the length of the complete lines.
    pub fn read(&self, mut visit: impl FnMut(Entry)) -> Result<u64, Error> {
        let (mut reader, schedule) = (self.reader_at(self.start), self.header.settings.schedule());
        let Header { shard, settings, is_extended, .. } = &self.header;
        let mut seen = std::collections::HashSet::new();
        loop {
            let offset = reader.offset();
            let Some(game) = reader.read::<Played>()? else { return Ok(offset) };
            let is_ours =
                || *is_extended || schedule.shard_of(game.number, settings.shards) == *shard;
            if game.number >= schedule.games() || !is_ours() {
                return Err(reader.damage("the game is not on this shard's schedule").into());
            }
            if !seen.insert(game.number) {
                return Err(reader.damage("the game is there twice").into());
            }
            visit(Entry { game: self.renumbered(game), offset });
        }
    }

    /// The game with this number in the whole match, from the [`Entry::offset`] that it had.
    pub fn game_at(&self, offset: u64, number: usize) -> Result<Played, Error> {
        let game = self.reader_at(offset).read::<Played>()?;
        let game = game.filter(|game| game.number < self.header.settings.schedule().games());
        let game = game.map(|game| self.renumbered(game)).filter(|game| game.number == number);
        game.ok_or_else(|| Error::folder(&self.path, "it changed while it was being read"))
    }

    fn reader_at(&self, offset: u64) -> Reader {
        Reader::at(&self.path, FRAMING, offset)
    }

    fn renumbered(&self, mut game: Played) -> Played {
        game.set_number(self.renumbering.apply(game.number));
        game
    }
}
