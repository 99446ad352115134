//! The opponents.

use outflank_board::internal::Board;
use outflank_board::{Move, Position, Symmetry};

use crate::chance::Chance;
use crate::patterns::DISC;
use crate::search::{self, INFINITE};
use crate::selective;

/// One opponent of the ladder. Rung 0 plays at random, and each further rung is stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rung(usize);

#[derive(Clone, Copy)]
enum Style {
    /// Searches every move `depth` ahead with the patterns, and to the end of the game from twice
    /// as many empties. It misjudges each move by up to `max_error` discs.
    FullWidth { depth: u32, max_error: u32 },
    /// Searches likely moves `depth` ahead with the network, and to the end of the game from
    /// `solves_from` empties.
    Selective { depth: u32, solves_from: u32 },
}

/// Each rung's style, and the rating that `examples/round_robin.rs` measured. `docs/rating.md`
/// shows this table.
const RUNGS: [(Style, i16); 20] = [
    (Style::FullWidth { depth: 0, max_error: 0 }, 0),
    (Style::FullWidth { depth: 1, max_error: 120 }, 141),
    (Style::FullWidth { depth: 1, max_error: 56 }, 288),
    (Style::FullWidth { depth: 1, max_error: 32 }, 486),
    (Style::FullWidth { depth: 1, max_error: 20 }, 685),
    (Style::FullWidth { depth: 1, max_error: 13 }, 849),
    (Style::FullWidth { depth: 1, max_error: 8 }, 998),
    (Style::FullWidth { depth: 1, max_error: 0 }, 1181),
    (Style::FullWidth { depth: 2, max_error: 6 }, 1319),
    (Style::FullWidth { depth: 2, max_error: 0 }, 1457),
    (Style::FullWidth { depth: 3, max_error: 0 }, 1695),
    (Style::FullWidth { depth: 4, max_error: 0 }, 1884),
    (Style::FullWidth { depth: 5, max_error: 0 }, 2045),
    (Style::FullWidth { depth: 6, max_error: 0 }, 2192),
    (Style::FullWidth { depth: 7, max_error: 0 }, 2333),
    (Style::FullWidth { depth: 8, max_error: 0 }, 2426),
    (Style::Selective { depth: 8, solves_from: 16 }, 2597),
    (Style::Selective { depth: 10, solves_from: 18 }, 2725),
    (Style::Selective { depth: 12, solves_from: 20 }, 2852),
    (Style::Selective { depth: 16, solves_from: 23 }, 3009),
];

impl Rung {
    /// The rung with this number, counted from 0.
    pub fn new(number: usize) -> Option<Self> {
        (number < RUNGS.len()).then_some(Self(number))
    }

    /// The rung's number, counted from 0.
    pub fn number(self) -> usize {
        self.0
    }

    /// Its Elo rating, on a scale where random play is 0.
    pub fn rating(self) -> f64 {
        RUNGS[self.0].1.into()
    }

    /// Its move, unless the game is over. The move depends only on the position and on `seed`,
    /// which decides its misjudgements and its choice among equal moves.
    pub fn choose(self, position: Position, seed: u64) -> Option<Move> {
        match RUNGS[self.0].0 {
            Style::FullWidth { depth, max_error } => {
                choose_at_full_width(position, depth, max_error, seed)
            }
            Style::Selective { depth, solves_from } => {
                let is_solve = position.empties() <= solves_from;
                choose_selectively(position, if is_solve { solves_from } else { depth }, seed)
            }
        }
    }
}

/// The seed chooses which mirror image is searched, which varies close decisions.
fn choose_selectively(position: Position, depth: u32, seed: u64) -> Option<Move> {
    if position.legal_moves().len() < 2 {
        return position.successors().next().map(|(mv, _)| mv);
    }
    let board = Board::from(position);
    let symmetry = Symmetry::ALL[chance_at(board, seed).below(8) as usize];
    let square = selective::best_move(board.transformed(symmetry), depth);
    Some(symmetry.inverse().square(square).into())
}

fn choose_at_full_width(position: Position, depth: u32, max_error: u32, seed: u64) -> Option<Move> {
    let depth = if position.empties() <= 2 * depth { position.empties() } else { depth };
    let mut candidates = candidates(position, max_error, seed);
    if depth == 0 || candidates.len() < 2 {
        return candidates.iter().max_by_key(|it| it.priority).map(|it| it.mv);
    }
    // The likely best move comes first, so that the others need only be shown to be worse.
    let look_ahead = (depth / 2).min(4);
    candidates.sort_by_cached_key(|it| search::value(it.after, look_ahead, -INFINITE, INFINITE));
    let mut best = (-INFINITE, 0, None);
    for Candidate { mv, after, error, priority } in candidates {
        let to_beat = best.0 - error - i32::from(priority > best.1);
        let value_up_to = |limit: i32| -search::value(after, depth - 1, -limit, -to_beat);
        if best.2.is_none() || value_up_to(to_beat + 1) > to_beat {
            best = (value_up_to(INFINITE) + error, priority, Some(mv));
        }
    }
    best.2
}

struct Candidate {
    mv: Move,
    after: Board,
    /// What the rung adds to the move's value.
    error: i32,
    /// Of moves that seem equal, the one with the highest priority is played.
    priority: u64,
}

fn candidates(position: Position, max_error: u32, seed: u64) -> Vec<Candidate> {
    let mut chance = chance_at(position.into(), seed);
    let bound = max_error * DISC as u32 + 1;
    let candidate = |(mv, after): (Move, Position)| {
        // The difference of two draws makes small errors common and large ones rare.
        let error = chance.below(bound) as i32 - chance.below(bound) as i32;
        Candidate { mv, after: after.into(), error, priority: chance.bits() }
    };
    position.successors().map(candidate).collect()
}

fn chance_at(board: Board, seed: u64) -> Chance {
    Chance::new(&[seed, board.mover.bits(), board.opponent.bits()])
}

/// A version of the ladder: its rungs, their ratings and its openings. Each version has all the
/// rungs of the one before, with the same ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    /// Rungs 0 to 15.
    V1 = 1,
    /// Rungs 0 to 19.
    V2 = 2,
}

impl Ladder {
    /// Every version, oldest first.
    pub const ALL: [Self; 2] = [Self::V1, Self::V2];

    /// Its strongest rung.
    pub fn top(self) -> Rung {
        match self {
            Self::V1 => Rung(15),
            Self::V2 => Rung(19),
        }
    }

    /// Its rungs, weakest first.
    pub fn rungs(self) -> impl DoubleEndedIterator<Item = Rung> {
        (0..=self.top().0).map(Rung)
    }
}
