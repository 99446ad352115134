//! Files of labelled games, whose format `docs/training.md` describes, and of weights.

use std::io::{self, ErrorKind};
use std::{fs, path::Path};

use outflank_engine::Evaluator;
use outflank_engine::internal::{WEIGHTS_MAGIC, Weights};
use outflank_records::labelled::{self, DecodeError};
use outflank_store::{Digest, check_output, replace};
use rayon::prelude::*;

use crate::error::Error;
use crate::games::{Exclusions, LabelledGame};

pub const EXTENSION: &str = "games";

fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, |out| out.write_all(bytes)).map_err(|error| Error::File(path.into(), error))
}

/// Makes the folder of a weights file, and refuses a path that cannot be written, that is one of
/// the `inputs`, or that holds anything but weights.
pub fn check_weights_output<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(|error| Error::File(folder.into(), error))?;
    Ok(check_output(path, inputs, |head| head.starts_with(&WEIGHTS_MAGIC))?)
}

/// The hash of an evaluation's weights, for a job's fingerprint.
pub fn digest_of_weights(evaluator: &Evaluator) -> Digest {
    Digest::of(&<&Weights>::from(evaluator).to_bytes().unwrap_or_default())
}

/// The hash of games with their labels, for a job's fingerprint.
pub fn digest_of_games(games: &[LabelledGame]) -> Digest {
    let mut digest = Digest::default();
    games.chunks(1000).for_each(|games| digest.update(&encode(games)));
    digest
}

/// The weights of a learned evaluation, to be changed.
pub fn copy_of_weights(evaluator: &Evaluator) -> Result<Weights, Error> {
    let bytes = <&Weights>::from(evaluator).to_bytes().ok_or(Error::NotLearned)?;
    Weights::from_bytes(&bytes).map_err(|error| Error::Memory(io::Error::other(error)))
}

/// Writes weights that have a network.
pub fn write_weights(path: &Path, weights: &Weights) -> Result<(), Error> {
    write_whole(path, &weights.to_bytes().expect("trained weights have a network"))
}

pub fn write_games(path: &Path, games: &[LabelledGame]) -> Result<(), Error> {
    write_whole(path, &encode(games))
}

/// Whether a path is one for [`read_games`], rather than a file of game records.
pub fn holds_labelled_games(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|found| found == EXTENSION)
}

/// Reads a file of games, or all in a folder in order of name, without the excluded games.
pub fn read_games(path: &Path, exclusions: &Exclusions) -> Result<Vec<LabelledGame>, Error> {
    let unreadable = |error| Error::File(path.into(), error);
    if !path.is_dir() {
        let games = labelled::decode(&fs::read(path).map_err(unreadable)?);
        let games = games.map_err(|fault| Error::Games(path.into(), fault))?;
        let games = games.into_iter().map(|turns| LabelledGame { turns });
        return Ok(games.filter(|game| exclusions.allows(game)).collect());
    }
    let paths =
        fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.map_err(unreadable)?;
    paths.retain(|path| path.is_file() && holds_labelled_games(path));
    paths.sort();
    let files: Result<Vec<_>, _> =
        paths.par_iter().map(|path| read_games(path, exclusions)).collect();
    Ok(files?.into_iter().flatten().collect())
}

/// The games of a batch's file, unless it is missing, cut short or damaged, and so must be made.
pub fn read_finished(path: &Path) -> Result<Option<Vec<LabelledGame>>, Error> {
    match read_games(path, &Exclusions::default()) {
        Err(Error::File(_, error)) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(Error::Games(_, fault)) if fault != DecodeError::LaterVersion => Ok(None),
        games => games.map(Some),
    }
}

fn encode(games: &[LabelledGame]) -> Vec<u8> {
    labelled::encode(games.iter().map(|game| &game.turns[..]))
}
