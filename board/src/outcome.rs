use std::cmp::Ordering;

use crate::{Color, FinalScore};

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub(crate) black: u32,
    pub(crate) white: u32,
}

impl Outcome {
    /// The discs of one colour on the final board.
    pub const fn discs(self, color: Color) -> u32 {
        match color {
            Color::Black => self.black,
            Color::White => self.white,
        }
    }

    /// The tournament score for `color`: the disc difference, with empty squares going to the
    /// winner.
    pub fn final_score(self, color: Color) -> FinalScore {
        FinalScore::new(self.score(color)).expect("the two sides share 64 squares")
    }

    /// [`Outcome::final_score`] as a number of discs.
    pub fn score(self, color: Color) -> i32 {
        tournament_score(self.discs(color), self.discs(!color))
    }

    /// The player with more discs, unless the game is drawn.
    pub fn winner(self) -> Option<Color> {
        match self.black.cmp(&self.white) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        }
    }
}

#[inline]
pub(crate) fn tournament_score(own: u32, other: u32) -> i32 {
    let lead = own as i32 - other as i32;
    lead + lead.signum() * (64 - own - other) as i32
}
