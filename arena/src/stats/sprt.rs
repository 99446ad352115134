//! The generalized sequential probability ratio test, on pairs of games.

use std::{array, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{NELO_PER_DEVIATION, PAIR_SCORES, Pentanomial, expected_score};
use crate::Error;

/// The farthest bound in normalized Elo. Real tests use about 5.
const LARGEST_NELO: f64 = 100.0;

/// A sequential probability ratio test: is the first engine stronger by `elo0` (H0) or `elo1` (H1)?
///
/// As text it is `elo0,elo1` or `elo0,elo1,alpha,beta`. Alpha is the chance of accepting H1 when H0
/// holds and beta the reverse; both are 0.05 by default. A last word `normalized` picks that
/// [`EloModel`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    pub(crate) model: EloModel,
    alpha: f64,
    beta: f64,
}

/// The scale on which a [`Sprt`] has its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EloModel {
    /// Ordinary Elo, which follows from the score.
    Logistic,
    /// The lead in standard deviations of a game's score, times 800 / ln 10. A test then takes as
    /// many games, whatever the share of draws and the bias of the openings.
    Normalized,
}

/// The hypothesis that a [`Sprt`] accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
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
        let likelihood = |elo| match self.model {
            EloModel::Logistic => pairs.log_likelihood_at_mean(expected_score(elo)),
            EloModel::Normalized => pairs.log_likelihood_at_lead(elo / NELO_PER_DEVIATION),
        };
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    pub(crate) fn verdict(self, ratio: f64) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        (ratio <= lower).then_some(Hypothesis::H0).or((ratio >= upper).then_some(Hypothesis::H1))
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (numbers, model, largest) = match text.to_lowercase().rsplit_once(',') {
            Some((numbers, word)) if word.trim() == "normalized" => {
                (numbers.into(), EloModel::Normalized, LARGEST_NELO)
            }
            _ => (text.to_owned(), EloModel::Logistic, 1000.0),
        };
        let numbers: Option<Vec<f64>> = numbers.split(',').map(|n| n.trim().parse().ok()).collect();
        let sprt = match numbers.as_deref() {
            Some(&[elo0, elo1]) => Some(Self { elo0, elo1, model, alpha: 0.05, beta: 0.05 }),
            Some(&[elo0, elo1, alpha, beta]) => Some(Self { elo0, elo1, model, alpha, beta }),
            _ => None,
        };
        let is_rate = |rate: f64| rate > 0.0 && rate < 0.5;
        sprt.filter(|sprt| -largest <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= largest)
            .filter(|sprt| is_rate(sprt.alpha) && is_rate(sprt.beta))
            .ok_or_else(|| {
                Error::Setting(format!(
                    "`{text}` is not an SPRT: give a lower and a higher Elo within ±{largest}, \
                     and optionally two error rates below 0.5, as in 0,5 or 0,5,0.05,0.1; \
                     for normalized Elo, as in 0,5,normalized"
                ))
            })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)?;
        f.write_str(if self.model == EloModel::Normalized { ",normalized" } else { "" })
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

impl Pentanomial {
    /// The log-likelihood, less a constant, of the likeliest distribution whose mean is `mean`.
    fn log_likelihood_at_mean(self, mean: f64) -> f64 {
        self.log_likelihood(self.likeliest(PAIR_SCORES.map(|score| score - mean)))
    }

    /// The same for a mean that lies `lead` standard deviations above one half.
    fn log_likelihood_at_lead(self, lead: f64) -> f64 {
        self.log_likelihood(self.likeliest_at_lead(lead))
    }

    /// The deviation depends on the distribution. So the constraint is made linear around the last
    /// estimate, again and again.
    fn likeliest_at_lead(self, lead: f64) -> [f64; 5] {
        (0..12).fold([0.2; 5], |shares, _| {
            let (mean, deviation) = moments(shares);
            let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
            self.likeliest(PAIR_SCORES.map(|score| score - 0.5 - lead * spread(score)))
        })
    }

    /// The likeliest distribution under which the outcomes' `offsets` have a mean of 0. By Lagrange's
    /// method it divides each observed share by `1 + λ offset`, for the one λ that gives that mean.
    fn likeliest(self, offsets: [f64; 5]) -> [f64; 5] {
        let counts = self.possible_counts();
        let weights = |lambda: f64| array::from_fn(|i| counts[i] / (1.0 + lambda * offsets[i]));
        let extreme = |pick: fn(f64, f64) -> f64, least| offsets.into_iter().fold(least, pick);
        let (mut low, mut high) = (-1.0 / extreme(f64::max, 1e-9), -1.0 / extreme(f64::min, -1e-9));
        for _ in 0..50 {
            let lambda = (low + high) / 2.0;
            let slope = |i: usize| counts[i] * offsets[i] / (1.0 + lambda * offsets[i]);
            if slope(0) + slope(1) + slope(2) + slope(3) + slope(4) > 0.0 {
                low = lambda;
            } else {
                high = lambda;
            }
        }
        let weights: [f64; 5] = weights((low + high) / 2.0);
        weights.map(|weight| weight / weights.iter().sum::<f64>())
    }

    fn log_likelihood(self, shares: [f64; 5]) -> f64 {
        self.possible_counts().iter().zip(shares).map(|(count, share)| count * share.ln()).sum()
    }

    /// An outcome that has not been seen yet is still possible.
    fn possible_counts(self) -> [f64; 5] {
        self.0.map(|count| count.max(1e-3))
    }
}

/// The mean and the standard deviation of a pair's score.
fn moments(shares: [f64; 5]) -> (f64, f64) {
    let outcomes = || shares.into_iter().zip(PAIR_SCORES);
    let mean: f64 = outcomes().map(|(share, score)| share * score).sum();
    (mean, outcomes().map(|(share, score)| share * (score - mean).powi(2)).sum::<f64>().sqrt())
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::stats::tests::simulate_pair;

    #[test]
    fn a_normalized_test_agrees_with_its_large_sample_formula() {
        // For leads t0 and t1 and an observed lead t, n pairs give about n (t1 - t0) (t - (t0 + t1) / 2).
        let sprt: Sprt = "0,5,normalized".parse().unwrap();
        for pairs in [[500, 1500, 4000, 1600, 560], [30, 900, 9000, 880, 20]].map(Pentanomial::from)
        {
            let lead = pairs.normalized_elo().unwrap();
            let expected = pairs.count() * 5.0 * (lead - 2.5) / NELO_PER_DEVIATION.powi(2);
            assert!((sprt.log_likelihood_ratio(pairs) - expected).abs() < 0.01, "{expected}");
        }
        assert_eq!(sprt.to_string().parse::<Sprt>().unwrap(), sprt);
    }

    #[test]
    fn the_likeliest_distribution_has_the_lead_however_lopsided_the_pairs() {
        for code in 0..3_usize.pow(5) {
            let pairs =
                Pentanomial::from([1, 3, 9, 27, 81].map(|place| [0, 1, 300][code / place % 3]));
            for nelo in [-LARGEST_NELO, -5.0, 2.0, LARGEST_NELO] {
                let (mean, deviation) = moments(pairs.likeliest_at_lead(nelo / NELO_PER_DEVIATION));
                let found = NELO_PER_DEVIATION * (mean - 0.5) / deviation;
                assert!((found - nelo).abs() < 0.01 * nelo.abs(), "{pairs:?} {nelo} {found}");
            }
        }
    }

    #[test]
    fn sprt_errs_at_its_stated_rates() {
        const MATCHES: usize = 1500;
        let mut rng = StdRng::seed_from_u64(2);
        let sprt: Sprt = "0,40,0.05,0.1".parse().unwrap();
        for (truth, wrong, stated) in [(0.0, Hypothesis::H1, 0.05), (40.0, Hypothesis::H0, 0.1)] {
            let errs = |_: &usize| {
                let mut pairs = Pentanomial::default();
                loop {
                    pairs.0[simulate_pair(&mut rng, truth, 0.3)] += 1.0;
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
