//! WTHOR, the French federation's database: binary games, with names in files of their own.

use std::io::{self, Read};
use std::sync::Arc;

use encoding_rs::mem::decode_latin1;
use outflank_board::{Game, Square};

use crate::error::Error;
use crate::place::{Place, PlacedRecord};
use crate::record::{Record, known};
use crate::result::{Ending, GameResult};

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;
/// Few games have more moves than this, with their passes.
const USUAL_MOVES: usize = 64;

/// A file begins with the century in which it was made, or with zero. No text does.
pub(crate) fn may_begin_with(byte: u8) -> bool {
    matches!(byte, 0 | 19..=21)
}

/// The players and tournaments to which WTHOR games refer by number. Clones share the names.
#[derive(Clone, Debug, Default)]
pub struct WthorNames {
    players: Arc<[Option<String>]>,
    tournaments: Arc<[Option<String>]>,
}

impl WthorNames {
    /// The most that a name file can use: a game refers to a name with 16 bits.
    pub(crate) const MAX_BYTES: usize = HEADER_BYTES + (TOURNAMENT_BYTES << u16::BITS);

    /// Whether a file's name ends in `.jou` (players) or `.trn` (tournaments), in either case.
    pub fn is_name_file(file_name: &str) -> bool {
        has_extension(file_name, "jou") || has_extension(file_name, "trn")
    }

    /// Takes the contents of a `.jou` or `.trn` file, in place of any earlier one of its kind.
    /// Any other file is ignored, so every file that a user has dropped may be offered.
    pub fn add_file(&mut self, file_name: &str, bytes: &[u8]) {
        let bytes = bytes.get(HEADER_BYTES..bytes.len().min(Self::MAX_BYTES)).unwrap_or_default();
        let name = |name| known(decode_latin1(name).split('\0').next()?);
        if has_extension(file_name, "jou") {
            self.players = bytes.chunks_exact(PLAYER_BYTES).map(name).collect();
        } else if has_extension(file_name, "trn") {
            self.tournaments = bytes.chunks_exact(TOURNAMENT_BYTES).map(name).collect();
        }
    }
}

pub(crate) fn has_extension(file_name: &str, wanted: &str) -> bool {
    file_name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}

pub(crate) struct WthorReader<R> {
    input: R,
    year: u16,
    /// The empties from which each game's perfect result was computed, or 0 if the header does not
    /// say.
    solved_from: u8,
    /// The number of games that the header promises.
    count: u64,
    read: u64,
    has_ended: bool,
    pub(crate) names: WthorNames,
}

impl<R: Read> WthorReader<R> {
    pub(crate) fn new(mut input: R) -> Result<Self, Error> {
        let not_wthor = || Error::not_records("this is neither text nor a WTHOR file");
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
                let names = WthorNames::default();
                Ok(Self { input, year, solved_from, count, read: 0, has_ended: false, names })
            }
            _ => Err(not_wthor()),
        }
    }

    pub(crate) fn next(&mut self) -> Option<PlacedRecord> {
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
        let mut empty_game = Game::default();
        empty_game.reserve(USUAL_MOVES);
        let mut record = Record::from(empty_game);
        record.event = name(&self.names.tournaments, 0);
        record.black.name = name(&self.names.players, 2);
        record.white.name = name(&self.names.players, 4);
        record.date = (self.year != 0).then(|| self.year.to_string());
        let black_discs = game[6];
        record.set_result(GameResult::counted(
            black_discs,
            64_u8.saturating_sub(black_discs),
            Ending::Normal,
        ));

        let moves = &game[8..];
        let length = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        for &code in &moves[..length] {
            // The tens are the row and the units the column, both from 1.
            let square = Square::new((code % 10).wrapping_sub(1), (code / 10).wrapping_sub(1));
            let square = square.ok_or_else(|| record.not_a_move(&code.to_string()))?;
            record.replay(None, square.into())?;
        }
        let solved_from = u32::from(self.solved_from);
        if solved_from > 0 && record.position().empties() <= solved_from && game[7] <= 64 {
            record.expected.perfect_play = Some((solved_from, 2 * i32::from(game[7]) - 64));
        }
        Ok(record)
    }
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
