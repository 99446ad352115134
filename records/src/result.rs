//! Who won a game, how, and by how much.

use std::{cmp::Ordering, fmt};

use outflank_board::{Color, Outcome};

/// The shortest game ends with this many discs, so two numbers that add up to less are points.
const MIN_DISCS: u8 = 13;

/// What decided a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The discs were counted, or the record does not say.
    #[default]
    Normal,
    /// The players agreed on the result.
    Agreement,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Timeout,
    /// The loser broke a rule, or did not appear.
    Forfeit,
    /// The loser left an online game, or lost the connection.
    Disconnection,
}

impl Ending {
    /// Whether the game was decided "off the board", as by time or resignation, so that the winner
    /// need not have more discs.
    pub(crate) fn is_off_board(self) -> bool {
        !matches!(self, Self::Normal | Self::Agreement)
    }

    /// The ending's name in CSV and GGF.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Agreement => "agreement",
            Self::Resignation => "resignation",
            Self::Timeout => "time",
            Self::Forfeit => "forfeit",
            Self::Disconnection => "disconnection",
        }
    }
}

/// Who won a game, how, and with what count or margin. It holds only what its source said.
///
/// It prints as `Black won 33-31`, `Black won by 4`, `White won on time` or `Draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameResult {
    winner: Option<Color>,
    margin: Option<u8>,
    discs: Option<[u8; 2]>,
    ending: Ending,
}

impl GameResult {
    /// A result with a margin for Black and no count. The margin is held within -64 to 64.
    pub fn scored(black_score: i32, ending: Ending) -> Self {
        let winner = match black_score.cmp(&0) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        };
        let margin = Some(black_score.unsigned_abs().min(64) as u8);
        Self { winner, margin, discs: None, ending }
    }

    /// A result with each side's discs, unless no game can end with so many or so few.
    pub fn counted(black: u8, white: u8, ending: Ending) -> Option<Self> {
        let result = Self::scored(i32::from(black) - i32::from(white), ending);
        let is_possible = (MIN_DISCS..=64).contains(&black.saturating_add(white));
        is_possible.then_some(Self { discs: Some([black, white]), ..result })
    }

    /// A win with no count and no margin.
    pub fn won_by(winner: Color, ending: Ending) -> Self {
        Self { winner: Some(winner), margin: None, discs: None, ending }
    }

    /// The result of two numbers, Black's first: discs such as 33-31, or match points such as 2-0,
    /// which name only the winner. 0-0 is no result.
    pub(crate) fn from_pair(black: f64, white: f64) -> Option<Self> {
        let ending = Ending::Normal;
        if black < 0.0 || white < 0.0 || black + white == 0.0 {
            None
        } else if black + white >= f64::from(MIN_DISCS) {
            let are_whole = black.fract() == 0.0 && white.fract() == 0.0;
            Self::counted(black as u8, white as u8, ending).filter(|_| are_whole)
        } else {
            Some(match black.partial_cmp(&white)? {
                Ordering::Greater => Self::won_by(Color::Black, ending),
                Ordering::Less => Self::won_by(Color::White, ending),
                Ordering::Equal => Self::scored(0, ending),
            })
        }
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

    /// Black's discs and White's, if they are known. In a game that was played to its end, the
    /// empty squares count for the winner.
    pub fn discs(self) -> Option<[u8; 2]> {
        self.discs
    }

    /// What decided the game.
    pub fn ending(self) -> Ending {
        self.ending
    }

    pub(crate) fn ended_by(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }

    /// The result for a column of a table: the discs (`33-31`), or else the margin (`B+4`), or else
    /// the points (`1-0`, `1/2-1/2`).
    pub fn short(self) -> String {
        match (self.discs, self.winner, self.margin) {
            (None, Some(Color::Black), Some(margin)) => format!("B+{margin}"),
            (None, Some(Color::White), Some(margin)) => format!("W+{margin}"),
            _ => self.discs_or_points(),
        }
    }

    pub(crate) fn discs_or_points(self) -> String {
        match (self.discs, self.winner) {
            (Some([black, white]), _) => format!("{black}-{white}"),
            (None, Some(Color::Black)) => "1-0".into(),
            (None, Some(Color::White)) => "0-1".into(),
            (None, None) => "1/2-1/2".into(),
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        let score = outcome.score(Color::Black);
        let black = ((64 + score) / 2) as u8;
        Self { discs: Some([black, 64 - black]), ..Self::scored(score, Ending::Normal) }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} won")?,
            None => f.write_str("Draw")?,
        }
        match (self.discs, self.margin) {
            (Some([black, white]), _) => write!(f, " {}-{}", black.max(white), black.min(white))?,
            (None, Some(margin @ 1..)) => write!(f, " by {margin}")?,
            _ => {}
        }
        let has_margin = self.discs.is_none() && self.margin > Some(0);
        let comma = if has_margin { "," } else { "" };
        match self.ending {
            Ending::Normal => Ok(()),
            Ending::Timeout => write!(f, "{comma} on time"),
            ending => write!(f, "{comma} by {}", ending.word()),
        }
    }
}
