//! The error model of Multi-ProbCut.

use crate::{Score, effort::Effort};

/// The standard deviation of a deep search's score around a shallow one's, in sixteenths of a disc.
/// It is indexed by empties, the shallow depth, and the difference in depth, where a difference of
/// 0 stands for a search to the end of the game.
#[derive(Clone)]
pub struct Spread(pub(crate) Vec<u8>);

impl Spread {
    const EMPTIES: u32 = 64;
    const DEPTHS: u32 = 16;
    pub(crate) const LEN: usize = (Self::EMPTIES * Self::DEPTHS * Self::DEPTHS) as usize;

    /// Tabulates `discs(empties, shallow, deep)`, where `deep` is `empties` for a solve.
    pub fn from_fn(discs: impl Fn(u32, u32, u32) -> f64) -> Self {
        let entry = |index: u32| {
            let (further, rest) = (index % Self::DEPTHS, index / Self::DEPTHS);
            let (shallow, empties) = (rest % Self::DEPTHS, rest / Self::DEPTHS);
            let deep = if further == 0 { empties } else { empties.min(shallow + further) };
            (16.0 * discs(empties, shallow.min(deep), deep)).round() as u8
        };
        Self((0..Self::LEN as u32).map(entry).collect())
    }

    /// The deviation of a search of this `effort` around one of depth `shallow`, in score units.
    #[inline(always)]
    pub(crate) fn get(&self, empties: u32, shallow: u32, effort: Effort) -> i32 {
        let further = if effort.is_solve() { 0 } else { effort.depth(empties) - shallow };
        let row = empties.min(Self::EMPTIES - 1) * Self::DEPTHS + shallow.min(Self::DEPTHS - 1);
        i32::from(self.0[(row * Self::DEPTHS + further.min(Self::DEPTHS - 1)) as usize])
            * Score::DISC
            / 16
    }
}

impl Default for Spread {
    /// Wide enough for a poor evaluation.
    fn default() -> Self {
        Self::from_fn(|_, shallow, deep| 5.0 + f64::from(deep - shallow).min(10.0) / 2.0)
    }
}
