//! Binary files. Each is given a right checksum, so that what lies behind the checksum is reached.

use std::fs;

use outflank_board::{Move, Position};
use outflank_book::Book;
use outflank_engine::{Engine, Evaluator, Limits, Options, Stop};
use outflank_records::Reader;
use outflank_train::load_games;

use super::Target;

const SMALL_BOOK: &[u8] = include_bytes!("../../../tests/released/files/small.book");
const SMALL_WEIGHTS: &[u8] = include_bytes!("../../../tests/released/files/discs.weights");

/// Our three formats begin alike: eight bytes of magic, a version and a CRC-32 of the rest.
const HEADER_BYTES: usize = 16;

/// The seed of the weights target has this much of each end of a file.
const WEIGHTS_END_BYTES: usize = 2000;

/// It has enough empties for the solver to use its forecasts.
const ENDGAME: &str = "-XOOXX---XXXXXXXOOXXXOX-OOOXOXX-OOOOXXX-OOOXOXX-OOOOOO---OOOOO-- O";
const ENDGAME_SCORE: i32 = 4;

/// Our opening book, in the plain version and the packed one.
pub const BOOK: Target = Target {
    seeds: || {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let path = folder.path().join("packed.book");
        let mut file = outflank_book::BookFile::open(&path).expect("a book can be made");
        file.add(&small_book()).expect("a book can be written");
        vec![SMALL_BOOK.into(), fs::read(path).expect("the book was written")]
    },
    run: |data| Book::from_bytes(&sealed(data, u32::to_be_bytes)).inspect(use_book).is_ok(),
};

/// Edax's opening book.
pub const EDAX_BOOK: Target = Target {
    seeds: || {
        let mut bytes = Vec::new();
        small_book().write_edax(&mut bytes).expect("memory can be written");
        vec![bytes]
    },
    run: |data| Book::read_edax(data).inspect(use_book).is_ok(),
};

/// A weights file. The halves of the input replace the two ends of a small one, where its sizes,
/// its patterns and the search's models lie. The input also fills the forecast network that
/// format 2 has after those.
pub const WEIGHTS: Target = Target {
    seeds: || {
        let tail = &SMALL_WEIGHTS[SMALL_WEIGHTS.len() - WEIGHTS_END_BYTES..];
        let first = [&SMALL_WEIGHTS[..WEIGHTS_END_BYTES], tail].concat();
        let second = [&first[..8], &2u32.to_le_bytes(), &first[12..]].concat();
        vec![first, second]
    },
    run: |data| {
        let (head, tail) = data.split_at(data.len() / 2);
        let middle = SMALL_WEIGHTS.len().saturating_sub(tail.len());
        let mut file =
            [head, SMALL_WEIGHTS.get(head.len()..middle).unwrap_or_default(), tail].concat();
        file.extend(data.iter().cycle().take(SMALL_WEIGHTS.len()));
        Evaluator::from_bytes(&sealed(&file, u32::to_le_bytes)).map(search_with).is_ok()
    },
};

/// Labelled games, which training and INPUT read with a decoder each. The two must agree.
pub const GAMES: Target = Target {
    seeds: || {
        // f5 with no label, d6 with an exact score, and c3 with an estimate.
        let game = [3, 37, 1 << 6 | 43, 2, 3 << 6 | 18, 64, 0];
        vec![[b"OFLKGAME\x01\0\0\0\0\0\0\0", &game[..], &game].concat()]
    },
    run: |data| {
        let bytes = sealed(data, u32::to_le_bytes);
        let file = tempfile::NamedTempFile::with_suffix(".games").expect("a file can be made");
        fs::write(&file, &bytes).expect("the file can be written");
        let Ok(games) = load_games(&[file.path().into()], &[], Default::default()) else {
            Reader::from_bytes(&bytes).into_iter().flatten().for_each(drop);
            return false;
        };
        let records: Vec<_> = Reader::from_bytes(&bytes).expect("training read it").collect();
        assert_eq!(records.len(), games.len());
        for (game, (_, record)) in games.iter().zip(records) {
            assert!(game.targets(0.5).iter().all(|(_, target)| target.is_finite()));
            if let Ok(record) = record {
                let turns = record.game().history().iter().filter(|(_, mv)| *mv != Move::Pass);
                assert!(game.positions().eq(turns.map(|&(position, _)| position)));
            }
        }
        true
    },
};

/// The bytes with their checksum put right.
fn sealed(data: &[u8], to_bytes: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = data.to_vec();
    if let Some((header, body)) = file.split_at_mut_checked(HEADER_BYTES) {
        header[HEADER_BYTES - 4..].copy_from_slice(&to_bytes(crc32fast::hash(body)));
    }
    file
}

fn small_book() -> Book {
    Book::from_bytes(SMALL_BOOK).expect("the released book opens")
}

/// Follows the book's first moves, all of which must be legal, and exports it.
fn use_book(book: &Book) {
    let mut positions = vec![Position::START];
    for index in 0..30 {
        let Some(&position) = positions.get(index) else { break };
        let moves = book.moves(position).into_iter();
        positions.extend(moves.map(|it| position.play(it.mv()).expect("a book move is legal")));
    }
    book.write_edax(std::io::sink()).expect("a book can be exported");
}

/// Whatever the weights, a search ends and an exact score is right.
fn search_with(evaluator: Evaluator) {
    let mut options = Options::with_evaluator(evaluator);
    (options.hash_mb, options.threads) = (1, 1);
    let mut engine = Engine::new(options).expect("a small engine can be made");
    let mut limits = Limits::default();
    limits.level = Some(4);
    engine.search(Position::START, &limits, &Stop::default(), |_| {});
    let endgame = ENDGAME.parse().expect("it is a board");
    assert_eq!(engine.solve(endgame).best().proven().map(|it| it.discs()), Some(ENDGAME_SCORE));
}
