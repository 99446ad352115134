#![allow(dead_code, reason = "each test file uses some of these")]

use outflank_board::{Game, Position};
use outflank_records::{Reader, Record, ggf, pgn, sgf, transcript};
use rand::{Rng, seq::IteratorRandom};

pub const START: &str = "---------------------------OX------XO--------------------------- X";

/// After these moves Black has to pass, and White can play e3.
pub const BEFORE_PASS: &str = "d3c3b3b2f5a3a1c1";

/// The formats that keep players, date and result.
pub const WRITERS: [fn(&Record) -> String; 3] = [
    |record| ggf::display(record).to_string(),
    |record| sgf::display(record).to_string(),
    |record| pgn::display(record).to_string(),
];

pub fn moves(record: &Record) -> String {
    transcript::display(record.game()).to_string()
}

/// Each record's transcript, or its line and error.
pub fn summary(input: impl AsRef<[u8]>) -> Vec<String> {
    let entries = Reader::from_bytes(input).unwrap().map(|(place, record)| match record {
        Ok(record) => moves(&record),
        Err(error) => format!("{}: {error}", place.line().or(place.game()).unwrap()),
    });
    entries.collect()
}

pub fn records(input: impl AsRef<[u8]>) -> Vec<Record> {
    Reader::from_bytes(input).unwrap().map(|(_, record)| record.unwrap()).collect()
}

#[track_caller]
pub fn only(input: impl AsRef<[u8]>) -> Record {
    let [record] = records(input).try_into().unwrap();
    record
}

#[track_caller]
pub fn assert_refused(input: impl AsRef<[u8]>, reason: &str) {
    let entries = summary(input);
    assert!(entries.len() == 1 && entries[0].contains(reason), "{entries:?} lacks {reason:?}");
}

pub fn random_game(rng: &mut impl Rng, start: Position, length: usize) -> Game {
    let mut game = Game::new(start);
    for _ in 0..length {
        let Some((mv, _)) = game.position().successors().choose(rng) else { break };
        game.play(mv).unwrap();
    }
    game
}

/// A WTHOR header with a count of games and of names, from the year 2001.
pub fn wthor_header(games: u8, names: u8) -> Vec<u8> {
    vec![20, 2, 1, 1, games, 0, 0, 0, names, 0, 0xd1, 0x07, 8, 0, 24, 0]
}

/// A game of tournament 0 between players 1 and 2, in which Black got 40 discs.
pub fn wthor_game(moves: &[u8]) -> Vec<u8> {
    let mut game = [&[0, 0, 1, 0, 2, 0, 40, 32], moves].concat();
    game.resize(68, 0);
    game
}
