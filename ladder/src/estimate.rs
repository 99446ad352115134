//! What results against the rungs say about a rating, by Elo's logistic model and Bayes' rule.
//!
//! An agent's rating is that of an opponent against which it would score 50%.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use crate::{Ladder, Rung};

/// The ratings that are considered lie this far apart, and reach this far past the ladder's ends.
const STEP: f64 = 2.0;
const REACH: f64 = 2000.0;
/// The prior is flat over the ladder. Past its ends it falls by a factor of e in this many points,
/// which keeps the rating of a perfect score finite.
const TAIL: f64 = 200.0;
/// How steeply an agent's score may fall from rung to rung, as a multiple of Elo's slope. The score
/// of an agent that blunders at random falls slowly, so its games tell less about its rating.
const SLOPES: [f64; 5] = [0.5, 0.63, 0.79, 1.0, 1.26];
/// The standard deviations on either side of the mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.96;

/// A rating on the ladder's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// In Elo points above random play.
    pub rating: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
    /// The end of the ladder that the whole interval lies beyond, if any.
    pub off_ladder: Option<OffLadder>,
}

/// The end of the ladder that a rating lies beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffLadder {
    /// Weaker than random play.
    Below,
    /// Stronger than the top rung.
    Above,
}

/// The games and the agent's points against each rung.
#[derive(Clone, Debug, Default)]
pub struct Evidence(BTreeMap<Rung, (f64, f64)>);

impl Evidence {
    /// Counts a game against a rung: 1 point for a win, and half for a draw.
    pub fn add(&mut self, rung: Rung, points: f64) {
        let tally = self.0.entry(rung).or_default();
        *tally = (tally.0 + 1.0, tally.1 + points);
    }

    /// The posterior of the rating, summed over all slopes.
    pub fn belief(&self, ladder: Ladder) -> Belief {
        let top = ladder.top().rating();
        let weigh = |step| {
            let rating = f64::from(step) * STEP - REACH;
            let log_prior = -(rating - rating.clamp(0.0, top)).abs() / TAIL;
            (rating, SLOPES.map(|slope| log_prior + self.log_likelihood(rating, slope)))
        };
        let logs: Vec<_> = (0..=((top + 2.0 * REACH) / STEP) as u32).map(weigh).collect();
        let peak = logs.iter().flat_map(|it| it.1).fold(f64::MIN, f64::max);
        let weight = |logs: &[f64]| logs.iter().map(|log| (log - peak).exp()).sum::<f64>();
        let total: f64 = logs.iter().map(|it| weight(&it.1)).sum();
        let shares = logs.iter().map(|(rating, logs)| (*rating, weight(logs) / total)).collect();
        Belief { shares, top }
    }

    fn log_likelihood(&self, rating: f64, slope: f64) -> f64 {
        let against = |(rung, (games, points)): (&Rung, &(f64, f64))| {
            let log_odds = slope * (rating - rung.rating()) * LN_10 / 400.0;
            points * log_odds - games * log_odds.exp().ln_1p()
        };
        self.0.iter().map(against).sum()
    }
}

/// The posterior distribution of a rating.
pub struct Belief {
    /// Each rating with its probability, the lowest first.
    shares: Vec<(f64, f64)>,
    /// The rating of the ladder's top rung.
    top: f64,
}

impl Belief {
    pub fn estimate(&self) -> Estimate {
        let mean: f64 = self.shares.iter().map(|(rating, share)| rating * share).sum();
        let variance: f64 = self.shares.iter().map(|(it, share)| (it - mean).powi(2) * share).sum();
        let error = Z_95 * variance.sqrt();
        let off_ladder = if mean + error < 0.0 {
            Some(OffLadder::Below)
        } else {
            (mean - error > self.top).then_some(OffLadder::Above)
        };
        Estimate { rating: mean, error, off_ladder }
    }

    /// The rating that the true one is below with this probability.
    pub fn quantile(&self, probability: f64) -> f64 {
        let mut below = 0.0;
        let reached = self.shares.iter().find(|(_, share)| {
            below += share;
            below >= probability
        });
        reached.map_or(self.top + REACH, |&(rating, _)| rating)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The estimate after 100 games against each rung, with so many wins.
    fn after(wins_by_rung: &[(usize, u32)]) -> Estimate {
        let mut evidence = Evidence::default();
        for &(rung, wins) in wins_by_rung {
            (0..100)
                .for_each(|game| evidence.add(Rung::new(rung).unwrap(), f64::from(game < wins)));
        }
        evidence.belief(Ladder::V1).estimate()
    }

    #[test]
    fn the_rating_is_where_the_score_is_even_and_a_flat_score_widens_the_error() {
        let (steep, flat) = (after(&[(2, 76), (4, 24)]), after(&[(2, 64), (4, 36)]));
        let midway = (288.0 + 685.0) / 2.0;
        assert!((steep.rating - midway).abs() < 1.0, "{steep:?}");
        assert!((flat.rating - midway).abs() < 1.0, "{flat:?}");
        // With Elo's slope known, these 200 games would give an error of 56.
        assert!((56.0..66.0).contains(&steep.error), "{steep:?}");
        assert!(flat.error > 1.4 * steep.error, "{flat:?}");
    }

    #[test]
    fn only_a_clear_result_is_off_the_ladder() {
        assert_eq!(after(&[(0, 0)]).off_ladder, Some(OffLadder::Below));
        assert_eq!(after(&[(0, 48)]).off_ladder, None);
        assert_eq!(after(&[(15, 52)]).off_ladder, None);
        assert_eq!(after(&[(15, 100)]).off_ladder, Some(OffLadder::Above));
    }
}
