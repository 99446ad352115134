use std::cmp::Ordering;

use outflank_board::{Color, Outcome};

use crate::{pgn, sgf, side};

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
    /// The loser broke a rule. GGF has no mark for this, so other programs see a resignation.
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

    pub(crate) fn ended_by(self, ending: Ending) -> Self {
        Self { ending, ..self }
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

impl Ending {
    /// The ending that a phrase such as `time forfeit` or `White resigned` names.
    pub(crate) fn from_words(text: &str) -> Self {
        let text = text.to_lowercase();
        let stems = [
            ("time", Self::Timeout),
            ("resign", Self::Resignation),
            ("forfeit", Self::Forfeit),
            ("infraction", Self::Forfeit),
            ("agree", Self::Agreement),
        ];
        stems.into_iter().find(|(stem, _)| text.contains(stem)).map_or(Self::Normal, |it| it.1)
    }

    /// A word that [`Self::from_words`] reads.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Agreement => "agreement",
            Self::Resignation => "resignation",
            Self::Timeout => "time",
            Self::Forfeit => "forfeit",
        }
    }
}

/// Reads a result in any usual form: `34-30`, `1-0`, `W+4`, `Draw`, `Black wins on time`.
pub(crate) fn parse(text: &str, ending: Ending) -> Option<GameResult> {
    let in_words = || {
        let text = text.to_lowercase();
        let words: Vec<_> = text.split(|it: char| !it.is_alphanumeric()).take(2).collect();
        let ending = if ending == Ending::Normal { Ending::from_words(&text) } else { ending };
        match words[..] {
            [winner, "wins" | "won"] => Some(GameResult::won_by(side::color(winner)?, ending)),
            [loser, "resigns" | "resigned" | "loses" | "lost"] => {
                Some(GameResult::won_by(!side::color(loser)?, ending))
            }
            _ => None,
        }
    };
    let as_in_sgf = || sgf::parse_result(text).filter(|_| text.starts_with(char::is_alphabetic));
    pgn::parse_result(text, ending).or_else(as_in_sgf).or_else(in_words)
}
