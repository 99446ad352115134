//! One side's results against one opponent. Of a game that has been counted, only a hash is kept.

use std::array;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Add;

use outflank_board::Color;
use outflank_records::Record;

use crate::report::{ByColor, ColorResults, Results};
use crate::stats::rating::Pairing;
use crate::stats::{self, Pentanomial};

/// Counts one side's games against one opponent, in any order.
///
/// A game that repeats an earlier one counts in the score, but it is no new evidence: it narrows no
/// interval and raises no bound.
#[derive(Clone, Default)]
pub struct Scoreboard {
    counts: Counts,
    /// The half points and the hash of each game whose pair is not complete.
    half_pairs: HashMap<usize, (usize, u64)>,
    seen_games: HashSet<u64>,
    seen_pairs: HashSet<[u64; 2]>,
    repeats_in_a_row: usize,
}

impl Scoreboard {
    /// Counts a game that this side played as `color`. The two games of an opening share the number
    /// `pair`. A game without a winner is a draw.
    pub fn add(&mut self, pair: usize, record: &Record, color: Color) {
        let winner = record.result().and_then(|result| result.winner());
        let half_points = winner.map_or(1, |winner| if winner == color { 2 } else { 0 });
        let own = &mut self.counts.colors[color as usize];
        own.games[half_points] += 1;

        let mut hasher = DefaultHasher::new();
        if let Some(outcome) = record.position().outcome() {
            own.played_out += 1;
            own.discs += i64::from(outcome.score(color));
            record.game().hash(&mut hasher);
        } else {
            // A forfeit is never a duplicate.
            (pair, color as usize).hash(&mut hasher);
        }
        let hash = hasher.finish();
        self.counts.duplicates += usize::from(!self.seen_games.insert(hash));

        let Some((other_points, other_hash)) = self.half_pairs.remove(&pair) else {
            self.half_pairs.insert(pair, (half_points, hash));
            return;
        };
        self.counts.pairs[half_points + other_points] += 1;
        let is_new = self.seen_pairs.insert([hash.min(other_hash), hash.max(other_hash)]);
        self.counts.repeated_pairs += usize::from(!is_new);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
    }

    /// The score so far, and what it shows.
    pub fn results(&self) -> Results {
        self.counts.results()
    }

    /// The games that repeat an earlier one move for move.
    pub fn duplicates(&self) -> usize {
        self.counts.duplicates
    }

    /// How many of the latest pairs each repeated an earlier pair.
    pub(crate) fn repeats_in_a_row(&self) -> usize {
        self.repeats_in_a_row
    }

    pub(crate) fn counts(&self) -> Counts {
        self.counts
    }
}

/// Whole numbers, so the order in which games arrive cannot change the last digit of a result.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// As Black, and as White.
    colors: [Outcomes; 2],
    /// The index is a pair's half points.
    pairs: [usize; 5],
    duplicates: usize,
    repeated_pairs: usize,
}

impl Counts {
    /// The same games, as the opponent sees them.
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        self.colors.reverse();
        for outcomes in &mut self.colors {
            outcomes.games.reverse();
            outcomes.discs = -outcomes.discs;
        }
        self
    }

    /// The pairs, weighted to count as many as are distinct.
    pub fn evidence(&self) -> Pentanomial {
        Pentanomial::from(self.pairs).scaled(self.distinct_share())
    }

    pub fn results(&self) -> Results {
        let ColorResults { wins, draws, losses, score, discs } = self.total().results();
        let (evidence, bound) = (self.evidence(), stats::sweep_bound(self.distinct_games()));
        let [black, white] = self.colors.map(Outcomes::results);
        Results {
            wins,
            draws,
            losses,
            score,
            discs,
            elo: score.and_then(stats::elo),
            elo_error: evidence.elo_error(),
            elo_at_least: bound.filter(|_| draws + losses == 0),
            elo_at_most: bound.filter(|_| draws + wins == 0).map(|bound| -bound),
            nelo: evidence.normalized_elo(),
            los: evidence.superiority(),
            pentanomial: self.pairs,
            by_color: ByColor { black, white },
        }
    }

    /// These games as the fit of the ratings takes them.
    pub fn to_pairing(self, engines: [usize; 2]) -> Pairing {
        let share = self.distinct_share();
        let [losses, draws, wins] = self.total().games.map(|count| count as f64 * share);
        let (games, points) = (losses + draws + wins, wins + draws / 2.0);
        let (pairs, distinct_games) = (self.evidence(), self.distinct_games());
        Pairing { engines, games, points, pairs, distinct_games }
    }

    fn total(&self) -> Outcomes {
        self.colors[0] + self.colors[1]
    }

    fn distinct_games(&self) -> usize {
        self.total().games.iter().sum::<usize>() - self.duplicates
    }

    fn distinct_share(&self) -> f64 {
        1.0 - self.repeated_pairs as f64 / self.pairs.iter().sum::<usize>().max(1) as f64
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            colors: add_each(self.colors, other.colors),
            pairs: add_each(self.pairs, other.pairs),
            duplicates: self.duplicates + other.duplicates,
            repeated_pairs: self.repeated_pairs + other.repeated_pairs,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Outcomes {
    /// Losses, draws and wins: the index is the half points.
    games: [usize; 3],
    /// The games that were not forfeited, and the sum of their disc differences.
    played_out: usize,
    discs: i64,
}

impl Outcomes {
    fn results(self) -> ColorResults {
        let mean = |sum: f64, count: usize| (count > 0).then(|| sum / count as f64);
        let [losses, draws, wins] = self.games;
        let score = mean(wins as f64 + draws as f64 / 2.0, wins + draws + losses);
        ColorResults { wins, draws, losses, score, discs: mean(self.discs as f64, self.played_out) }
    }
}

impl Add for Outcomes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: add_each(self.games, other.games),
            played_out: self.played_out + other.played_out,
            discs: self.discs + other.discs,
        }
    }
}

fn add_each<T: Add<Output = T> + Copy, const N: usize>(a: [T; N], b: [T; N]) -> [T; N] {
    array::from_fn(|index| a[index] + b[index])
}
