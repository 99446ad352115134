//! Turns the score of a midgame search into the best guess of the exact score.
//!
//! A network that is unsure of a position values it near the average, which is a draw. A search
//! removes much of the noise, but not this pull towards zero. The correction keeps the order of
//! scores, so it changes no best move, and is applied only to what a search reports.

use crate::Score;

/// A score near zero grows by one part in this many. The gain falls to nothing at 64 discs. It was
/// fitted to exact scores of WTHOR's 2023, and is much the same at every depth from 12 to 24
/// empties.
const PARTS: i32 = 10;

/// The calibrated value of an estimate.
pub fn calibrated(estimate: Score) -> Score {
    let wipe_out = Score::from_discs(64).0;
    Score(estimate.0 + estimate.0 * (wipe_out - estimate.0.abs()) / (PARTS * wipe_out))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_order_of_scores_and_makes_up_no_wipe_out() {
        let estimates = (-64 * Score::DISC + 1..64 * Score::DISC).map(Score);
        assert!(estimates.clone().map(calibrated).is_sorted());
        for estimate in estimates {
            assert!(!calibrated(estimate).is_wipe_out());
            assert_eq!(calibrated(-estimate), -calibrated(estimate));
        }
        assert_eq!(calibrated(Score::from_discs(24)), Score::nearest(25.5));
    }
}
