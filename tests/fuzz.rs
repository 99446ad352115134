//! A quick, seeded run of each fuzz target. `fuzz/run.sh` runs them under libFuzzer.

#[path = "../fuzz/src/targets/mod.rs"]
mod targets;

use std::panic;

use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use targets::Target;

const PIECES: [&str; 20] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ";",
    ":",
    ",",
    "\\",
    "\"",
    "\n",
    " ",
    "é",
    "%",
    "-",
    "/",
    "9e99",
    "f5",
    "99999999999999999999",
];

fn mutate(rng: &mut StdRng, bytes: &mut Vec<u8>) {
    let start = rng.random_range(0..=bytes.len());
    let end = bytes.len().min(start + [0, 1, 1, 1, 9, 999].choose(rng).unwrap());
    let replacement = match rng.random_range(0..5) {
        0 => PIECES.choose(rng).unwrap().as_bytes().to_vec(),
        1 => bytes[start..end].repeat(2),
        2 => Vec::new(),
        // The same length keeps the fields of a binary file in place.
        _ => (start..end.min(start + 2))
            .map(|_| rng.random())
            .chain(bytes[end.min(start + 2)..end].to_vec())
            .collect(),
    };
    bytes.splice(start..end, replacement);
}

/// The seeds must be accepted, and their mutants must reach both the parser's errors and its end.
fn try_mutants(target: Target, rounds: usize) {
    let (seeds, rng) = ((target.seeds)(), &mut StdRng::seed_from_u64(1));
    for seed in &seeds {
        assert!((target.run)(seed), "refused: {}", seed.escape_ascii());
    }
    let is_accepted = |_: &usize| {
        let mut bytes = seeds.choose(rng).unwrap().clone();
        for _ in 0..rng.random_range(1..4) {
            mutate(rng, &mut bytes);
        }
        panic::catch_unwind(|| (target.run)(&bytes))
            .unwrap_or_else(|_| panic!("on {}", bytes.escape_ascii()))
    };
    let accepted = (0..rounds).filter(is_accepted).count();
    assert!(0 < accepted && accepted < rounds, "{accepted} of {rounds} were accepted");
}

macro_rules! quick_runs {
    ($($name:ident: $target:ident, $rounds:literal;)*) => {$(
        #[test]
        fn $name() {
            try_mutants(targets::$target, $rounds);
        }
    )*};
}

quick_runs! {
    boards: BOARD, 500;
    transcripts: TRANSCRIPT, 500;
    ggf: GGF, 500;
    sgf: SGF, 500;
    pgn: PGN, 500;
    wthor: WTHOR, 500;
    whole_reader: READER, 1000;
    book: BOOK, 500;
    edax_book: EDAX_BOOK, 500;
    weights: WEIGHTS, 100;
    labelled_games: GAMES, 300;
    gtp: GTP, 100;
    nboard: NBOARD, 100;
}
