//! WTHOR, the French federation's database: binary games, with names in files of their own.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::mem::decode_latin1;
use outflank_board::Square;

use super::Place;
use crate::record::known;
use crate::{Ending, Error, GameResult, MoveNote, Record};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// A file begins with the century in which it was made, or with zero. No text does.
pub(super) fn may_begin_with(byte: u8) -> bool {
    matches!(byte, 0 | 19..=21)
}

pub(super) struct WthorReader<R> {
    input: R,
    year: u16,
    /// The empties from which each game's perfect result was computed, or 0 if it may not be.
    solved_from: u8,
    /// The number of games that the header promises.
    count: u64,
    read: u64,
    has_ended: bool,
    players: Vec<Option<String>>,
    tournaments: Vec<Option<String>>,
}

impl<R: Read> WthorReader<R> {
    pub(super) fn new(mut input: R) -> Result<Self, Error> {
        let not_wthor = || Error::malformed("this is neither text nor a WTHOR file");
        let header: [u8; HEADER_BYTES] = read_block(&mut input)?.ok_or_else(not_wthor)?;
        let count = u32::from_le_bytes([header[4], header[5], header[6], header[7]]).into();
        let (names, year) = (u16_at(&header, 8), u16_at(&header, 10));
        let [size, is_puzzles, solved_from] = [header[12], header[13], header[14]];
        match (size, is_puzzles) {
            _ if count == 0 && names > 0 => Err(Error::malformed(
                "this is a WTHOR name file: give the .wtb files beside it instead",
            )),
            (0 | 8 | 10, 1) => Err(Error::Unsupported("a WTHOR puzzle file".into())),
            _ if names > 0 || header == [0; HEADER_BYTES] => Err(not_wthor()),
            (10, 0) => Err(Error::Unsupported("a 10x10 board".into())),
            (0 | 8, 0) => {
                let (players, tournaments) = Default::default();
                Ok(Self {
                    input,
                    year,
                    solved_from,
                    count,
                    read: 0,
                    has_ended: false,
                    players,
                    tournaments,
                })
            }
            _ => Err(not_wthor()),
        }
    }

    pub(super) fn load_names_beside(&mut self, games: &Path) -> Result<(), Error> {
        let folder = games.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        let files: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        let files: Vec<_> = files.iter().map(fs::DirEntry::path).collect();
        self.players = read_names(&files, "jou", PLAYER_BYTES)?;
        self.tournaments = read_names(&files, "trn", TOURNAMENT_BYTES)?;
        Ok(())
    }

    pub(super) fn next(&mut self) -> Option<(Place, Result<Record, Error>)> {
        if self.has_ended {
            return None;
        }
        let block = self.next_block();
        self.has_ended = !matches!(block, Ok(Some(_)));
        let record = block.transpose()?.and_then(|game| self.parse(&game));
        Some((Place { line: None, game: Some(self.read) }, record))
    }

    fn next_block(&mut self) -> Result<Option<[u8; GAME_BYTES]>, Error> {
        self.read += 1;
        let fault = match (read_block(&mut self.input)?, self.read <= self.count) {
            (None, true) => "is cut short",
            (Some(_), false) => "goes on",
            (block, _) => return Ok(block),
        };
        Err(Error::malformed(format!("the file {fault}: its header counts {} games", self.count)))
    }

    fn parse(&self, game: &[u8; GAME_BYTES]) -> Result<Record, Error> {
        // An old name file can be too short for new games.
        let name = |names: &[Option<String>], offset| {
            names.get(usize::from(u16_at(game, offset))).cloned().flatten()
        };
        let mut record = Record::default();
        record.event = name(&self.tournaments, 0);
        record.black.name = name(&self.players, 2);
        record.white.name = name(&self.players, 4);
        record.date = (self.year != 0).then(|| self.year.to_string());
        let black_discs = Some(i32::from(game[6])).filter(|&discs| discs <= 64);
        record.set_result(black_discs.map(|it| GameResult::scored(2 * it - 64, Ending::Normal)));

        let moves = &game[8..];
        let length = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        for &code in &moves[..length] {
            // The tens are the row and the units the column, both from 1.
            let square = Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1));
            let square = square.ok_or_else(|| record.not_a_move(&code.to_string()))?;
            record.replay(None, square.into(), MoveNote::default())?;
        }
        let solved_from = u32::from(self.solved_from);
        if solved_from > 0 && record.position().empties() <= solved_from && game[7] <= 64 {
            record.expected.perfect_play = Some((solved_from, 2 * i32::from(game[7]) - 64));
        }
        Ok(record)
    }
}

/// The names in `WTHOR.extension`, or else in the only file with that extension, in either case.
fn read_names(files: &[PathBuf], extension: &str, width: usize) -> io::Result<Vec<Option<String>>> {
    let is =
        |part: Option<&std::ffi::OsStr>, name| part.is_some_and(|it| it.eq_ignore_ascii_case(name));
    let candidates: Vec<_> = files.iter().filter(|file| is(file.extension(), extension)).collect();
    let usual = candidates.iter().find(|file| is(file.file_stem(), "wthor"));
    let Some(path) = usual.or(candidates.first().filter(|_| candidates.len() == 1)) else {
        return Ok(Vec::new());
    };
    let mut bytes = Vec::new();
    let limit = HEADER_BYTES + (width << u16::BITS);
    fs::File::open(path)
        .and_then(|file| file.take(limit as u64).read_to_end(&mut bytes))
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))?;
    let names = bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(width);
    Ok(names.map(|name| known(decode_latin1(name).split('\0').next()?)).collect())
}

/// The next `N` bytes, unless the input ends first.
fn read_block<const N: usize>(input: &mut impl Read) -> io::Result<Option<[u8; N]>> {
    let mut block = [0; N];
    match input.read_exact(&mut block) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        result => result.map(|()| Some(block)),
    }
}

fn u16_at(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([bytes[offset], bytes[offset + 1]])
}
