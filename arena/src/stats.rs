//! Statistics over pairs of games. The two games of an opening are not independent (a lopsided
//! opening tends to give one win each), so the pair is the unit of observation.

use std::{f64::consts, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Error;

/// A normal variable falls within this many deviations of its mean 95% of the time.
const Z_95: f64 = 1.959_964;
const ELO_PER_LOGIT: f64 = 400.0 / consts::LN_10;
/// The share of a pair's points for each of its five outcomes.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The rating difference at which a player expects `score`, unless that is 0 or 1.
pub(crate) fn elo(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_PER_LOGIT * (score / (1.0 - score)).ln())
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

/// How many pairs gave 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pentanomial(pub [usize; 5]);

impl Pentanomial {
    /// The mean score and its standard error. One pair says nothing of the spread.
    fn mean_and_error(self) -> Option<(f64, f64)> {
        let pairs = self.0.iter().sum::<usize>() as f64;
        let outcomes = || self.0.into_iter().map(|count| count as f64).zip(PAIR_SCORES);
        let mean = outcomes().map(|(count, score)| count * score).sum::<f64>() / pairs;
        let squares: f64 = outcomes().map(|(count, score)| count * (score - mean).powi(2)).sum();
        (pairs >= 2.0).then(|| (mean, (squares / (pairs - 1.0) / pairs).sqrt()))
    }

    /// Half the width of the 95% interval: the score's, times the slope of the Elo curve.
    pub fn elo_error(self) -> Option<f64> {
        let (mean, error) = self.mean_and_error()?;
        elo(mean).map(|_| Z_95 * error * ELO_PER_LOGIT / (mean * (1.0 - mean)))
    }

    /// The likelihood that the true score is above one half.
    pub fn superiority(self) -> Option<f64> {
        let (mean, error) = self.mean_and_error()?;
        let deviations = if mean == 0.5 { 0.0 } else { (mean - 0.5) / error };
        Some(0.5 * libm::erfc(-deviations / consts::SQRT_2))
    }

    /// The log-likelihood, less a constant, of the likeliest distribution whose mean is `mean`.
    ///
    /// By Lagrange's method that distribution divides each observed frequency by
    /// `1 + λ (score - mean)`, for the one λ that gives the right mean.
    fn log_likelihood(self, mean: f64) -> f64 {
        // An outcome that has not been seen yet is still possible.
        let counts = self.0.map(|count| (count as f64).max(1e-3));
        let offsets = PAIR_SCORES.map(|score| score - mean);
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..44 {
            let lambda = (low + high) / 2.0;
            let pull = |i: usize| counts[i] * offsets[i] / (1.0 + lambda * offsets[i]);
            if pull(0) + pull(1) + pull(2) + pull(3) + pull(4) > 0.0 {
                low = lambda;
            } else {
                high = lambda;
            }
        }
        let lambda = (low + high) / 2.0;
        -(0..5).map(|i| counts[i] * (lambda * offsets[i]).ln_1p()).sum::<f64>()
    }
}

/// A sequential probability ratio test: is the first engine stronger by `elo0` (H0) or `elo1` (H1)?
///
/// As text it is `elo0,elo1` or `elo0,elo1,alpha,beta`. Alpha is the chance of accepting H1 when H0
/// holds and beta the reverse; both are 0.05 by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    alpha: f64,
    beta: f64,
}

/// The hypothesis that a [`Sprt`] accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The lower rating difference.
    H0,
    /// The higher rating difference.
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio leaves this range.
    pub(crate) fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    pub(crate) fn log_likelihood_ratio(self, pairs: Pentanomial) -> f64 {
        let likelihood = |elo| pairs.log_likelihood(expected_score(elo));
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    pub(crate) fn verdict(self, ratio: f64) -> Option<Verdict> {
        let (lower, upper) = self.bounds();
        (ratio <= lower).then_some(Verdict::H0).or((ratio >= upper).then_some(Verdict::H1))
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|n| n.trim().parse().ok()).collect();
        let sprt = match numbers.as_deref() {
            Some(&[elo0, elo1]) => Some(Self { elo0, elo1, alpha: 0.05, beta: 0.05 }),
            Some(&[elo0, elo1, alpha, beta]) => Some(Self { elo0, elo1, alpha, beta }),
            _ => None,
        };
        let is_rate = |rate: f64| rate > 0.0 && rate < 0.5;
        sprt.filter(|sprt| -1000.0 <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000.0)
            .filter(|sprt| is_rate(sprt.alpha) && is_rate(sprt.beta))
            .ok_or_else(|| {
                Error::Setting(format!(
                    "`{text}` is not an SPRT: give a lower and a higher Elo within ±1000, \
                     and optionally two error rates below 0.5, as in 0,5 or 0,5,0.05,0.1"
                ))
            })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

impl TryFrom<String> for Sprt {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Sprt> for String {
    fn from(sprt: Sprt) -> Self {
        sprt.to_string()
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    /// Plays a pair at a known strength, and returns its half points. Each opening favours one
    /// colour by up to `bias`, which ties its two games together but leaves the mean alone.
    fn simulate_pair(rng: &mut StdRng, elo: f64, bias: f64) -> usize {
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
        let pairs = Pentanomial([5, 15, 40, 25, 15]);
        assert!((elo(0.575).unwrap() - 52.512).abs() < 0.01);
        assert!((pairs.elo_error().unwrap() - 36.88).abs() < 0.01);
        assert!((pairs.superiority().unwrap() - 0.9977).abs() < 0.0001);
    }

    #[test]
    fn degenerate_results_give_no_nonsense() {
        assert_eq!((elo(0.0), elo(1.0), elo(f64::NAN)), (None, None, None));
        assert_eq!(Pentanomial([0, 0, 0, 1, 0]).elo_error(), None);
        assert_eq!(Pentanomial([0, 0, 0, 0, 9]).elo_error(), None);
        assert_eq!(Pentanomial([0, 0, 0, 0, 9]).superiority(), Some(1.0));
        assert_eq!(Pentanomial([0, 0, 9, 0, 0]).superiority(), Some(0.5));
        let sprt: Sprt = "0,5".parse().unwrap();
        let ratio = sprt.log_likelihood_ratio(Pentanomial([0, 0, 0, 0, 3]));
        assert!(ratio > 0.0 && sprt.verdict(ratio).is_none(), "three pairs prove nothing");
    }

    #[test]
    fn the_interval_covers_the_truth_95_times_in_100() {
        const MATCHES: usize = 3000;
        let mut rng = StdRng::seed_from_u64(1);
        for (truth, bias, length) in [(0.0, 0.45, 50), (50.0, 0.0, 50), (200.0, 0.2, 200)] {
            let covers = |_: &usize| {
                let mut pairs = Pentanomial::default();
                (0..length).for_each(|_| pairs.0[simulate_pair(&mut rng, truth, bias)] += 1);
                let estimate = elo(pairs.mean_and_error().unwrap().0).unwrap();
                (estimate - truth).abs() <= pairs.elo_error().unwrap()
            };
            let coverage = (0..MATCHES).filter(covers).count() as f64 / MATCHES as f64;
            println!("Elo {truth}, bias {bias}, {length} pairs: coverage {coverage:.3}");
            assert!((0.93..=0.97).contains(&coverage));
        }
    }

    #[test]
    fn sprt_errs_at_its_stated_rates() {
        const MATCHES: usize = 1500;
        let mut rng = StdRng::seed_from_u64(2);
        let sprt: Sprt = "0,40,0.05,0.1".parse().unwrap();
        for (truth, wrong, stated) in [(0.0, Verdict::H1, 0.05), (40.0, Verdict::H0, 0.1)] {
            let errs = |_: &usize| {
                let mut pairs = Pentanomial::default();
                loop {
                    pairs.0[simulate_pair(&mut rng, truth, 0.3)] += 1;
                    if let Some(verdict) = sprt.verdict(sprt.log_likelihood_ratio(pairs)) {
                        return verdict == wrong;
                    }
                }
            };
            let rate = (0..MATCHES).filter(errs).count() as f64 / MATCHES as f64;
            println!("Elo {truth}: wrong {rate:.3}, stated {stated}");
            assert!((0.6..=1.3).contains(&(rate / stated)));
        }
    }

    #[test]
    fn senseless_tests_are_refused() {
        for text in ["", "5", "5,0", "0,0", "0,nan", "0,inf", "0,5,0.05", "0,5,0,0.1", "0,5,1,1"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
