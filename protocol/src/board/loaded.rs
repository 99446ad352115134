//! The games that a page has loaded.

use std::collections::{BTreeSet, HashSet};
use std::{mem, sync::Arc};

use outflank_book::Opening;
use outflank_records::{Filter, Place, Reader, Record, WthorNames};
use serde::Serialize;

use super::entry::as_analysis;
use super::limits::{MAX_GAMES, MAX_MESSAGE_BYTES};
use super::{Error, GameText};

/// How many bad records are described. The rest are only counted.
const FAULTS_SHOWN: usize = 5;

struct File {
    /// Empty for pasted text.
    name: String,
    bytes: Vec<u8>,
}

pub struct LoadedGames {
    games: Arc<[Record]>,
    /// How many of the first games came from the command line.
    given: usize,
    /// The files behind the other games, kept because WTHOR's names may come after its games.
    files: Vec<File>,
    names: WthorNames,
    staged: Vec<File>,
}

/// What came of reading some files.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    count: usize,
    /// How many of those games joined the loaded ones.
    added: usize,
    first: Option<GameText>,
    /// The first few of the records that could not be read.
    faults: Vec<String>,
    fault_count: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LoadedSummary {
    games: usize,
    /// The names of the files that the page opened. Pasted text has an empty name.
    files: Vec<String>,
    years: BTreeSet<u16>,
}

/// A loaded game's index, black player, white player, event, year and result.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRow(
    usize,
    Option<String>,
    Option<String>,
    Option<String>,
    Option<u16>,
    Option<String>,
);

#[derive(Default)]
struct Reading {
    /// The games of each file.
    games: Vec<Vec<Record>>,
    count: usize,
    faults: Vec<String>,
    fault_count: usize,
}

impl LoadedGames {
    pub fn new(games: Arc<[Record]>) -> Self {
        let (given, names) = (games.len(), WthorNames::default());
        Self { games, given, files: Vec::new(), names, staged: Vec::new() }
    }

    pub fn games(&self) -> &Arc<[Record]> {
        &self.games
    }

    /// Holds a file until [`LoadedGames::open`]. If the files are too large together, all are dropped.
    pub fn stage(&mut self, name: String, bytes: &[u8]) -> Result<(), Error> {
        if size_of_files(&self.staged) + name.len() + bytes.len() > MAX_MESSAGE_BYTES {
            self.staged.clear();
            return Err(Error::TooLarge);
        }
        self.staged.push(File { name, bytes: bytes.to_vec() });
        Ok(())
    }

    /// Reads the staged files. Several games are added to those loaded, but a single one is not.
    pub fn open(&mut self) -> Result<Opened, Error> {
        let is_names = |file: &File| WthorNames::is_name_file(&file.name);
        let (names, files): (Vec<_>, Vec<_>) =
            mem::take(&mut self.staged).into_iter().partition(is_names);
        names.iter().for_each(|file| self.names.add_file(&file.name, &file.bytes));
        if !names.is_empty() && !self.files.is_empty() {
            let renamed = self.read(&self.files)?.games;
            self.games = joined(&self.games[..self.given], renamed).into();
        }
        if files.is_empty() {
            return Ok(Opened::default());
        }

        let Reading { games, count, faults, fault_count } = self.read(&files)?;
        let Some(first) = games.iter().flatten().next().map(GameText::from) else {
            let fault = faults.into_iter().next();
            return Err(Error::Unreadable(fault.unwrap_or("it holds no game or position".into())));
        };
        let added = if count > 1 { self.add(files, games)? } else { 0 };
        Ok(Opened { count, added, first: Some(first), faults, fault_count })
    }

    /// Returns how many of the games were new.
    fn add(&mut self, files: Vec<File>, games: Vec<Vec<Record>>) -> Result<usize, Error> {
        let all = joined(&self.games, games);
        let added = all.len() - self.games.len();
        if added == 0 {
            return Ok(0);
        }
        if all.len() > MAX_GAMES {
            return Err(Error::TooManyGames);
        }
        if size_of_files(&self.files) + size_of_files(&files) > MAX_MESSAGE_BYTES {
            return Err(Error::TooLarge);
        }
        self.games = all.into();
        self.files.extend(files);
        Ok(added)
    }

    /// Drops the games of the files that the page opened, and keeps those of the command line.
    pub fn unload(&mut self) {
        (self.games, self.files) = (self.games[..self.given].into(), Vec::new());
    }

    pub fn summary(&self) -> LoadedSummary {
        LoadedSummary {
            games: self.games.len(),
            files: self.files.iter().map(|file| file.name.clone()).collect(),
            years: self.games.iter().filter_map(Record::year).collect(),
        }
    }

    pub fn list(&self, filter: &Filter) -> Vec<GameRow> {
        let row = |(index, record): (usize, &Record)| {
            let (black, white) = (record.black.name.clone(), record.white.name.clone());
            GameRow(index, black, white, record.event.clone(), record.year(), result_text(record))
        };
        self.games.iter().enumerate().filter(|(_, it)| filter.matches(it)).map(row).collect()
    }

    fn read(&self, files: &[File]) -> Result<Reading, Error> {
        let mut reading = Reading::default();
        for file in files {
            let games = reading.read(file, &self.names)?;
            reading.count += games.len();
            reading.games.push(games);
        }
        Ok(reading)
    }
}

fn size_of_files(files: &[File]) -> usize {
    files.iter().map(|file| file.name.len() + file.bytes.len()).sum()
}

/// The loaded games, and then each file's games that came in no earlier file. So a file that is
/// opened again, or a later edition of it, counts no game twice.
fn joined(loaded: &[Record], files: Vec<Vec<Record>>) -> Vec<Record> {
    let identity = |record: &Record| {
        let texts = [&record.black.name, &record.white.name, &record.event, &record.date];
        (record.position(), texts.map(Option::clone))
    };
    let mut all = loaded.to_vec();
    let mut seen: HashSet<_> = loaded.iter().map(identity).collect();
    for mut games in files {
        games.retain(|record| !seen.contains(&identity(record)));
        seen.extend(games.iter().map(identity));
        all.append(&mut games);
    }
    all
}

impl Reading {
    /// The games of one file. Its faults are added to those of the others.
    fn read(&mut self, file: &File, names: &WthorNames) -> Result<Vec<Record>, Error> {
        let File { name, bytes } = file;
        let typed_name = str::from_utf8(bytes).ok().filter(|_| name.is_empty());
        if let Some(opening) = typed_name.and_then(|text| Opening::find(text).ok()) {
            return Ok(vec![as_analysis(opening.game().clone().into())]);
        }
        let mut games = Vec::new();
        match Reader::from_bytes(bytes) {
            Ok(reader) => {
                for (place, record) in reader.with_names(names) {
                    match record {
                        Ok(_) if self.count + games.len() == MAX_GAMES => {
                            return Err(Error::TooManyGames);
                        }
                        Ok(record) => games.push(record),
                        Err(error) => self.add_fault(name, place, &error),
                    }
                }
            }
            Err(error) => self.add_fault(name, Place::default(), &error),
        }
        Ok(games)
    }

    fn add_fault(&mut self, file: &str, place: Place, error: &outflank_records::Error) {
        self.fault_count += 1;
        if self.faults.len() < FAULTS_SHOWN {
            let line = place.line().map(|line| format!("line {line}"));
            let within = line.or(place.game().map(|game| format!("game {game}")));
            let file = (!file.is_empty()).then(|| file.to_owned());
            let parts: Vec<_> = file.into_iter().chain(within).chain([error.to_string()]).collect();
            self.faults.push(parts.join(": "));
        }
    }
}

fn result_text(record: &Record) -> Option<String> {
    Some(record.result()?.short().replace('-', "–"))
}
