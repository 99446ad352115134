//! The games that a step of training is given.

use std::path::{Path, PathBuf};

use outflank_records::{Encoding, Reader, Record};

use crate::error::Error;
use crate::files::{holds_labelled_games, read_games};
use crate::games::{Exclusions, LabelledGame};

/// Reads labelled games and game records of any format, and leaves out each game that passes
/// through a position in the files of `excluded`.
pub fn load_games(
    paths: &[PathBuf],
    excluded: &[PathBuf],
    encoding: Encoding,
) -> Result<Vec<LabelledGame>, Error> {
    let exclusions = load_exclusions(excluded, encoding)?;
    let mut games = Vec::new();
    for path in paths {
        if holds_labelled_games(path) {
            games.extend(read_games(path, &exclusions)?);
            continue;
        }
        for_each_record(path, encoding, |record| {
            let game = LabelledGame::from_game(record.game(), record.expected.perfect_play);
            games.extend(game.filter(|game| exclusions.allows(game)));
        })?;
    }
    Ok(games)
}

/// Reads files of test positions.
pub fn load_exclusions(paths: &[PathBuf], encoding: Encoding) -> Result<Exclusions, Error> {
    let mut exclusions = Exclusions::default();
    for path in paths {
        for_each_record(path, encoding, |record| exclusions.insert(record.position()))?;
    }
    Ok(exclusions)
}

pub fn for_each_record(
    path: &Path,
    encoding: Encoding,
    mut each: impl FnMut(Record),
) -> Result<(), Error> {
    let name = path.display();
    for (place, record) in
        Reader::open_in(path, encoding).map_err(|why| Error::Record(name.to_string(), why))?
    {
        let number = place.line().or(place.game()).unwrap_or(1);
        each(record.map_err(|why| Error::Record(format!("{name}:{number}"), why))?);
    }
    Ok(())
}
