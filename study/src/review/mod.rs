//! A game with every move judged.

mod finish;
mod proofs;
mod reviewer;
mod valuer;
mod verdict;

use std::cmp::Ordering;

pub use finish::Finish;
use outflank_board::Color;
use outflank_engine::{Engine, Score};
use outflank_player::People;
use outflank_records::Record;
pub use reviewer::{ReviewOptions, Reviewer};
pub use verdict::{Severity, Source, Verdict};

use crate::share::Share;

/// A game with a verdict on each move.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    record: Record,
    moves: Vec<Verdict>,
}

impl Review {
    /// The game that was judged, with its players' names.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// A verdict for each move and pass, in the order of the game.
    pub fn moves(&self) -> &[Verdict] {
        &self.moves
    }

    /// Gives each marked move its [`Verdict::share`]. This clears the engine.
    pub fn compare_with_people(&mut self, people: &People, engine: &mut Engine) {
        for verdict in self.moves.iter_mut().filter(|verdict| verdict.mark().is_some()) {
            verdict.share = Some(Share::of(verdict.position, verdict.played(), people, engine));
        }
    }

    /// The last well-known opening that the game passed through.
    pub fn opening(&self) -> Option<&'static str> {
        outflank_book::opening_name(self.record.game())
    }

    /// How the game ended.
    pub fn finish(&self) -> Finish {
        Finish::of(&self.record)
    }

    /// All that one player lost.
    pub fn loss(&self, player: Color) -> Score {
        self.moves_by(player).fold(Score::default(), |sum, verdict| sum + verdict.loss())
    }

    /// The marked move that turned a won or drawn game into a worse result for good, if any did.
    /// No move decides an unfinished game, or one lost on time or by forfeit.
    pub fn decisive(&self) -> Option<&Verdict> {
        let winner = self.finish().winner_by_play()?;
        let result_for = |side| match winner {
            Some(winner) if winner == side => Ordering::Greater,
            Some(_) => Ordering::Less,
            None => Ordering::Equal,
        };
        let keeps_result = |verdict: &&Verdict| {
            verdict.score().expected_result() == result_for(verdict.position().side())
        };
        let changes_result = |verdict: &&Verdict| {
            verdict.best_score().expected_result() != verdict.score().expected_result()
        };
        // Going backwards through the moves that keep the final result, find the one that made it.
        let last_change = self.moves.iter().rev().take_while(keeps_result).find(changes_result)?;
        let is_clear = |score: Score| score.discs().abs() >= last_change.uncertainty();
        // The win that was given to the opponent, or the one that was lost in a draw, must be
        // clear.
        let outcome = if winner.is_some() { last_change.score() } else { last_change.best_score() };
        (last_change.mark().is_some() && is_clear(outcome)).then_some(last_change)
    }

    pub(crate) fn moves_by(&self, player: Color) -> impl Iterator<Item = &Verdict> {
        self.moves.iter().filter(move |verdict| verdict.position().side() == player)
    }
}
