use std::cmp::Ordering;

use outflank_board::{Color, Outcome};

/// What decided a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The discs were counted, or the record does not say.
    Normal,
    /// The players agreed on the result.
    Agreement,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Timeout,
    /// The loser broke a rule. GGF has no mark for this, and writes a resignation.
    Forfeit,
}

/// Who won a game, by how much, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    winner: Option<Color>,
    margin: Option<u8>,
    ending: Ending,
}

impl GameResult {
    /// A result in discs, seen by Black. It is held within -64 to 64.
    pub fn scored(black_score: i32, ending: Ending) -> Self {
        let winner = match black_score.cmp(&0) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        };
        Self { winner, margin: Some(black_score.unsigned_abs().min(64) as u8), ending }
    }

    /// A win with no disc count.
    pub fn won_by(winner: Color, ending: Ending) -> Self {
        Self { winner: Some(winner), margin: None, ending }
    }

    /// The winner, unless the game was drawn.
    pub fn winner(self) -> Option<Color> {
        self.winner
    }

    /// The disc difference for `color`, if it is known.
    pub fn score(self, color: Color) -> Option<i32> {
        let margin = i32::from(self.margin?);
        Some(if self.winner == Some(color) { margin } else { -margin })
    }

    /// What decided the game.
    pub fn ending(self) -> Ending {
        self.ending
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        Self::scored(outcome.score(Color::Black), Ending::Normal)
    }
}
