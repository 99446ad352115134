//! The patterns of a new network. A weights file carries its own, so these may change freely.

use bytemuck::Zeroable;
use outflank_board::{Square, Symmetry};
use outflank_engine::internal::{
    EMPTIES_SLOT, HashedPatterns, Layout, MOBILITY_SLOT, MOBILITY_STEPS, MOVE_SLOTS, PATTERN_SLOTS,
};

// A shape with a symmetry of its own occurs in only four places. Either set of orientations in a
// pair below reaches them all, so two shapes can share a round, which is eight consecutive slots.
const ALL: &[usize] = &[0, 1, 2, 3, 4, 5, 6, 7];
const EVEN: &[usize] = &[0, 2, 4, 6];
const ODD: &[usize] = &[1, 3, 5, 7];
const UPRIGHT: &[usize] = &[0, 1, 2, 3];
const TRANSPOSED: &[usize] = &[4, 5, 6, 7];

/// Each shape's squares, its round of slots and its orientations.
const SHAPES: [(&str, usize, &[usize]); 11] = [
    ("a1 b1 c1 d1 e1 a2 b2 c2 d2", 0, ALL),
    ("a1 b1 c1 d1 e1 f1 g1 h1", 1, EVEN),
    ("a2 b2 c2 d2 e2 f2 g2 h2", 1, ODD),
    ("a3 b3 c3 d3 e3 f3 g3 h3", 2, EVEN),
    ("a4 b4 c4 d4 e4 f4 g4 h4", 2, ODD),
    ("a1 b1 c1 a2 b2 c2 a3 b3 c3", 3, UPRIGHT),
    ("b2 c2 d2 b3 c3 d3 b4 c4 d4", 3, TRANSPOSED),
    ("g1 f2 e3 d4 c5 b6 a7", 4, UPRIGHT),
    ("f1 e2 d3 c4 b5 a6", 4, TRANSPOSED),
    ("e1 d2 c3 b4 a5", 5, UPRIGHT),
    ("a1 b2 c3 d4 e5 f6 g7 h8", 5, &[4, 5]),
];

/// The same for the hashed patterns, which lie in rows 1 to 4, and then each one's number of rows.
const HASHED_SHAPES: [(&str, usize, &[usize], u32); 5] = [
    ("a1 b1 c1 d1 e1 f1 g1 h1", 0, EVEN, 16 << 10),
    ("c1 d1 e1 f1 c2 d2 e2 f2", 0, ODD, 16 << 10),
    ("a1 b1 c1 d1 a2 b2 c2 d2", 1, ALL, 32 << 10),
    ("a2 b2 c2 d2 a3 b3 c3 d3", 2, ALL, 24 << 10),
    ("c1 d1 e1 c2 d2 e2 c3 d3 e3", 3, ALL, 24 << 10),
];

/// The layout, and the number of rows that it needs.
pub fn standard_layout() -> (Layout, u32) {
    let mut layout = Layout::zeroed();
    let mut rows = 0;
    // Reserves `count` rows, and returns the first.
    let mut allot = |count: i32| {
        rows += count;
        rows - count
    };
    for (names, round, orientations) in SHAPES {
        let states = 3i32.pow(squares(names).count() as u32);
        let origin = allot(states) + states / 2;
        for &orientation in orientations {
            let slot = 8 * round + orientation;
            assert!(slot < PATTERN_SLOTS);
            layout.origins[slot] = origin;
            for (digit, square) in (0..).zip(squares(names)) {
                let square = Symmetry::ALL[orientation].square(square);
                layout.powers[square.index()].0[slot] = 3i16.pow(digit);
            }
        }
    }
    layout.origins[MOBILITY_SLOT] = allot(MOBILITY_STEPS.pow(2) as i32);
    layout.origins[EMPTIES_SLOT] = allot(65);
    for side in layout.origins[MOVE_SLOTS..].chunks_mut(8) {
        let (edge, inner) = (allot(256), allot(256));
        side.copy_from_slice(&[[edge, inner]; 4].concat());
    }
    (layout, rows as u32)
}

/// The hashed patterns, whose rows follow the first `rows`, and the number of rows with theirs.
pub fn standard_hashed_patterns(mut rows: u32) -> (HashedPatterns, u32) {
    let mut hashed = HashedPatterns::zeroed();
    for (names, round, orientations, size) in HASHED_SHAPES {
        let mask = squares(names).map(|square| 1 << square.index()).sum();
        for slot in orientations.iter().map(|orientation| 8 * round + orientation) {
            (hashed.masks[slot], hashed.origins[slot], hashed.sizes[slot]) = (mask, rows, size);
        }
        rows += size;
    }
    (hashed, rows)
}

fn squares(names: &str) -> impl Iterator<Item = Square> {
    names.split(' ').map(|name| name.parse().expect("it is a square"))
}
