//! A position with a question, and the judge of its answers. Judging needs no engine.

use std::fmt::{self, Display, Formatter};
use std::{ops::RangeInclusive, str::FromStr};

use outflank_board::{Bitboard, Color, Game, Move, Position};
use outflank_engine::{Engine, Limits, Stop};
use outflank_records::Record;
use rand::{SeedableRng, rngs::StdRng};
use serde::de::{Deserialize, IntoDeserializer, value};
use serde::ser::Serialize;

use super::idea::{Idea, Remark};
use crate::casual::CasualGame;
use crate::opening::close_game;

/// A position of a lesson, or an endgame to count.
///
/// As text it is the name of its idea, the position, and the solution's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(super) idea: Idea,
    /// From the position to solve: the best move or, in a count, perfect play to the end.
    pub(super) solution: Game,
}

/// What is said of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feedback {
    /// Whether the answer is right.
    pub passed: bool,
    /// Why, in a sentence or two.
    pub text: String,
    /// The squares that the text is about.
    pub squares: Bitboard,
    /// After a right answer, the moves to show on the board.
    pub moves: Vec<Move>,
}

impl Feedback {
    fn wrong(text: String) -> Self {
        Self { passed: false, text, squares: Bitboard::EMPTY, moves: Vec::new() }
    }
}

impl Problem {
    /// The numbers of empty squares that a counting problem can have. Any other is taken as the
    /// nearest.
    pub const COUNT_SIZES: RangeInclusive<u32> = 1..=20;

    /// A close endgame whose final count is asked for. Returns `None` if `stop` was signalled.
    pub fn count(empties: u32, seed: u64, engine: &mut Engine, stop: &Stop) -> Option<Self> {
        let empties = empties.clamp(*Self::COUNT_SIZES.start(), *Self::COUNT_SIZES.end());
        let mut rng = StdRng::seed_from_u64(seed);
        while !stop.is_stopped() {
            let position = close_game(engine, empties, &mut rng).position();
            if position.empties() > empties || position.legal_moves().is_empty() {
                continue;
            }
            let report = engine.search(position, &Limits::default(), stop, |_| {});
            let mut solution = Game::new(position);
            report.best().moves().iter().try_for_each(|&mv| solution.play(mv)).ok()?;
            // With squares left empty, the count would depend on who is given them.
            if solution.position().empties() == 0 && !stop.is_stopped() {
                return Some(Self { idea: Idea::Count, solution });
            }
        }
        None
    }

    /// The position to solve.
    pub fn position(&self) -> Position {
        self.solution.start()
    }

    /// Whether the answer is a number of discs, and not a move.
    pub fn is_count(&self) -> bool {
        self.idea == Idea::Count
    }

    /// Whether the board should mark the legal moves, which some problems ask for.
    pub fn shows_legal_moves(&self) -> bool {
        self.idea.shows_legal_moves()
    }

    /// Whether a pass is among the answers to offer.
    pub fn offers_pass(&self) -> bool {
        matches!(self.idea, Idea::MoveOrPass | Idea::Pass)
    }

    /// What is asked.
    pub fn question(&self) -> String {
        let (side, question) = (self.position().side(), self.idea.question());
        match self.idea {
            Idea::Count => {
                format!("{side} is to move. {question} How many discs does {side} end with?")
            }
            _ => question.into(),
        }
    }

    /// Help that leaves some of the work: the line to count, or the column of the move.
    pub fn hint(&self) -> String {
        let moves = Vec::from_iter(self.solution.moves().map(|mv| mv.to_string()));
        match self.solution.moves().next().and_then(Move::square) {
            _ if self.is_count() => format!("Best play is {}.", moves.join(" ")),
            Some(_) => format!("Look in column {}.", &moves[0][..1]),
            None => "Try each empty square: does any outflank a white disc?".into(),
        }
    }

    /// A right answer, as [`Problem::judge`] reads it.
    pub fn answer(&self) -> String {
        match self.solution.moves().next() {
            Some(mv) if !self.is_count() => mv.to_string(),
            _ => self.final_discs(self.position().side()).to_string(),
        }
    }

    /// Judges a square or `pass`. In a count, it judges the mover's discs, or both sides' as in
    /// `33-31`, with Black's first.
    pub fn judge(&self, answer: &str) -> Feedback {
        if self.is_count() {
            return self.judge_count(answer);
        }
        let Ok(mv) = answer.trim().parse() else {
            return Feedback::wrong("Answer with a square, such as f5.".into());
        };
        if let Err(objection) = CasualGame::from(Record::from(self.position())).check(mv) {
            return Feedback::wrong(format!("{objection}."));
        }
        let Remark { is_right, text, squares } = self.idea.remark(self.position(), mv);
        Feedback { passed: is_right, text, squares, moves: Vec::from_iter(is_right.then_some(mv)) }
    }

    fn judge_count(&self, answer: &str) -> Feedback {
        let side = self.position().side();
        let numbers =
            answer.split(['-', '–', ':', ' ']).filter(|it| !it.is_empty()).map(str::parse);
        let is_signed = answer.trim_start().starts_with(['+', '-']);
        let passed = match numbers.collect::<Result<Vec<u32>, _>>().as_deref() {
            Ok(&[own]) if own <= 64 && !is_signed => own == self.final_discs(side),
            Ok(&[black, white]) => {
                [black, white] == [Color::Black, Color::White].map(|it| self.final_discs(it))
            }
            _ => return Feedback::wrong(format!("Answer with {side}'s discs, from 0 to 64.")),
        };
        if !passed {
            let discs = self.position().discs(side).len();
            return Feedback::wrong(format!(
                "Not {}. Begin with {side}'s {discs}, and add and subtract move by move.",
                answer.trim()
            ));
        }
        Feedback {
            passed,
            text: self.tally(),
            squares: Bitboard::EMPTY,
            moves: self.solution.moves().collect(),
        }
    }

    /// The sum that counts the mover's discs, move by move through the solution.
    fn tally(&self) -> String {
        let side = self.position().side();
        let step = |&(before, mv): &(Position, Move)| {
            let flips = before.flips(mv.square()?).len();
            Some(if before.side() == side {
                format!(" + {} ({mv})", flips + 1)
            } else {
                format!(" - {flips} ({mv})")
            })
        };
        let steps: String = self.solution.history().iter().filter_map(step).collect();
        let (first, last) = (self.position().discs(side).len(), self.final_discs(side));
        format!(
            "{side} has {first}{steps} = {last}, and {} has {}.",
            !side,
            self.final_discs(!side)
        )
    }

    fn final_discs(&self, color: Color) -> u32 {
        self.solution.position().discs(color).len()
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.idea.serialize(&mut *f)?;
        write!(f, " {}", self.position())?;
        self.solution.moves().try_for_each(|mv| write!(f, " {mv}"))
    }
}

/// Text that no [`Problem`] prints as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not a problem of the course")]
pub struct BadProblem;

impl FromStr for Problem {
    type Err = BadProblem;

    fn from_str(text: &str) -> Result<Self, BadProblem> {
        let read = || {
            let words = Vec::from_iter(text.split(' '));
            let [idea, squares, side, moves @ ..] = &words[..] else { return None };
            let idea =
                Idea::deserialize(IntoDeserializer::<value::Error>::into_deserializer(*idea))
                    .ok()?;
            let mut solution = Game::new(format!("{squares}{side}").parse().ok()?);
            moves.iter().try_for_each(|mv| solution.play(mv.parse().ok()?).ok())?;
            (!moves.is_empty()).then_some(Self { idea, solution })
        };
        read().ok_or(BadProblem)
    }
}
