//! Time management by best-move stability: a search gets a share of its target time in proportion
//! to the chance that a deeper iteration changes the best move.
//!
//! The form comes from a Poisson regression of such changes, in 10,000 positions of self-play. The
//! constants were tuned by timed games.

use std::time::Duration;

use outflank_board::Square;

use super::root_move::RootMove;
use crate::{Score, table::TranspositionTable};

/// The multiple of the target time for a move that has only just become the best. It is set so that
/// the average search ends near the target.
const FRESH_SHARE: f64 = 3.4;
/// The share falls with this power of the number of iterations that agree.
const AGREEMENT_POWER: f64 = -0.85;
/// At most this many agreeing iterations count.
const MAX_AGREEING: u32 = 12;
/// A lead of this many discs over every other move halves the share.
const HALVING_LEAD: f64 = 1.5;
/// A greater lead counts as this one.
const CLEAR_LEAD: Score = Score::from_discs(5);
/// An iteration that begins after this multiple of the target time would seldom finish.
const MAX_SHARE: f64 = 2.2;

/// How stable the best move has been in the iterations so far.
#[derive(Default)]
pub struct TimeShare {
    best_move: Option<Square>,
    /// How many iterations in a row have chosen that move.
    agreeing: u32,
    /// By how much it leads every other move.
    lead: Score,
}

impl TimeShare {
    /// Records an iteration, which has left the best of `moves` at the front and the bounds on the
    /// others in the `table`. A move with no entry was pruned, and so is no close rival.
    pub fn record(&mut self, moves: &[RootMove], table: &TranspositionTable) {
        let (best, rivals) = moves.split_first().expect("an iteration has a move");
        let uppers = rivals.iter().filter_map(|mv| Some(-table.probe(mv.child.board)?.bounds().0));
        let lead = uppers.map(|upper| best.score - upper).fold(CLEAR_LEAD, Score::min);
        self.note(best.child.square, lead.max(Score(0)));
    }

    fn note(&mut self, best: Square, lead: Score) {
        let agreeing = if self.best_move == Some(best) { self.agreeing + 1 } else { 1 };
        *self = Self { best_move: Some(best), agreeing, lead };
    }

    /// Whether to begin another iteration.
    pub fn allows_more(&self, elapsed: Duration, target: Duration) -> bool {
        elapsed.as_secs_f64() < self.share() * target.as_secs_f64()
    }

    fn share(&self) -> f64 {
        let agreement = f64::from(self.agreeing.min(MAX_AGREEING)).powf(AGREEMENT_POWER);
        (FRESH_SHARE * agreement / (1.0 + self.lead.discs() / HALVING_LEAD)).min(MAX_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agreement_and_a_lead_save_time_until_the_best_move_changes() {
        let [first, second] = ["c4", "d3"].map(|name| name.parse().unwrap());
        let (mut time_share, target) = (TimeShare::default(), Duration::from_secs(8));
        (0..10).for_each(|_| time_share.note(first, Score(0)));
        assert!(
            time_share.allows_more(target / 3, target)
                && !time_share.allows_more(target / 2, target)
        );
        time_share.note(first, Score::from_discs(3));
        assert!(!time_share.allows_more(target / 4, target));
        time_share.note(second, Score(0));
        assert!(
            time_share.allows_more(2 * target, target)
                && !time_share.allows_more(3 * target, target)
        );
    }
}
