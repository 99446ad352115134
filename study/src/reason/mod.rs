//! Why one move is better than another, in the players' ideas.
//!
//! The lines that follow the two moves are compared for corners, edges, parity and mobility. Each
//! difference has a worth in discs, and becomes a reason only if that is much of what separates the
//! moves' scores. Often none is, and then the lines must speak for themselves.

mod branch;
mod corners;
mod endgame;
mod finding;
mod mobility;

use std::fmt::{self, Display, Formatter};

use outflank_board::{Bitboard, Move, Position};
use outflank_engine::Score;
use outflank_player::{Hint, Valuation};

use branch::{Branch, Fork};
use finding::Finding;
pub use finding::Topic;

/// A reason is worth at least this share of the difference in score, and this many discs.
const LEAST_SHARE: f64 = 0.5;
const LEAST_WORTH: f64 = 2.0;
/// What is worth this many times the difference has been traded for something else.
const MOST_SHARE: f64 = 5.0;
/// Moves whose scores are closer than this are as good as each other, so nothing tells them apart.
const LEAST_DIFFERENCE: f64 = 1.5;
const MOST_REASONS: usize = 2;

/// A move with the play that is expected after it, and its score for the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<'a> {
    pub line: &'a [Move],
    pub score: Score,
}

impl<'a> From<&'a Valuation> for Candidate<'a> {
    fn from(valuation: &'a Valuation) -> Self {
        Self { line: valuation.line(), score: valuation.score() }
    }
}

/// The move that a reason's sentence begins with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Better,
    Worse,
}

/// One reason why a move is better than another. It prints as a sentence that names both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    topic: Topic,
    text: String,
    good: Bitboard,
    bad: Bitboard,
}

impl Reason {
    /// How many moves to ask a hint for, so that its best has rivals to be compared with.
    pub const HINT_MOVES: usize = 4;

    /// Why one of a hint's moves falls short of the best or, if it does not, why it beats the
    /// nearest rival that a reason tells it from.
    pub fn for_move(position: Position, hint: &Hint, mv: Move) -> Vec<Self> {
        let moves = Vec::from_iter(hint.moves().iter().map(Candidate::from));
        let Some(&own) = moves.iter().find(|it| it.line[0] == mv) else { return Vec::new() };
        if (moves[0].score - own.score).discs() >= LEAST_DIFFERENCE {
            return Self::between(position, moves[0], own, Subject::Worse);
        }
        let mut against_rivals =
            moves.iter().map(|&rival| Self::between(position, own, rival, Subject::Better));
        against_rivals.find(|reasons| !reasons.is_empty()).unwrap_or_default()
    }

    /// What this reason is about.
    pub fn topic(&self) -> Topic {
        self.topic
    }

    /// The squares that show what the better move achieves.
    pub fn good_squares(&self) -> Bitboard {
        self.good
    }

    /// The squares that show what is wrong with the worse move.
    pub fn bad_squares(&self) -> Bitboard {
        self.bad
    }

    /// The reasons why `better` beats `worse`, at most one for each topic. Both lines must be legal.
    pub(crate) fn between(
        position: Position,
        better: Candidate<'_>,
        worse: Candidate<'_>,
        subject: Subject,
    ) -> Vec<Self> {
        let difference = (better.score - worse.score).discs();
        let branches = Branch::new(position, better.line).zip(Branch::new(position, worse.line));
        let Some(branches) = branches.filter(|_| difference >= LEAST_DIFFERENCE) else {
            return Vec::new();
        };
        let fork = Fork { before: position, better: branches.0, worse: branches.1 };
        if let Some(wipe_out) = endgame::wipe_out(&fork, better.score, worse.score) {
            return vec![Self::new(wipe_out, subject)];
        }
        let telling = LEAST_WORTH.max(LEAST_SHARE * difference)..=MOST_SHARE * difference;
        let weighty = |finder: fn(&Fork) -> Option<Finding>| {
            finder(&fork).filter(|it| telling.contains(&it.worth))
        };
        // A corner's worth includes its edges, so a reason about an edge would repeat it.
        let rim = weighty(corners::corner)
            .or_else(|| weighty(corners::x_square))
            .or_else(|| weighty(corners::edge));
        let mut findings = Vec::from_iter(
            [rim, weighty(endgame::parity), weighty(mobility::mobility)].into_iter().flatten(),
        );
        if findings.is_empty() {
            findings.extend(weighty(endgame::kept_discs));
        }
        findings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        findings.into_iter().take(MOST_REASONS).map(|it| Self::new(it, subject)).collect()
    }

    fn new(finding: Finding, subject: Subject) -> Self {
        let Finding { topic, better, worse, shared, .. } = finding;
        let (first, mut second) = match subject {
            Subject::Better => (better.text, worse.text),
            Subject::Worse => (worse.text, better.text),
        };
        if let Some(phrase) = shared {
            second = second.replace(&phrase, "it");
        }
        let text = format!("{first}; {second}.");
        Self { topic, text, good: better.squares & !worse.squares, bad: worse.squares }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
