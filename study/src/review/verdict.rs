//! The verdict on one move, and when a loss deserves a mark.

use outflank_board::{Move, Position};
use outflank_engine::Score;

use super::valuer::ValuedLine;
use crate::reason::{Candidate, Reason, Subject};
use crate::share::Share;

/// The least losses that are marked, in discs.
const MISTAKE: f64 = 2.0;
const BLUNDER: f64 = 6.0;
/// A marked loss is at least this many times its own uncertainty.
const CLEAR_MARGIN: f64 = 2.0;

/// Up to this many empty squares, a selective solve or a deep search is seldom a disc off.
const LATE_EMPTIES: u32 = 26;
/// The uncertainty of an estimated loss in discs: late in the game, and earlier.
const LATE_UNCERTAINTY: f64 = 1.0;
const UNCERTAINTY: f64 = 1.5;
/// Each move by which a search's depth falls short of this adds to the uncertainty.
const RELIABLE_DEPTH: u32 = 10;
const UNCERTAINTY_PER_MISSING_MOVE: f64 = 0.2;

/// How bad a move is. In a record it becomes the [`outflank_records::Mark`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A clear loss of at least 2 discs, written `?`.
    Mistake,
    /// A clear loss of at least 6 discs, written `??`.
    Blunder,
}

/// Where the values of a verdict come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The player did not choose the move, so it has a value but is not judged.
    Imposed,
    /// The opening book has values for the move and for the best one.
    Book,
    /// Both moves were searched within the same limits.
    Search,
}

/// The verdict on one move. Its scores are for the player who made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(super) ply: usize,
    pub(super) number: Option<u32>,
    pub(super) position: Position,
    pub(super) played: ValuedLine,
    pub(super) best: ValuedLine,
    pub(super) source: Source,
    /// Whether no other move can be better than `best`.
    pub(super) is_best_proven: bool,
    pub(super) share: Option<Share>,
}

impl Verdict {
    /// How many moves came before this one, passes included.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The move's number, from 1. As on a score sheet, a pass has none.
    pub fn number(&self) -> Option<u32> {
        self.number
    }

    /// The position in which the move was made.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The move that was made.
    pub fn played(&self) -> Move {
        self.played.moves[0]
    }

    /// The value of the move that was made.
    pub fn score(&self) -> Score {
        self.played.score
    }

    /// The best move. It is the one that was made unless another is better.
    pub fn best(&self) -> Move {
        self.best.moves[0]
    }

    /// The value of the best move.
    pub fn best_score(&self) -> Score {
        self.best.score
    }

    /// The best move, and the play that is expected after it.
    pub fn best_line(&self) -> &[Move] {
        &self.best.moves
    }

    /// The move that was made, and the play that is expected after it.
    pub fn played_line(&self) -> &[Move] {
        &self.played.moves
    }

    /// What the best move would have gained.
    pub fn loss(&self) -> Score {
        self.best.score - self.played.score
    }

    /// Whether both scores, and so the loss, are proven.
    pub fn is_exact(&self) -> bool {
        self.played.is_exact && self.best.is_exact && self.is_best_proven
    }

    /// What the verdict rests on.
    pub fn source(&self) -> Source {
        self.source
    }

    /// The mark, if the loss is large and clearly larger than its uncertainty.
    pub fn mark(&self) -> Option<Severity> {
        let [mistake, blunder] = self.thresholds();
        match self.loss().discs() {
            loss if loss >= blunder => Some(Severity::Blunder),
            loss if loss >= mistake => Some(Severity::Mistake),
            _ => None,
        }
    }

    /// How many tournament players would make this mistake. It is `None` until
    /// [`compare_with_people`](super::Review::compare_with_people) has been called.
    pub fn share(&self) -> Option<Share> {
        self.share
    }

    /// Why a marked move is worse than the best, the weightiest reason first. There is none for an
    /// unmarked move, or if no simple idea accounts for much of the loss.
    pub fn reasons(&self) -> Vec<Reason> {
        let best = Candidate { line: self.best_line(), score: self.best_score() };
        let played = Candidate { line: self.played_line(), score: self.score() };
        self.mark()
            .map_or(Vec::new(), |_| Reason::between(self.position, best, played, Subject::Worse))
    }

    /// How many moves ahead the shallower of the two searches looked.
    pub(super) fn depth(&self) -> u32 {
        self.played.depth.min(self.best.depth)
    }

    /// The typical error of the loss, in discs.
    pub(super) fn uncertainty(&self) -> f64 {
        if self.played.is_exact && self.best.is_exact {
            return 0.0;
        }
        let is_late = self.position.empties() <= LATE_EMPTIES;
        let missing = RELIABLE_DEPTH.saturating_sub(self.depth());
        f64::from(missing) * UNCERTAINTY_PER_MISSING_MOVE
            + if is_late { LATE_UNCERTAINTY } else { UNCERTAINTY }
    }

    /// The least losses that make this move a mistake, and a blunder.
    pub(super) fn thresholds(&self) -> [f64; 2] {
        [MISTAKE, BLUNDER].map(|least| least.max(CLEAR_MARGIN * self.uncertainty()))
    }
}
