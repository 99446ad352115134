//! Why one move is better than another, in the terms that players use.
//!
//! The lines that follow the two moves are compared for corners, edges, parity and mobility. Each
//! difference has a worth in discs, and becomes a reason only if that is much of what separates the
//! moves' scores. Often none is, and then no reason is given.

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
const MIN_SHARE: f64 = 0.5;
const MIN_WORTH: f64 = 2.0;
/// A finding that is worth over this many times the difference in score must be offset by something
/// else, so it would mislead.
const MAX_SHARE: f64 = 5.0;
/// Moves whose scores are closer than this are as good as each other, so nothing tells them apart.
const MIN_DIFFERENCE: f64 = 1.5;
const MAX_REASONS: usize = 2;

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

    /// Why one of a hint's moves falls short of the best or, if it does not, why it beats the best
    /// of the other moves for which there is a reason.
    pub fn for_move(position: Position, hint: &Hint, mv: Move) -> Vec<Self> {
        let moves = Vec::from_iter(hint.moves().iter().map(Candidate::from));
        let Some(&own) = moves.iter().find(|it| it.line[0] == mv) else { return Vec::new() };
        if (moves[0].score - own.score).discs() >= MIN_DIFFERENCE {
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

    /// The reasons why `better` beats `worse`, at most one for each topic. Both lines must be
    /// legal.
    pub(crate) fn between(
        position: Position,
        better: Candidate<'_>,
        worse: Candidate<'_>,
        subject: Subject,
    ) -> Vec<Self> {
        let difference = (better.score - worse.score).discs();
        let branches = Branch::new(position, better.line).zip(Branch::new(position, worse.line));
        let Some(branches) = branches.filter(|_| difference >= MIN_DIFFERENCE) else {
            return Vec::new();
        };
        let fork = Fork { before: position, better: branches.0, worse: branches.1 };
        if let Some(wipe_out) = endgame::wipe_out(&fork, better.score, worse.score) {
            return vec![Self::new(wipe_out, subject)];
        }
        let plausible_worth = MIN_WORTH.max(MIN_SHARE * difference)..=MAX_SHARE * difference;
        let if_plausible = |finder: fn(&Fork) -> Option<Finding>| {
            finder(&fork).filter(|it| plausible_worth.contains(&it.worth))
        };
        // A corner's worth includes its edges, so a reason about an edge would repeat it.
        let rim = if_plausible(corners::corner)
            .or_else(|| if_plausible(corners::x_square))
            .or_else(|| if_plausible(corners::edge));
        let mut findings = Vec::from_iter(
            [rim, if_plausible(endgame::parity), if_plausible(mobility::mobility)]
                .into_iter()
                .flatten(),
        );
        if findings.is_empty() {
            findings.extend(if_plausible(endgame::kept_discs));
        }
        findings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        findings.into_iter().take(MAX_REASONS).map(|it| Self::new(it, subject)).collect()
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
