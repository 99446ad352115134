//! The games that a page has loaded.

use std::{mem, sync::Arc};

use outflank_board::Position;
use outflank_book::Opening;
use outflank_records::{Filter, NameQuery, Place, Reader, Record, WthorNames};
use serde::Serialize;

use super::{Error, GameText, MAX_MESSAGE_BYTES};

/// All of WTHOR is about half of this.
pub const MAX_GAMES: usize = 250_000;
/// How many bad records are described. The rest are only counted.
const FAULTS_SHOWN: usize = 5;

struct File {
    /// Empty for pasted text.
    name: String,
    bytes: Vec<u8>,
}

pub struct LoadedGames {
    games: Arc<[Record]>,
    /// The files behind `games`, kept because WTHOR's names may come after its games.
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
    first: Option<GameText>,
    /// The first few of the records that could not be read.
    faults: Vec<String>,
    fault_count: usize,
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
    games: Vec<Record>,
    faults: Vec<String>,
    fault_count: usize,
}

impl LoadedGames {
    pub fn new(games: Arc<[Record]>) -> Self {
        Self { games, files: Vec::new(), names: WthorNames::default(), staged: Vec::new() }
    }

    pub fn games(&self) -> &Arc<[Record]> {
        &self.games
    }

    /// Holds a file until [`LoadedGames::open`]. If the files are too large together, all are dropped.
    pub fn stage(&mut self, name: String, bytes: &[u8]) -> Result<(), Error> {
        let held: usize = self.staged.iter().map(|file| file.name.len() + file.bytes.len()).sum();
        if held + name.len() + bytes.len() > MAX_MESSAGE_BYTES {
            self.staged.clear();
            return Err(Error::TooLarge);
        }
        self.staged.push(File { name, bytes: bytes.to_vec() });
        Ok(())
    }

    /// Reads the staged files. Several games replace those loaded, but a single one does not.
    pub fn open(&mut self) -> Result<Opened, Error> {
        let is_names = |file: &File| WthorNames::is_name_file(&file.name);
        let (names, files): (Vec<_>, Vec<_>) =
            mem::take(&mut self.staged).into_iter().partition(is_names);
        names.iter().for_each(|file| self.names.add_file(&file.name, &file.bytes));
        if files.is_empty() {
            if !self.files.is_empty() {
                self.games = self.read(&self.files)?.games.into();
            }
            return Ok(Opened::default());
        }

        let Reading { games, faults, fault_count } = self.read(&files)?;
        let Some(first) = games.first().map(GameText::from) else {
            let fault = faults.into_iter().next();
            return Err(Error::Unreadable(fault.unwrap_or("it holds no game or position".into())));
        };
        let count = games.len();
        if count > 1 {
            (self.games, self.files) = (games.into(), files);
        }
        Ok(Opened { count, first: Some(first), faults, fault_count })
    }

    /// A row for each game that has the player, if one is named, and that reaches the position.
    pub fn list(&self, player: &str, through: Option<Position>) -> Vec<GameRow> {
        let mut filter = Filter::default();
        filter.player = (!player.trim().is_empty()).then(|| NameQuery::new(player));
        filter.through = through;
        let row = |(index, record): (usize, &Record)| {
            let (black, white) = (record.black.name.clone(), record.white.name.clone());
            GameRow(index, black, white, record.event.clone(), record.year(), result_text(record))
        };
        self.games.iter().enumerate().filter(|(_, it)| filter.matches(it)).map(row).collect()
    }

    fn read(&self, files: &[File]) -> Result<Reading, Error> {
        let mut reading = Reading::default();
        for File { name, bytes } in files {
            let typed_name = str::from_utf8(bytes).ok().filter(|_| name.is_empty());
            if let Some(opening) = typed_name.and_then(|text| Opening::find(text).ok()) {
                reading.games.push(opening.game().clone().into());
                continue;
            }
            match Reader::from_bytes(bytes) {
                Ok(reader) => {
                    for (place, record) in reader.with_names(&self.names) {
                        match record {
                            Ok(_) if reading.games.len() == MAX_GAMES => {
                                return Err(Error::TooManyGames);
                            }
                            Ok(record) => reading.games.push(record),
                            Err(error) => reading.add_fault(name, place, &error),
                        }
                    }
                }
                Err(error) => reading.add_fault(name, Place::default(), &error),
            }
        }
        Ok(reading)
    }
}

impl Reading {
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
