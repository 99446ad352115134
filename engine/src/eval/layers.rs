//! The network's layers as they lie in memory, and their fixed-point scales.

use bytemuck::{Pod, Zeroable};

use crate::Score;

/// The width of one block of the embedding table. A wider network has more blocks.
pub const CHANNELS: usize = 64;
/// What one block gives to the head: its channels and their products.
pub const ACTIVATIONS: usize = CHANNELS + CHANNELS / 2;
/// The hidden neurons ("units") that are computed together as one group. A larger head has more
/// groups.
pub const UNITS: usize = 16;
/// The integer that stands for 1 in a row. Activations run from -1 to 1, and reach the head as
/// bytes from 0 to twice this.
pub const ONE: i32 = 64;
/// A unit's sum loses this many bits before it is multiplied by its output weight.
pub const UNIT_SHIFT: u32 = 5;
/// The weighted sum of the units, divided by this, is the value in discs.
pub const OUTPUT_SCALE: i32 = 4096 * Score::DISC;

/// One block of one row: a cache line.
pub type Row = [i8; CHANNELS];

/// The weights from one block's activations to one group of units: for every four activations,
/// each unit's four weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Dense(pub [[[i8; 4]; UNITS]; ACTIVATIONS / 4]);

/// What a group of units does with its weighted inputs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Units {
    /// Added to each sum.
    pub bias: [i32; UNITS],
    /// The least that each sum can be: 0 for a rectified unit, `i32::MIN` for a linear one.
    pub floor: [i32; UNITS],
    /// The weight of each unit in the value.
    pub output: [i32; UNITS],
}
