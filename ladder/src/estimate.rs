//! What results against the rungs say about a rating, by Elo's logistic model and Bayes' rule.

use crate::Rung;

/// The ratings that are considered lie this far apart, and reach this far past the ladder's ends.
const STEP: f64 = 2.0;
const REACH: f64 = 2000.0;
/// Before any game, all ratings on the ladder are equally likely. Past its ends the likelihood
/// falls by a factor of e in this many points, which keeps the rating of a perfect score finite.
const TAIL: f64 = 200.0;
/// The standard deviations on either side of the mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.96;

/// A rating on the ladder's scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// In Elo points above random play.
    pub rating: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

/// The end of the ladder that a rating lies beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffLadder {
    /// Weaker than random play.
    Below,
    /// Stronger than the top rung.
    Above,
}

impl Estimate {
    /// The end of the ladder that the whole interval lies beyond, if any.
    pub fn off_ladder(self) -> Option<OffLadder> {
        if self.rating + self.error < 0.0 {
            Some(OffLadder::Below)
        } else {
            (self.rating - self.error > Rung::TOP.rating()).then_some(OffLadder::Above)
        }
    }
}

/// How likely each rating is.
#[derive(Clone, Debug)]
pub struct Belief {
    /// Each rating, with the logarithm of its likelihood.
    ratings: Vec<(f64, f64)>,
}

impl Default for Belief {
    fn default() -> Self {
        let top = Rung::TOP.rating();
        let prior = |step| {
            let rating = f64::from(step) * STEP - REACH;
            (rating, -(rating - rating.clamp(0.0, top)).abs() / TAIL)
        };
        Self { ratings: (0..=((top + 2.0 * REACH) / STEP) as u32).map(prior).collect() }
    }
}

impl Belief {
    /// Takes in a game against a rung: 1 point for a win, and half for a draw.
    pub fn update(&mut self, rung: Rung, points: f64) {
        for (rating, log_likelihood) in &mut self.ratings {
            let log_odds = (*rating - rung.rating()) * std::f64::consts::LN_10 / 400.0;
            *log_likelihood += points * log_odds - log_odds.exp().ln_1p();
        }
    }

    pub fn estimate(&self) -> Estimate {
        let shares = self.shares();
        let mean: f64 = shares.iter().map(|(rating, share)| rating * share).sum();
        let variance: f64 = shares.iter().map(|(it, share)| (it - mean).powi(2) * share).sum();
        Estimate { rating: mean, error: Z_95 * variance.sqrt() }
    }

    /// The rating that the true one is below with this probability.
    pub fn quantile(&self, probability: f64) -> f64 {
        let mut below = 0.0;
        let reached = self.shares().into_iter().find(|(_, share)| {
            below += share;
            below >= probability
        });
        reached.map_or(Rung::TOP.rating() + REACH, |(rating, _)| rating)
    }

    /// Each rating with its probability.
    fn shares(&self) -> Vec<(f64, f64)> {
        let peak = self.ratings.iter().map(|it| it.1).fold(f64::MIN, f64::max);
        let total: f64 = self.ratings.iter().map(|it| (it.1 - peak).exp()).sum();
        self.ratings.iter().map(|&(rating, log)| (rating, (log - peak).exp() / total)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(rung: Rung, wins: usize, losses: usize) -> Estimate {
        let mut belief = Belief::default();
        (0..wins + losses).for_each(|game| belief.update(rung, f64::from(game < wins)));
        belief.estimate()
    }

    #[test]
    fn three_wins_in_four_are_191_points() {
        let rung = Rung::new(5).unwrap();
        let estimate = after(rung, 300, 100);
        assert!((estimate.rating - rung.rating() - 191.0).abs() < 1.0, "{estimate:?}");
        assert!((estimate.error - 39.3).abs() < 0.5, "{estimate:?}");
    }

    #[test]
    fn only_a_clear_result_is_off_the_ladder() {
        let bottom = Rung::new(0).unwrap();
        assert_eq!(after(bottom, 0, 100).off_ladder(), Some(OffLadder::Below));
        assert_eq!(after(bottom, 48, 52).off_ladder(), None);
        assert_eq!(after(Rung::TOP, 52, 48).off_ladder(), None);
        assert_eq!(after(Rung::TOP, 100, 0).off_ladder(), Some(OffLadder::Above));
    }
}
