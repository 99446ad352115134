//! Opponents for people.

use std::fmt;

use outflank_board::{Bitboard, Move, Position};
use outflank_engine::{Engine, Limits, Line, Report, Stop};
use rand::Rng;

/// How well a player that errs as people do plays: from 1, a child's first opponent, to 10.
///
/// It looks a short way ahead, misjudges every move by a limited amount, and at low skills is
/// tempted by flipping many discs. So it often plays the second-best move, and never an absurd one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Skill(u8);

struct Habits {
    /// The level of its search.
    level: u32,
    /// The most by which it misjudges a move, in discs.
    blur: f64,
    /// What it believes each flipped disc to be worth.
    greed: f64,
    /// How many moves into the game it remembers the book.
    book_moves: u32,
}

/// `docs/strength.md` shows this table, and `scripts/check/skills.sh` measures its steps.
const HABITS: [Habits; 10] = [
    Habits { level: 1, blur: 70.0, greed: 12.0, book_moves: 0 },
    Habits { level: 1, blur: 34.0, greed: 2.8, book_moves: 0 },
    Habits { level: 1, blur: 22.0, greed: 1.2, book_moves: 0 },
    Habits { level: 1, blur: 12.0, greed: 0.3, book_moves: 0 },
    Habits { level: 2, blur: 12.5, greed: 0.2, book_moves: 2 },
    Habits { level: 2, blur: 7.2, greed: 0.0, book_moves: 4 },
    Habits { level: 3, blur: 6.8, greed: 0.0, book_moves: 6 },
    Habits { level: 4, blur: 5.0, greed: 0.0, book_moves: 8 },
    Habits { level: 5, blur: 2.8, greed: 0.0, book_moves: 10 },
    Habits { level: 6, blur: 1.2, greed: 0.0, book_moves: 14 },
];

/// Even a beginner wants a corner, as much as this many flipped discs.
const CORNER_APPEAL: u32 = 5;

impl Skill {
    /// The skill with this number, from 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        (1..=HABITS.len()).contains(&number.into()).then_some(Self(number))
    }

    /// Values every move, within `limits` as well as this skill's own, and picks one of the
    /// report's lines. The engine is cleared first, so that no deeper search helps.
    pub fn choose(
        self,
        engine: &mut Engine,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        rng: &mut impl Rng,
    ) -> (Line, Report) {
        let habits = self.habits();
        let mut limits = limits.clone();
        limits.level = limits.level.into_iter().chain([habits.level]).min();
        limits.lines = usize::MAX;
        engine.clear();
        let report = engine.search(position, &limits, stop, |_| {});
        let judged = report.lines().iter().map(|line| (habits.judge(position, line, rng), line));
        let favourite = judged.max_by(|a, b| a.0.total_cmp(&b.0));
        (favourite.map_or(report.best(), |(_, line)| line).clone(), report)
    }

    /// Whether a person of this skill would still know the book here.
    pub(crate) fn remembers(self, position: Position) -> bool {
        position.empties() + self.habits().book_moves > Position::START.empties()
    }

    fn habits(self) -> &'static Habits {
        &HABITS[usize::from(self.0) - 1]
    }
}

impl Habits {
    /// What the line's first move seems to be worth.
    fn judge(&self, position: Position, line: &Line, rng: &mut impl Rng) -> f64 {
        let appeal = line.first_move().and_then(Move::square).map_or(0, |square| {
            let is_corner = Bitboard::CORNERS.contains(square);
            position.flips(square).len() + if is_corner { CORNER_APPEAL } else { 0 }
        });
        // The difference of two draws makes small errors common and large ones rare.
        let error = self.blur * (rng.random::<f64>() - rng.random::<f64>());
        line.score().discs() + self.greed * f64::from(appeal) + error
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
