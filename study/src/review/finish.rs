//! The ways in which a game can end.

use outflank_board::{Color, Outcome};
use outflank_records::{Ending, Record};

/// How a game ended, with its winner: a record's [`Ending`] combined with what the last position
/// shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// The moves stop before the end, and no result is recorded.
    Unfinished,
    /// The board was filled.
    FullBoard(Outcome),
    /// Neither player could move, with squares still empty.
    EarlyEnd(Outcome),
    /// This player won, because the other resigned.
    Resignation(Color),
    /// This player won, because the other ran out of time.
    Timeout(Color),
    /// This player won, because the other broke a rule or left.
    Forfeit(Color),
    /// The players agreed on this winner, or on a draw.
    Agreement(Option<Color>),
    /// The moves stop before the end, but the record names this winner, or a draw.
    Recorded(Option<Color>),
}

impl Finish {
    pub(super) fn of(record: &Record) -> Self {
        let Some(result) = record.result() else { return Self::Unfinished };
        let last = record.position();
        match (result.ending(), result.winner(), last.outcome()) {
            (Ending::Resignation, Some(winner), _) => Self::Resignation(winner),
            (Ending::Timeout, Some(winner), _) => Self::Timeout(winner),
            (Ending::Forfeit | Ending::Disconnection, Some(winner), _) => Self::Forfeit(winner),
            (_, _, Some(outcome)) if last.empties() == 0 => Self::FullBoard(outcome),
            (_, _, Some(outcome)) => Self::EarlyEnd(outcome),
            (Ending::Agreement, winner, None) => Self::Agreement(winner),
            (_, winner, None) => Self::Recorded(winner),
        }
    }

    /// The winner, unless the game was drawn or has no result.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Timeout(winner) | Self::Forfeit(winner) => Some(winner),
            Self::Recorded(winner) => winner,
            _ => self.winner_by_play().flatten(),
        }
    }

    /// The winner, or `Some(None)` for a draw. `None` if the moves did not decide the result.
    pub(super) fn winner_by_play(self) -> Option<Option<Color>> {
        match self {
            Self::FullBoard(outcome) | Self::EarlyEnd(outcome) => Some(outcome.winner()),
            Self::Resignation(winner) => Some(Some(winner)),
            Self::Agreement(winner) => Some(winner),
            Self::Unfinished | Self::Timeout(_) | Self::Forfeit(_) | Self::Recorded(_) => None,
        }
    }
}
