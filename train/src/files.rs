//! Files of labelled games, whose format `docs/training.md` describes, and of weights.

use std::io::{self, ErrorKind};
use std::{fs, path::Path};

use outflank_board::Square;
use outflank_engine::{Evaluator, internal::Weights};
use outflank_store::{Digest, check_output, replace};
use rayon::prelude::*;

use crate::error::Error;
use crate::games::{Exclusions, Label, LabelledGame, Turn};

pub const EXTENSION: &str = "games";
const MAGIC: &[u8; 8] = b"OFLKGAME";
const WEIGHTS_MAGIC: &[u8; 8] = b"OFLKWGTS";
const VERSION: u32 = 1;
const LATER_VERSION: &str =
    "a later release wrote these games, in a format that this one does not know";
/// Estimates are stored in this fraction of a disc.
const SCORE_UNITS: f32 = 64.0;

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
    Ok(check_output(path, inputs, |head| head.starts_with(WEIGHTS_MAGIC))?)
}

/// What stands for an evaluation in a job's fingerprint.
pub fn digest_of_weights(evaluator: &Evaluator) -> Digest {
    Digest::of(&<&Weights>::from(evaluator).to_bytes().unwrap_or_default())
}

/// What stands for games, with their labels, in a job's fingerprint.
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
        let games = decode(&fs::read(path).map_err(unreadable)?);
        let mut games = games.map_err(|fault| Error::Games(path.into(), fault))?;
        games.retain(|game| exclusions.allows(game));
        return Ok(games);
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
        Err(Error::Games(_, fault)) if fault != LATER_VERSION => Ok(None),
        games => games.map(Some),
    }
}

fn encode(games: &[LabelledGame]) -> Vec<u8> {
    let mut body = Vec::new();
    for game in games {
        body.push(game.turns.len() as u8);
        for turn in &game.turns {
            let square = turn.square.index() as u8;
            match turn.label {
                Label::None => body.push(square),
                Label::Exact(score) => body.extend([1 << 6 | square, score as u8]),
                Label::Estimate { score, followed } => {
                    body.push((2 + u8::from(followed)) << 6 | square);
                    body.extend(((score * SCORE_UNITS).round() as i16).to_le_bytes());
                }
            }
        }
    }
    [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

fn decode(mut bytes: &[u8]) -> Result<Vec<LabelledGame>, &'static str> {
    let bytes = &mut bytes;
    if take(bytes) != Ok(*MAGIC) {
        return Err("not a file of labelled games");
    } else if u32::from_le_bytes(take(bytes)?) != VERSION {
        return Err(LATER_VERSION);
    } else if u32::from_le_bytes(take(bytes)?) != crc32fast::hash(bytes) {
        return Err("the file is damaged: its checksum is wrong");
    }
    let mut games = Vec::new();
    while let Ok([count]) = take(bytes) {
        let turns = (0..count).map(|_| decode_turn(bytes)).collect::<Result<_, _>>()?;
        games.push(LabelledGame { turns });
    }
    Ok(games)
}

fn decode_turn(bytes: &mut &[u8]) -> Result<Turn, &'static str> {
    let [first] = take(bytes)?;
    let label = match first >> 6 {
        0 => Label::None,
        1 => Label::Exact(i8::from_le_bytes(take(bytes)?)),
        kind => {
            let score = f32::from(i16::from_le_bytes(take(bytes)?)) / SCORE_UNITS;
            Label::Estimate { score, followed: kind == 3 }
        }
    };
    let square = Square::from_index(usize::from(first % 64)).expect("the index is below 64");
    Ok(Turn { square, label })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], &'static str> {
    let (first, rest) = bytes.split_first_chunk().ok_or("the file is damaged: it ends too soon")?;
    *bytes = rest;
    Ok(*first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_come_back_whole_and_any_damage_is_noticed() {
        let estimate = |score, followed| Label::Estimate { score, followed };
        let labels = [Label::None, estimate(-1.25, true), estimate(63.5, false), Label::Exact(-64)];
        let turns = Square::all().rev().zip(labels).map(|(square, label)| Turn { square, label });
        let games = vec![LabelledGame { turns: turns.collect() }, LabelledGame::default()];
        let bytes = encode(&games);
        assert_eq!(decode(&bytes), Ok(games));
        for place in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[place] ^= 4;
            assert!(decode(&damaged).is_err() && decode(&bytes[..place]).is_err(), "{place}");
        }
    }
}
