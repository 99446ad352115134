//! The scale of opponents for people.

use std::fmt;

use outflank_board::Color;

/// How well a player that errs as people do plays: from 1, a child's first opponent, to 10.
///
/// It draws its moves from the model of [`People`](crate::People).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Skill(u8);

/// How the model of people is made to play at one skill.
#[derive(Clone, Copy)]
pub(crate) struct Habits {
    /// The depth of the search whose values the model is given.
    pub depth: u32,
    /// Whose moves the model predicts, in hundredths of a standard deviation above the average
    /// tournament player.
    pub strength: i32,
    /// Multiplies every move's appeal, in percent. Below 100, choices are more haphazard.
    pub focus: i64,
    /// The appeal of each flipped disc, in hundredths. Beginners like to flip many.
    pub greed: i64,
}

/// `docs/strength.md` shows this table, and `scripts/check/skills.sh` measures its steps.
const HABITS: [Habits; 10] = [
    Habits { depth: 4, strength: -200, focus: 33, greed: 40 },
    Habits { depth: 4, strength: -200, focus: 67, greed: 15 },
    Habits { depth: 4, strength: -185, focus: 100, greed: 0 },
    Habits { depth: 4, strength: -105, focus: 100, greed: 0 },
    Habits { depth: 4, strength: -48, focus: 100, greed: 0 },
    Habits { depth: 4, strength: 30, focus: 100, greed: 0 },
    Habits { depth: 6, strength: 110, focus: 100, greed: 0 },
    Habits { depth: 6, strength: 170, focus: 112, greed: 0 },
    Habits { depth: 6, strength: 200, focus: 158, greed: 0 },
    Habits { depth: 7, strength: 220, focus: 220, greed: 0 },
];

impl Skill {
    /// Every skill, the weakest first.
    pub const ALL: [Self; 10] =
        [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8), Self(9), Self(10)];

    /// The skill with this number, from 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|skill| skill.0 == number)
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The skill for a person's next game, after one against this skill. A step up after each win
    /// and down after each loss settles where they win half of their games.
    pub fn adapted(self, person: Color, winner: Option<Color>) -> Self {
        let next = |winner| if winner == person { self.0 + 1 } else { self.0 - 1 };
        winner.map(next).and_then(Self::new).unwrap_or(self)
    }

    pub(crate) fn habits(self) -> Habits {
        HABITS[usize::from(self.0) - 1]
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
