//! Corrects forecasts of work by what the present proof has shown, as a chess engine's correction
//! history does its static values.
//!
//! The forecast network was fitted to all positions, and with an empty table. Within one proof the
//! same shapes recur, and so do its errors. A linear model learns them: it has a weight for each
//! state of each of the network's patterns of discs.

use std::array;

use super::node::Node;
use crate::eval::inputs::PATTERN_SLOTS;
use crate::models::forecast::Work;

/// The number of weights, which the patterns share by hashing.
const WEIGHTS: usize = 1 << 15;
/// Weights are this many times finer than [`Work`].
const FINENESS: i32 = 32;
/// A forecast gets only this share of its correction, since most weights rest on few samples.
const TRUST_PERCENT: i32 = 60;
/// The step of each weight, for a search that is one forecast too large or a look ahead that is
/// one doubling above the forecast.
const SEARCH_STEP: i32 = 25;
const LOOK_AHEAD_STEP: i32 = 33;
/// A search counts as at most this many times its forecast, so that one huge search does not upset
/// the weights.
const MAX_SURPRISE: u64 = 3;
/// The same for the difference between a look ahead and the forecast.
const MAX_LOOK_AHEAD_ERROR: Work = Work::doublings(1.0);

/// The places of a node's weights.
pub struct Places([u16; PATTERN_SLOTS]);

impl Places {
    #[inline(always)]
    pub fn of(node: &Node) -> Self {
        // The parity of the empties stands for the side to move.
        let side = (node.board.empties() % 2) as u16 * 0x2aab;
        Self(array::from_fn(|slot| {
            let place = (node.indices.0[slot] as u16).wrapping_add(ORIGINS[slot]);
            place.wrapping_add(side) % WEIGHTS as u16
        }))
    }
}

/// For each pattern, the place of its empty state. They are scattered over the weights.
const ORIGINS: [u16; PATTERN_SLOTS] = {
    let mut origins = [0; PATTERN_SLOTS];
    let mut slot = 0;
    while slot < PATTERN_SLOTS {
        origins[slot] = (((slot * slot + 1) as u32).wrapping_mul(0x9e37_79b9) >> 16) as u16;
        slot += 1;
    }
    origins
};

/// One thread's model, which lasts for one search.
pub struct Corrections(Box<[i16; WEIGHTS]>);

impl Corrections {
    #[cold]
    pub fn new() -> Self {
        Self(vec![0; WEIGHTS].try_into().expect("the lengths are equal"))
    }

    /// What to add to a node's forecast.
    #[inline(always)]
    pub fn get(&self, places: &Places) -> Work {
        Work(self.sum(places).0 * TRUST_PERCENT / 100)
    }

    /// Learns from a search of so many `nodes`, given the network's own `forecast`. Work is the
    /// nodes spent for each refutation, so this is a step of Poisson regression.
    #[inline(always)]
    pub fn learn_from_search(
        &mut self,
        places: &Places,
        forecast: Work,
        nodes: u64,
        refutes: bool,
    ) {
        let expected = (forecast + self.sum(places)).nodes();
        let percent = (100 * nodes / expected).min(100 * MAX_SURPRISE) as i32;
        self.add(places, SEARCH_STEP * (percent - 100 * i32::from(refutes)) / 100);
    }

    /// Learns from a look ahead that came out `error` above the corrected forecast.
    #[inline(always)]
    pub fn learn_from_look_ahead(&mut self, places: &Places, error: Work) {
        let error = error.0.clamp(-MAX_LOOK_AHEAD_ERROR.0, MAX_LOOK_AHEAD_ERROR.0);
        self.add(places, LOOK_AHEAD_STEP * error / Work::DOUBLING);
    }

    #[inline(always)]
    fn sum(&self, places: &Places) -> Work {
        let weights = places.0.iter().map(|&place| i32::from(self.0[usize::from(place) % WEIGHTS]));
        Work(weights.sum::<i32>() / FINENESS)
    }

    #[inline(always)]
    fn add(&mut self, places: &Places, step: i32) {
        for &place in &places.0 {
            let weight = &mut self.0[usize::from(place) % WEIGHTS];
            *weight = weight.saturating_add(step as i16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places_from(first: u16) -> Places {
        Places(array::from_fn(|slot| first + slot as u16))
    }

    #[test]
    fn it_learns_the_nodes_spent_for_each_refutation_and_passes_part_on_to_a_similar_node() {
        let (mut corrections, forecast) = (Corrections::new(), Work::doublings(10.0));
        // Every other search fails, so a refutation takes four times the forecast.
        for round in 0..200 {
            corrections.learn_from_search(&places_from(0), forecast, 2048, round % 2 == 0);
        }
        let doublings = |first| corrections.sum(&places_from(first)).exponent().round();
        assert_eq!([0, 23, 46].map(doublings), [2.0, 1.0, 0.0]);
    }

    #[test]
    fn a_forecast_comes_to_agree_with_its_look_ahead() {
        let (mut corrections, places) = (Corrections::new(), places_from(0));
        for _ in 0..100 {
            let error = Work::doublings(-1.5) - corrections.get(&places);
            corrections.learn_from_look_ahead(&places, error);
        }
        assert!((corrections.get(&places).exponent() + 1.5).abs() < 0.05);
    }
}
