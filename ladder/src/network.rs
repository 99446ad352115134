//! The evaluation of the rungs that ladder 2 adds: the engine's network as it was when they were
//! rated. The engine is free to change its weights and their format, so both are kept here.
//!
//! Each of 64 slots selects a row of channels, by a pattern of discs, a count or some legal moves.
//! The rows are summed and clipped, and the products of the sum's two halves are appended. A layer
//! of units, one for each number of empties, turns those activations into a value.
//!
//! `network.weights` has the network's sections of a weights file of version 2, which
//! `docs/training.md` describes: the layout, the rows, the units' inputs and the units.

use std::array::from_fn;
use std::sync::LazyLock;

use outflank_board::internal::Board;
use outflank_board::{Bitboard, Symmetry};

/// The units of a value in one disc.
pub const DISC: i32 = 64;

const SLOTS: usize = 64;
const ROWS: usize = 96_502;
const CHANNELS: usize = 64;
const ACTIVATIONS: usize = CHANNELS + CHANNELS / 2;
/// The integer that stands for 1 in a row, and at which channels are clipped.
const ONE: i16 = 64;
const HEADS: usize = 60;
const UNITS_IN_HEAD: usize = 32;
/// The file interleaves the numbers of this many units.
const UNITS_IN_GROUP: usize = 16;

static NETWORK: LazyLock<Network> = LazyLock::new(Network::read);

struct Network {
    /// For each square, its power of 3 in each slot's pattern, or 0 where it is no part of it.
    powers: [[i16; SLOTS]; 64],
    /// For each slot, the row that an index of 0 selects.
    origins: [i32; SLOTS],
    rows: &'static [[u8; CHANNELS]],
    units: Vec<Unit>,
}

struct Unit {
    inputs: [i16; ACTIVATIONS],
    bias: i32,
    /// The least that its sum can be: 0 for a rectified unit, and `i32::MIN` for a linear one.
    floor: i32,
    output: i32,
}

impl Network {
    fn read() -> Self {
        let (powers, rest) = include_bytes!("../network.weights").split_at(2 * 64 * SLOTS);
        let (origins, rest) = rest.split_at(4 * SLOTS);
        let (rows, rest) = rest.split_at(ROWS * CHANNELS);
        let (inputs, others) = rest.split_at(HEADS * UNITS_IN_HEAD * ACTIVATIONS);
        let word = |bytes: &[u8], index: usize| i32::from_le_bytes(bytes.as_chunks().0[index]);
        let unit = |number: usize| {
            let (group, lane) = (number / UNITS_IN_GROUP, number % UNITS_IN_GROUP);
            let input = |index: usize| {
                let four = (group * ACTIVATIONS + index) / 4 * UNITS_IN_GROUP + lane;
                inputs[4 * four + index % 4].cast_signed().into()
            };
            let [bias, floor, output] =
                from_fn(|field| word(others, (3 * group + field) * UNITS_IN_GROUP + lane));
            Unit { inputs: from_fn(input), bias, floor, output }
        };
        let power = |index: usize| i16::from_le_bytes(powers.as_chunks().0[index]);
        Self {
            powers: from_fn(|square| from_fn(|slot| power(square * SLOTS + slot))),
            origins: from_fn(|slot| word(origins, slot)),
            rows: rows.as_chunks().0,
            units: (0..HEADS * UNITS_IN_HEAD).map(unit).collect(),
        }
    }

    /// Each slot's index. A pattern is a number in base 3, whose digits are 1 for the mover's discs
    /// and -1 for the opponent's.
    #[inline(always)]
    fn indices(&self, board: Board, moves: [Bitboard; 2]) -> [i16; SLOTS] {
        let mut indices = [0i16; SLOTS];
        for (discs, digit) in [(board.mover, 1), (board.opponent, -1)] {
            for square in discs {
                for (index, power) in indices.iter_mut().zip(&self.powers[square.index()]) {
                    *index = index.wrapping_add(power.wrapping_mul(digit));
                }
            }
        }
        indices[46] = (20 * moves[0].len().min(19) + moves[1].len().min(19)) as i16;
        indices[47] = board.empties() as i16;
        indices[48..56].copy_from_slice(&outer_lines(moves[0]));
        indices[56..].copy_from_slice(&outer_lines(moves[1]));
        indices
    }

    /// Adds the rows of the slots that see the board under one symmetry. That permutes the channels
    /// in groups of eight, so the sum shows where a pattern lies.
    #[inline(always)]
    fn add_rows<const SYMMETRY: usize>(&self, sums: &mut [i8; CHANNELS], indices: &[i16; SLOTS]) {
        let mut part = [0i8; CHANNELS];
        for step in 0..8 {
            let slot = 8 * step + SYMMETRY;
            let row = &self.rows[(self.origins[slot] + i32::from(indices[slot])) as usize];
            for (sum, weight) in part.iter_mut().zip(row) {
                *sum = sum.saturating_add(weight.cast_signed());
            }
        }
        // After a transposition, mirroring the rows mirrors what were columns.
        let transposed = (SYMMETRY & 4) | (SYMMETRY & 1) << 1 | (SYMMETRY & 2) >> 1;
        let mut permuted = [0i8; CHANNELS];
        for (channel, sum) in part.into_iter().enumerate() {
            permuted[channel ^ if channel & 4 == 0 { SYMMETRY } else { transposed }] = sum;
        }
        for (sum, term) in sums.iter_mut().zip(permuted) {
            *sum = sum.saturating_add(term);
        }
    }
}

/// The value of a board for the mover, given the squares on which each side could play.
#[inline(always)]
pub fn evaluate(board: Board, moves: [Bitboard; 2]) -> i32 {
    let network = &*NETWORK;
    let (mut sums, indices) = ([0; CHANNELS], network.indices(board, moves));
    // Written out, so that each permutation is compiled to a vector shuffle.
    network.add_rows::<0>(&mut sums, &indices);
    network.add_rows::<1>(&mut sums, &indices);
    network.add_rows::<2>(&mut sums, &indices);
    network.add_rows::<3>(&mut sums, &indices);
    network.add_rows::<4>(&mut sums, &indices);
    network.add_rows::<5>(&mut sums, &indices);
    network.add_rows::<6>(&mut sums, &indices);
    network.add_rows::<7>(&mut sums, &indices);

    let mut activations = [0i16; ACTIVATIONS];
    for (activation, sum) in activations.iter_mut().zip(sums) {
        *activation = i16::from(sum).clamp(-ONE, ONE);
    }
    for pair in 0..CHANNELS / 2 {
        let product = activations[pair].wrapping_mul(activations[pair + CHANNELS / 2]);
        activations[CHANNELS + pair] = product.wrapping_add(ONE / 2) >> ONE.ilog2();
    }
    for activation in &mut activations {
        *activation = activation.wrapping_add(ONE);
    }

    let head = (board.empties() as usize).min(HEADS - 1);
    let mut value = 0i32;
    for unit in &network.units[head * UNITS_IN_HEAD..][..UNITS_IN_HEAD] {
        let mut sum = unit.bias;
        for (&weight, &activation) in unit.inputs.iter().zip(&activations) {
            sum = sum.wrapping_add(i32::from(weight) * i32::from(activation));
        }
        value = value.wrapping_add((sum.max(unit.floor) >> 5).wrapping_mul(unit.output));
    }
    (value >> 12).clamp(1 - 64 * DISC, 64 * DISC - 1)
}

/// Rows 1, 2, 8 and 7 and columns a, b, h and g, each as a byte.
#[inline(always)]
fn outer_lines(squares: Bitboard) -> [i16; 8] {
    const TRANSPOSE: Symmetry = Symmetry::ALL[4];
    let outer = |bits: u64| (bits & 0xffff) | (bits.swap_bytes() & 0xffff) << 16;
    let bytes = outer(squares.bits()) | outer(TRANSPOSE.bitboard(squares).bits()) << 32;
    bytes.to_le_bytes().map(i16::from)
}
