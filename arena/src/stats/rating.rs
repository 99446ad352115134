//! Ratings fitted to all pairings together, by maximum likelihood in the Bradley-Terry model.
//!
//! A draw counts as half a win, so each engine's expected score equals the score that it made.
//! Errors are sandwich estimates in which a pair of games is one observation.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{BOUND_CHANCE, ELO_PER_LOGIT, Pentanomial, Z_95, expected_score};
use crate::Error;

/// No rating that games can show lies this far from another.
const FARTHEST: f64 = 100_000.0;

/// One engine's fixed rating, from which the others are measured. As text it is `N=RATING`, with
/// engines numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub(crate) engine: usize,
    rating: f64,
}

impl FromStr for Anchor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |(number, rating): (&str, &str)| {
            let engine = number.trim().parse::<usize>().ok()?.checked_sub(1)?;
            let rating = rating.trim().parse().ok().filter(|it: &f64| it.abs() <= FARTHEST)?;
            Some(Self { engine, rating })
        };
        text.split_once('=').and_then(parse).ok_or_else(|| {
            let text = text.escape_debug();
            Error::Setting(format!(
                "`{text}` is not an anchor: give an engine's number and its rating, as in 1=1500"
            ))
        })
    }
}

/// The games between two engines, as the first of them sees them. `games` and `points` are scaled
/// down as `pairs` is.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub engines: [usize; 2],
    pub games: f64,
    pub points: f64,
    pub pairs: Pentanomial,
    /// The games that are no duplicates, which are all that a bound rests on.
    pub distinct_games: usize,
}

/// What the games say of an engine's rating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rating {
    /// The error is half of the 95% interval.
    Fitted {
        elo: f64,
        error: Option<f64>,
    },
    AtLeast(f64),
    AtMost(f64),
    Unknown,
}

/// Rates `engines` engines. Without an anchor, the fitted ratings have a mean of 0.
///
/// A difference is finite only between engines that have scored against each other, directly or
/// through others. One such group is fitted, and each other engine has at best a bound.
pub fn fit(engines: usize, pairings: &[Pairing], anchor: Option<Anchor>) -> Vec<Rating> {
    let anchor = anchor.filter(|anchor| anchor.engine < engines);
    let scored_on = scoring_closure(engines, pairings);
    let group =
        |a: usize| Vec::from_iter((0..engines).filter(|&b| scored_on[a][b] && scored_on[b][a]));
    // Whether an engine has scored against another, and whether another has against it.
    let record = |a: usize| {
        let mut others = (0..engines).filter(|&b| b != a);
        (others.clone().any(|b| scored_on[a][b]), others.any(|b| scored_on[b][a]))
    };
    let merit =
        |&a: &usize| (group(a).len(), record(a) == (true, true), record(a) != (false, false));
    let centre = anchor.map(|it| it.engine).or_else(|| (0..engines).rev().max_by_key(merit));
    let Some(centre) = centre else { return Vec::new() };

    let mut ratings = vec![Rating::Unknown; engines];
    let members = group(centre);
    let fitted = Fit::new(&members, pairings).ratings(anchor.map(|it| (it.engine, it.rating)));
    members.iter().zip(fitted).for_each(|(&engine, rating)| ratings[engine] = rating);
    for engine in (0..engines).filter(|engine| !members.contains(engine)) {
        ratings[engine] = bound(engine, scored_on[engine][centre], pairings, &ratings);
    }
    match (anchor, &ratings[..]) {
        (Some(_), _) => {}
        (None, _) if record(centre) == (false, false) => ratings[centre] = Rating::Unknown,
        // The ratings of two engines have a mean of 0, so each gets half of a sweep's bound.
        (None, &[_, Rating::AtMost(elo)]) => {
            ratings = vec![Rating::AtLeast(-elo / 2.0), Rating::AtMost(elo / 2.0)];
        }
        (None, &[_, Rating::AtLeast(elo)]) => {
            ratings = vec![Rating::AtMost(-elo / 2.0), Rating::AtLeast(elo / 2.0)];
        }
        (None, _) => {}
    }
    ratings
}

/// For each two engines, whether a chain of engines that scored against the next leads from the
/// first to the second.
fn scoring_closure(engines: usize, pairings: &[Pairing]) -> Vec<Vec<bool>> {
    let mut leads: Vec<Vec<_>> =
        (0..engines).map(|a| (0..engines).map(|b| a == b).collect()).collect();
    for &Pairing { engines: [a, b], games, points, .. } in pairings {
        (leads[a][b], leads[b][a]) = (points > 0.0, points < games);
    }
    for through in 0..engines {
        let onward = leads[through].clone();
        for row in leads.iter_mut().filter(|row| row[through]) {
            row.iter_mut().zip(&onward).for_each(|(leads, &onward)| *leads |= onward);
        }
    }
    leads
}

/// The bound for an engine that won, or lost, every game against the fitted engines.
fn bound(engine: usize, has_won: bool, pairings: &[Pairing], ratings: &[Rating]) -> Rating {
    let sign = if has_won { 1.0 } else { -1.0 };
    let opponent = |pairing: &Pairing| {
        let side = pairing.engines.iter().position(|&it| it == engine)?;
        let Rating::Fitted { elo, .. } = ratings[pairing.engines[1 - side]] else { return None };
        (pairing.games > 0.0).then_some((sign * elo, pairing.distinct_games as f64))
    };
    let opponents: Vec<_> = pairings.iter().filter_map(opponent).collect();
    if opponents.is_empty() {
        return Rating::Unknown;
    }
    let (mut low, mut high) = (-2.0 * FARTHEST, 2.0 * FARTHEST);
    for _ in 0..50 {
        let own = (low + high) / 2.0;
        let chances = opponents.iter().map(|(elo, games)| expected_score(own - elo).powf(*games));
        *if chances.product::<f64>() < BOUND_CHANCE { &mut low } else { &mut high } = own;
    }
    if has_won { Rating::AtLeast(low) } else { Rating::AtMost(-low) }
}

/// The fit of one group. Its pairings name engines by their place in the group.
struct Fit<'a> {
    members: &'a [usize],
    pairings: Vec<Pairing>,
    elos: Vec<f64>,
}

impl<'a> Fit<'a> {
    /// Newton's method. It starts from equal ratings, and a step is capped so as not to overshoot.
    fn new(members: &'a [usize], pairings: &[Pairing]) -> Self {
        let place = |engine| members.binary_search(&engine).ok();
        let within = |&pairing: &Pairing| {
            let [a, b] = pairing.engines;
            Some(Pairing { engines: [place(a)?, place(b)?], ..pairing })
        };
        let pairings = pairings.iter().filter_map(within).collect();
        let mut fit = Self { members, pairings, elos: vec![0.0; members.len()] };
        for _ in 0..200 {
            let mut surplus = vec![0.0; members.len()];
            for pairing in &fit.pairings {
                let points = pairing.points - pairing.games * fit.expected(pairing);
                surplus[pairing.engines[0]] += points;
                surplus[pairing.engines[1]] -= points;
            }
            let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
            let steps: Vec<f64> = fit.sensitivity().iter().map(step).collect();
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            let scale = (ELO_PER_LOGIT / longest).min(1.0);
            fit.elos.iter_mut().zip(steps).for_each(|(elo, step)| *elo += scale * step);
            if longest < 1e-6 {
                break;
            }
        }
        fit
    }

    fn expected(&self, &Pairing { engines: [a, b], .. }: &Pairing) -> f64 {
        expected_score(self.elos[a] - self.elos[b])
    }

    /// By how much each rating moves for a point more to each engine: the inverse of the
    /// information matrix. Adding 1 to every entry fixes the mean, which the games leave free.
    fn sensitivity(&self) -> Vec<Vec<f64>> {
        let mut matrix = vec![vec![1.0; self.elos.len()]; self.elos.len()];
        for pairing in &self.pairings {
            let ([a, b], expected) = (pairing.engines, self.expected(pairing));
            let information = pairing.games * expected * (1.0 - expected) / ELO_PER_LOGIT;
            for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                matrix[row][column] += sign * information;
            }
        }
        invert(matrix)
    }

    /// The variance of a pairing's points, from the spread of its pairs about the fitted score.
    /// A game without its pair is given the variance of a coin with that bias.
    fn variance(&self, pairing: &Pairing) -> f64 {
        let expected = self.expected(pairing);
        let unpaired = (pairing.games - 2.0 * pairing.pairs.count()).max(0.0);
        4.0 * pairing.pairs.squares_about(expected) + unpaired * expected * (1.0 - expected)
    }

    /// With an anchor, an error is that of the distance to it, and else of the distance to the mean.
    fn ratings(&self, anchor: Option<(usize, f64)>) -> Vec<Rating> {
        let anchor =
            anchor.and_then(|(it, elo)| Some((self.members.binary_search(&it).ok()?, elo)));
        let shift = anchor.map_or(0.0, |(anchor, elo)| elo - self.elos[anchor]);
        let sensitivity = self.sensitivity();
        let variances: Vec<_> = self.pairings.iter().map(|it| self.variance(it)).collect();
        // Each fitted difference uses up one observation.
        let pairs: f64 = self.pairings.iter().map(|pairing| pairing.pairs.count()).sum();
        let free_pairs = pairs - (self.members.len() - 1) as f64;
        let error = |engine: usize| {
            let leverage = |pairing: &Pairing| {
                let [a, b] = pairing.engines;
                let of = |engine: usize| sensitivity[engine][a] - sensitivity[engine][b];
                of(engine) - anchor.map_or(0.0, |(anchor, _)| of(anchor))
            };
            let parts = self.pairings.iter().zip(&variances);
            let variance: f64 = parts.map(|(it, variance)| leverage(it).powi(2) * variance).sum();
            match self.members.len() {
                1 => Some(0.0),
                _ => (free_pairs >= 1.0).then(|| Z_95 * (variance * pairs / free_pairs).sqrt()),
            }
        };
        let rating = |(engine, elo): (usize, &f64)| match anchor {
            Some((anchor, elo)) if anchor == engine => Rating::Fitted { elo, error: Some(0.0) },
            _ => Rating::Fitted { elo: elo + shift, error: error(engine) },
        };
        self.elos.iter().enumerate().map(rating).collect()
    }
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests;
