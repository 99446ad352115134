//! FSRS-5, the Free Spaced Repetition Scheduler of the Open Spaced Repetition project, for answers
//! that are either right ("good") or wrong ("again").
//!
//! That project's crates need JavaScript bindings or a random source in WebAssembly, so the formulas
//! are written out here, and a test compares them with its `rs-fsrs`.

/// The parameters, under the algorithm's own numbering. They are round numbers, not fitted: a
/// position that is always known returns after about 2, 7 and 20 days.
const W: [f64; 19] = [
    0.5, 1.0, 2.0, 8.0, 7.0, 0.5, 1.0, 0.05, 1.5, 0.1, 1.0, 2.0, 0.1, 0.3, 2.0, 0.5, 2.0, 0.5, 0.5,
];
const AGAIN: f64 = 1.0;
const GOOD: f64 = 3.0;
const EASY: f64 = 4.0;

/// How well one position is remembered.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    /// The days until the chance of recalling it has fallen to 90%.
    pub stability: f64,
    /// From 1 to 10.
    difficulty: f64,
}

impl Memory {
    /// The memory after the first answer.
    pub fn new(passed: bool) -> Self {
        let (stability, grade) = if passed { (W[2], GOOD) } else { (W[0], AGAIN) };
        Self { stability, difficulty: first_difficulty(grade) }
    }

    /// The memory after another answer, which came so many whole days after the last.
    pub fn after(self, days: u64, passed: bool) -> Self {
        let Self { stability, difficulty } = self;
        let grade = if passed { GOOD } else { AGAIN };
        let forgotten = 1.0 - (1.0 + 19.0 / 81.0 * days as f64 / stability).powf(-0.5);
        let stability = if days == 0 {
            stability * (W[17] * (grade - GOOD + W[18])).exp()
        } else if passed {
            let ease = W[8].exp() * (11.0 - difficulty) * stability.powf(-W[9]);
            stability * (1.0 + ease * (forgotten * W[10]).exp_m1())
        } else {
            let kept = (stability + 1.0).powf(W[13]) - 1.0;
            W[11] * difficulty.powf(-W[12]) * kept * (forgotten * W[14]).exp()
        };
        let harder = difficulty - W[6] * (grade - GOOD);
        let difficulty = W[7] * first_difficulty(EASY) + (1.0 - W[7]) * harder;
        // Hundreds of misses in a day must not take the stability to zero, which never recovers.
        Self { stability: stability.max(0.01), difficulty: difficulty.clamp(1.0, 10.0) }
    }
}

fn first_difficulty(grade: f64) -> f64 {
    (W[4] - (W[5] * (grade - 1.0)).exp() + 1.0).clamp(1.0, 10.0)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};
    use rs_fsrs::{Parameters, Rating};

    use super::*;

    #[test]
    fn the_formulas_agree_with_the_reference_crate() {
        let reference = Parameters { w: W, ..Parameters::default() };
        let mut rng = StdRng::seed_from_u64(1);
        let rating = |passed| if passed { Rating::Good } else { Rating::Again };
        for first in [true, false].repeat(50) {
            let mut memory = Memory::new(first);
            let mut stability = reference.init_stability(rating(first));
            let mut difficulty = reference.init_difficulty(rating(first));
            for _ in 0..6 {
                let (days, passed) = (rng.random_range(0..5u64).pow(3), rng.random_bool(0.7));
                let recall = Parameters::forgetting_curve(days as f64, stability);
                stability = match (days, rating(passed)) {
                    (0, rating) => reference.short_term_stability(stability, rating),
                    (_, Rating::Again) => {
                        reference.next_forget_stability(difficulty, stability, recall)
                    }
                    (_, good) => {
                        reference.next_recall_stability(difficulty, stability, recall, good)
                    }
                };
                difficulty = reference.next_difficulty(difficulty, rating(passed));
                memory = memory.after(days, passed);
                assert!((memory.stability / stability - 1.0).abs() < 1e-9, "{memory:?}");
                assert!((memory.difficulty - difficulty).abs() < 1e-9, "{memory:?}");
            }
        }
    }
}
