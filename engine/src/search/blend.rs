//! A search's score is mixed with the static value of the node that it starts from.
//!
//! The best of several rough values is likely to be one that errs upwards. The node's own value
//! errs in other ways, so a mixture is nearer the truth than either. It also swings less from one
//! depth to the next, which makes more cut-offs.

use crate::Score;

const WHOLE: i32 = 256;
/// The static value's share at depth 1. At depth `d`, it is this divided by `d`.
const STATIC_SHARE: i32 = 92;
/// No static value reaches this, so such a score is certain and stays as it is.
const WIPE_OUT: i32 = 64 * Score::DISC;

#[derive(Clone, Copy)]
pub struct Blend {
    static_value: i32,
    searched_share: i32,
}

impl Blend {
    /// For a node with this `static_value`, and a `depth` of at least 1.
    #[inline(always)]
    pub fn new(static_value: Score, depth: u32) -> Self {
        Self { static_value: static_value.0, searched_share: WHOLE - STATIC_SHARE / depth as i32 }
    }

    /// The node's score, given that of its best move.
    #[inline(always)]
    pub fn apply(self, searched: Score) -> Score {
        if searched.is_wipe_out() {
            return searched;
        }
        Score(
            self.static_value
                + ((searched.0 - self.static_value) * self.searched_share).div_euclid(WHOLE),
        )
    }

    /// The alpha to search the moves with: the node's blended score is above `alpha` exactly when
    /// its best move scores above this.
    #[inline(always)]
    pub fn unblend(self, alpha: Score) -> Score {
        if !(-WIPE_OUT..WIPE_OUT).contains(&alpha.0) {
            return alpha;
        }
        let lead = ((alpha.0 + 1 - self.static_value) * WHOLE - 1).div_euclid(self.searched_share);
        Score((self.static_value + lead).clamp(-WIPE_OUT, WIPE_OUT - 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_clears_the_unblended_alpha_exactly_when_the_node_clears_alpha() {
        for (static_value, depth) in [(-4095, 1), (-333, 2), (0, 1), (77, 5), (4095, 3), (1000, 60)]
        {
            let blend = Blend::new(Score(static_value), depth);
            for alpha in (-Score::INFINITE.0..Score::INFINITE.0).map(Score) {
                let unblended = blend.unblend(alpha);
                assert!(
                    blend.apply(unblended) <= alpha && alpha < blend.apply(unblended + Score::TICK)
                );
            }
        }
    }
}
