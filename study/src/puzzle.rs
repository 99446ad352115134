//! Endgame puzzles: positions in which exactly one move wins.

use std::{cmp::Reverse, ops::RangeInclusive};

use outflank_board::{FinalScore, Move, Position};
use outflank_engine::{Engine, Limits, Line, Report, Stop};
use outflank_player::People;
use outflank_records::Record;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::opening::close_game;
use crate::share::Share;

/// With fewer moves to choose from, a guess is too likely to be right.
const MIN_CHOICES: u32 = 3;

/// A position in which one move wins, and every other draws or loses. This is proven.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    record: Record,
    score: FinalScore,
    line: Vec<Move>,
}

impl Puzzle {
    /// The game up to the puzzle, with its players' names if it is a real one.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The position to solve.
    pub fn position(&self) -> Position {
        self.record.position()
    }

    /// The winning move.
    pub fn solution(&self) -> Move {
        self.line[0]
    }

    /// What the winning move scores with perfect play.
    pub fn score(&self) -> FinalScore {
        self.score
    }

    /// The winning move, and perfect play after it.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// Finds puzzles of one size, in the games given or in games of its own making.
#[derive(Clone, Debug)]
pub struct PuzzleFinder {
    empties: u32,
    rng: StdRng,
    /// Games truncated to the puzzle's number of empties. The next to try is the last.
    candidates: Vec<Record>,
    makes_games: bool,
    /// The puzzles of the set that is being collected.
    set: Vec<Puzzle>,
}

impl PuzzleFinder {
    /// The numbers of empty squares that a puzzle can have. Any other is taken as the nearest.
    pub const SIZES: RangeInclusive<u32> = 4..=24;

    /// A finder that never runs out.
    pub fn generated(empties: u32, seed: u64) -> Self {
        Self {
            empties: empties.clamp(*Self::SIZES.start(), *Self::SIZES.end()),
            rng: StdRng::seed_from_u64(seed),
            candidates: Vec::new(),
            makes_games: true,
            set: Vec::new(),
        }
    }

    /// A finder that tries one position of each game, in random order.
    pub fn in_games<'a>(
        games: impl IntoIterator<Item = &'a Record>,
        empties: u32,
        seed: u64,
    ) -> Self {
        let mut finder = Self { makes_games: false, ..Self::generated(empties, seed) };
        let candidate = |record: &Record| {
            let is_candidate = |&(position, _): &(Position, Move)| finder.may_be_puzzle(position);
            Some(record.truncated(record.game().history().iter().position(is_candidate)?))
        };
        finder.candidates = games.into_iter().filter_map(candidate).collect();
        finder.candidates.shuffle(&mut finder.rng);
        finder
    }

    /// The next puzzle, unless the games hold no more or `stop` is signalled.
    pub fn find(&mut self, engine: &mut Engine, stop: &Stop) -> Option<Puzzle> {
        let mut limits = Limits::default();
        limits.lines = 2;
        loop {
            while self.makes_games && self.candidates.is_empty() {
                let game = close_game(engine, self.empties, &mut self.rng);
                self.candidates.extend(self.may_be_puzzle(game.position()).then(|| game.into()));
            }
            let report = engine.search(self.candidates.last()?.position(), &limits, stop, |_| {});
            let record = self.candidates.pop_if(|_| !stop.is_stopped())?;
            if let Some((line, score)) = only_win(&report) {
                return Some(Puzzle { record, score, line: line.moves().to_vec() });
            }
        }
    }

    /// The next few puzzles, from the easiest for people to the hardest, each with the share that
    /// would play its solution. The set is empty when the games hold no more, and `None` if `stop`
    /// was signalled.
    pub fn find_set(
        &mut self,
        people: &People,
        engine: &mut Engine,
        stop: &Stop,
    ) -> Option<Vec<(Puzzle, Share)>> {
        // The larger the puzzles, the longer each takes to find.
        let size = match self.empties {
            ..=16 => 5,
            17..=20 => 3,
            _ => 2,
        };
        while self.set.len() < size
            && let Some(puzzle) = self.find(engine, stop)
        {
            self.set.push(puzzle);
        }
        if stop.is_stopped() {
            return None;
        }
        let mut set = Vec::from_iter(self.set.drain(..).map(|puzzle| {
            let share = Share::of(puzzle.position(), puzzle.solution(), people, engine);
            (puzzle, share)
        }));
        set.sort_by_key(|&(_, share)| Reverse(share));
        Some(set)
    }

    fn may_be_puzzle(&self, position: Position) -> bool {
        position.empties() == self.empties && position.legal_moves().len() >= MIN_CHOICES
    }
}

fn only_win(report: &Report) -> Option<(&Line, FinalScore)> {
    let [best, second] = report.lines() else { return None };
    let score = best.proven().filter(|&score| score > FinalScore::DRAW)?;
    (second.proven()? <= FinalScore::DRAW).then_some((best, score))
}
