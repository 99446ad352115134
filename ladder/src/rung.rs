//! The opponents.

use outflank_board::internal::Board;
use outflank_board::{Move, Position};

use crate::chance::Chance;
use crate::patterns::DISC;
use crate::search::{self, INFINITE};

/// One opponent of the ladder. Rung 0 plays at random, and each further rung is stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rung(usize);

struct Style {
    /// How many moves ahead it looks. With twice as many empties, it looks to the end of the game.
    depth: u32,
    /// The most by which it misjudges a move, in discs.
    blur: u32,
    /// What `examples/round_robin.rs` measured.
    rating: i16,
}

/// `docs/rating.md` shows this table.
const STYLES: [Style; 16] = [
    Style { depth: 0, blur: 0, rating: 0 },
    Style { depth: 1, blur: 120, rating: 141 },
    Style { depth: 1, blur: 56, rating: 288 },
    Style { depth: 1, blur: 32, rating: 486 },
    Style { depth: 1, blur: 20, rating: 685 },
    Style { depth: 1, blur: 13, rating: 849 },
    Style { depth: 1, blur: 8, rating: 998 },
    Style { depth: 1, blur: 0, rating: 1181 },
    Style { depth: 2, blur: 6, rating: 1319 },
    Style { depth: 2, blur: 0, rating: 1457 },
    Style { depth: 3, blur: 0, rating: 1695 },
    Style { depth: 4, blur: 0, rating: 1884 },
    Style { depth: 5, blur: 0, rating: 2045 },
    Style { depth: 6, blur: 0, rating: 2192 },
    Style { depth: 7, blur: 0, rating: 2333 },
    Style { depth: 8, blur: 0, rating: 2426 },
];

impl Rung {
    /// The strongest rung.
    pub const TOP: Self = Self(STYLES.len() - 1);

    /// The rung with this number, counted from 0.
    pub fn new(number: usize) -> Option<Self> {
        (number < STYLES.len()).then_some(Self(number))
    }

    /// Every rung, weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..STYLES.len()).map(Self)
    }

    /// The rung's number, counted from 0.
    pub fn number(self) -> usize {
        self.0
    }

    /// Its Elo rating, on a scale where random play is 0.
    pub fn rating(self) -> f64 {
        STYLES[self.0].rating.into()
    }

    /// Its move, unless the game is over. The move depends only on the position and on `seed`,
    /// which decides its misjudgements and its choice among equal moves.
    pub fn choose(self, position: Position, seed: u64) -> Option<Move> {
        let Style { depth, blur, .. } = STYLES[self.0];
        let depth = if position.empties() <= 2 * depth { position.empties() } else { depth };
        let mut candidates = candidates(position, blur, seed);
        if depth == 0 || candidates.len() < 2 {
            return candidates.iter().max_by_key(|it| it.priority).map(|it| it.mv);
        }
        // The likely best move comes first, so that the others need only be shown to be worse.
        let look_ahead = (depth / 2).min(4);
        candidates
            .sort_by_cached_key(|it| search::value(it.after, look_ahead, -INFINITE, INFINITE));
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
}

struct Candidate {
    mv: Move,
    after: Board,
    /// What the rung adds to the move's value.
    error: i32,
    /// Of moves that seem equal, the one with the highest priority is played.
    priority: u64,
}

fn candidates(position: Position, blur: u32, seed: u64) -> Vec<Candidate> {
    let board = Board::from(position);
    let mut chance = Chance::new(&[seed, board.mover.bits(), board.opponent.bits()]);
    let bound = blur * DISC as u32 + 1;
    let candidate = |(mv, after): (Move, Position)| {
        // The difference of two draws makes small errors common and large ones rare.
        let error = chance.below(bound) as i32 - chance.below(bound) as i32;
        Candidate { mv, after: after.into(), error, priority: chance.bits() }
    };
    position.successors().map(candidate).collect()
}
