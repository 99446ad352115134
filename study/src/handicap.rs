//! Corners for the weaker player.

use outflank_board::{Bitboard, Color, Position};

/// a1, h8, h1 and a8, in the order in which they are given.
const CORNERS: [u32; 4] = [0, 63, 7, 56];

/// One to four corners that the weaker player owns from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap(usize);

impl Handicap {
    /// A handicap of this many corners, from 1 to 4.
    pub fn new(corners: u8) -> Option<Self> {
        (1..=CORNERS.len()).contains(&corners.into()).then_some(Self(corners.into()))
    }

    /// The standard start, with the corners added for `weaker`. Black begins, as always.
    pub fn start(self, weaker: Color) -> Position {
        let corners = Bitboard::from_bits(CORNERS[..self.0].iter().map(|index| 1 << index).sum());
        let [black, white] = [Color::Black, Color::White].map(|color| {
            Position::START.discs(color) | if color == weaker { corners } else { Bitboard::EMPTY }
        });
        Position::new(black, white, Color::Black).expect("the corners were empty")
    }
}
