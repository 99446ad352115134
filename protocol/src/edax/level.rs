//! What Edax's levels mean, as its result rows report for every level and number of empties.

use outflank_player::Reach;

pub const DEFAULT: u32 = 21;
pub const HIGHEST: u32 = 60;
/// The percentages of `-selectivity 0` to `5`.
pub const SELECTIVITIES: [u32; 6] = [73, 87, 95, 98, 99, 100];
/// Each selective solve covers this many more empties than the more careful one before it.
const BAND: u32 = 3;

/// The search that Edax makes at `level` in a position with `empties`.
pub fn reach(level: u32, empties: u32) -> Reach {
    let (exact_from, selective_solves): (u32, &[u32]) = match level {
        0..=10 => (2 * level, &[]),
        11..=12 => (21, &[98]),
        13..=18 => (21, &[98, 87]),
        19..=21 => (24, &[98, 87]),
        22..=24 => (24, &[99, 95, 73]),
        25..=27 => (27, &[98, 87]),
        28..=29 => (27, &[99, 95, 73]),
        30..=31 => (30, &[98, 87]),
        32..=33 => (30, &[99, 95, 73]),
        34..=35 => (30, &[99, 98, 87]),
        36..HIGHEST => (level - 6, &[99, 98, 95, 87, 73]),
        HIGHEST.. => (u32::MAX, &[]),
    };
    if empties <= exact_from {
        return Reach { depth: empties, selectivity: 100 };
    }
    match selective_solves.get(((empties - exact_from - 1) / BAND) as usize) {
        Some(&selectivity) => Reach { depth: empties, selectivity },
        None => Reach { depth: level, selectivity: if level <= 10 { 100 } else { 73 } },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_search_as_edax_reports() {
        for (level, empties, depth, selectivity) in [
            (0, 1, 0, 100),
            (10, 20, 20, 100),
            (10, 21, 10, 100),
            (11, 21, 21, 100),
            (12, 24, 24, 98),
            (12, 25, 12, 73),
            (21, 28, 28, 87),
            (21, 31, 21, 73),
            (24, 33, 33, 73),
            (35, 34, 34, 98),
            (40, 34, 34, 100),
            (40, 49, 49, 73),
            (40, 50, 40, 73),
            (60, 60, 60, 100),
        ] {
            assert_eq!(reach(level, empties), Reach { depth, selectivity }, "{level} {empties}");
        }
    }
}
