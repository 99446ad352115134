//! How many people would play a move, for a review or a puzzle to say.

use std::fmt::{self, Display, Formatter};

use outflank_board::{Move, Position};
use outflank_engine::Engine;
use outflank_player::People;

/// The share of tournament players who would play a move, as the model of people estimates it.
/// It prints as "about 30% of tournament players".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share {
    percent: u8,
}

impl Share {
    pub(crate) fn of(position: Position, mv: Move, people: &People, engine: &mut Engine) -> Self {
        Self { percent: (100.0 * people.shares(engine, position, None).of(mv)).round() as u8 }
    }

    /// From 0 to 1.
    pub fn fraction(self) -> f64 {
        f64::from(self.percent) / 100.0
    }

    /// A sentence on how common a mistake with this share is.
    pub fn as_mistake(self) -> String {
        let kind = match self.percent {
            51.. => "Most people make this mistake",
            20.. => "It is a common mistake",
            _ => "Few people make this mistake",
        };
        format!("{kind}: {self} would.")
    }

    /// A sentence on how hard a puzzle is whose solution has this share.
    pub fn as_puzzle(self) -> String {
        format!("In a game, {self} would find it.")
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.percent {
            0 => write!(f, "under 1% of tournament players"),
            100 => write!(f, "nearly all tournament players"),
            percent => write!(f, "about {percent}% of tournament players"),
        }
    }
}
