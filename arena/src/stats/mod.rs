//! Statistics over pairs of games. The two games of an opening are not independent (a lopsided
//! opening tends to give one win each), so the pair is the unit of observation.

pub(crate) mod rating;
mod sprt;

use std::f64::consts;

pub use rating::Anchor;
pub use sprt::{EloModel, Hypothesis, Sprt};

/// A normal variable falls within this many deviations of its mean 95% of the time.
const Z_95: f64 = 1.959_964;
/// A bound is the value at which the results that were seen had only this chance.
const BOUND_CHANCE: f64 = 0.05;
const ELO_PER_LOGIT: f64 = 400.0 / consts::LN_10;
/// Normalized Elo for a lead of one standard deviation of a pair's score. That of a game's score is
/// taken to be √2 times as large.
const NELO_PER_DEVIATION: f64 = consts::SQRT_2 * ELO_PER_LOGIT;
/// The share of a pair's points for each of its five outcomes.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The rating difference at which a player expects `score`, unless that is 0 or 1.
pub(crate) fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_PER_LOGIT * (score / (1.0 - score)).ln())
}

/// The least rating difference that winning all of so many games shows. Below 5 games it is negative.
pub(crate) fn sweep_bound(games: usize) -> Option<f64> {
    elo(BOUND_CHANCE.powf(1.0 / games as f64))
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

/// How many pairs gave 0, ½, 1, 1½ and 2 points. Where some pairs only repeat others, the counts
/// are scaled down to sum to the number of distinct pairs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pentanomial(pub [f64; 5]);

impl From<[usize; 5]> for Pentanomial {
    fn from(counts: [usize; 5]) -> Self {
        Self(counts.map(|count| count as f64))
    }
}

impl Pentanomial {
    pub fn scaled(self, factor: f64) -> Self {
        Self(self.0.map(|count| count * factor))
    }

    fn count(self) -> f64 {
        self.0.iter().sum::<f64>().round()
    }

    /// How often each score occurred, and the score.
    fn outcomes(self) -> impl Iterator<Item = (f64, f64)> {
        self.0.into_iter().zip(PAIR_SCORES)
    }

    /// The score that every pair had, if they all had the same.
    fn only_score(self) -> Option<f64> {
        let mut scores = self.outcomes().filter(|&(count, _)| count > 0.0).map(|(_, score)| score);
        scores.next().filter(|_| scores.next().is_none())
    }

    /// The sum of the squared distances of the pairs' scores from `mean`.
    ///
    /// Pairs that all had one score show no spread, but other scores may only be rare. The sum is
    /// then raised, so that the 95% interval allows for as many of those as could have been missed.
    fn squares_about(self, mean: f64) -> f64 {
        let squares = self.outcomes().map(|(count, score)| count * (score - mean).powi(2)).sum();
        let Some(score) = self.only_score() else { return squares };
        let (pairs, farthest) = (self.count(), score.max(1.0 - score));
        let error = (1.0 - BOUND_CHANCE.powf(1.0 / pairs)) * farthest / Z_95;
        f64::max(squares, error.powi(2) * pairs * (pairs - 1.0))
    }

    /// The mean score and its standard error. One pair says nothing of the spread.
    fn mean_and_error(self) -> Option<(f64, f64)> {
        let pairs = self.count();
        let mean = || self.outcomes().map(|(count, score)| count * score).sum::<f64>() / pairs;
        let mean = self.only_score().unwrap_or_else(mean);
        (pairs >= 2.0).then(|| (mean, (self.squares_about(mean) / (pairs - 1.0) / pairs).sqrt()))
    }

    /// Half the width of the 95% interval: the score's, times the slope of the Elo curve.
    pub fn elo_error(self) -> Option<f64> {
        let (mean, error) = self.mean_and_error()?;
        elo(mean).map(|_| Z_95 * error * ELO_PER_LOGIT / (mean * (1.0 - mean)))
    }

    /// The likelihood that the true score is above one half.
    pub fn superiority(self) -> Option<f64> {
        let (mean, error) = self.mean_and_error()?;
        Some(0.5 * libm::erfc((0.5 - mean) / error / consts::SQRT_2))
    }

    /// The mean's lead over one half, in normalized Elo.
    pub fn normalized_elo(self) -> Option<f64> {
        let (mean, error) = self.mean_and_error().filter(|_| self.only_score().is_none())?;
        Some(NELO_PER_DEVIATION * (mean - 0.5) / (error * (self.count() - 1.0).sqrt()))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    /// Plays a pair at a known strength, and returns its half points. Each opening favours one
    /// colour by up to `bias`, which ties its two games together but leaves the mean alone.
    pub fn simulate_pair(rng: &mut StdRng, elo: f64, bias: f64) -> usize {
        const DRAWS: f64 = 0.06;
        let tilt = bias * rng.random_range(-1.0..1.0);
        let game = |tilt: f64| {
            let (wins, luck) = (expected_score(elo) + tilt - DRAWS / 2.0, rng.random::<f64>());
            usize::from(luck < wins) + usize::from(luck < wins + DRAWS)
        };
        [tilt, -tilt].map(game).iter().sum()
    }

    #[test]
    fn figures_agree_with_a_worked_example() {
        // The mean is 0.575 and the squares sum to 6.9375, so the standard error is 0.026472.
        let pairs = Pentanomial::from([5, 15, 40, 25, 15]);
        assert!((elo(0.575).unwrap() - 52.512).abs() < 0.01);
        assert!((pairs.elo_error().unwrap() - 36.88).abs() < 0.01);
        assert!((pairs.normalized_elo().unwrap() - 69.96).abs() < 0.01);
        assert!((pairs.superiority().unwrap() - 0.9977).abs() < 0.0001);
    }

    #[test]
    fn degenerate_results_give_no_nonsense() {
        assert_eq!((elo(0.0), elo(1.0), elo(f64::NAN)), (None, None, None));
        assert_eq!(Pentanomial::from([0, 0, 0, 1, 0]).elo_error(), None);
        assert_eq!(Pentanomial::from([0, 0, 0, 0, 9]).elo_error(), None);
        let sweep = |pairs| Pentanomial::from([0, 0, 0, 0, pairs]).superiority().unwrap();
        assert!(sweep(2) < 0.9 && sweep(9) > 0.999, "two pairs are little evidence");
        // 9 level pairs have a chance of 5% if 28.3% of pairs are won, at a score of 0.6416.
        assert!((Pentanomial::from([0, 0, 9, 0, 0]).elo_error().unwrap() - 98.37).abs() < 0.01);
        assert_eq!(Pentanomial::from([0, 0, 9, 0, 0]).superiority(), Some(0.5));
        let sprt: Sprt = "0,5".parse().unwrap();
        let ratio = sprt.log_likelihood_ratio(Pentanomial::from([0, 0, 0, 0, 3]));
        assert!(ratio > 0.0 && sprt.verdict(ratio).is_none(), "three pairs prove nothing");
    }

    #[test]
    fn the_interval_covers_the_truth_95_times_in_100() {
        const MATCHES: usize = 3000;
        let mut rng = StdRng::seed_from_u64(1);
        for (truth, bias, length) in [(0.0, 0.45, 50), (50.0, 0.0, 50), (200.0, 0.2, 200)] {
            let covers = |_: &usize| {
                let mut pairs = Pentanomial::default();
                (0..length).for_each(|_| pairs.0[simulate_pair(&mut rng, truth, bias)] += 1.0);
                let estimate = elo(pairs.mean_and_error().unwrap().0).unwrap();
                (estimate - truth).abs() <= pairs.elo_error().unwrap()
            };
            let coverage = (0..MATCHES).filter(covers).count() as f64 / MATCHES as f64;
            println!("Elo {truth}, bias {bias}, {length} pairs: coverage {coverage:.3}");
            assert!((0.93..=0.97).contains(&coverage));
        }
    }
}
