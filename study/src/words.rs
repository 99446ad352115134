//! The English that front ends share: marks, phases, how a game ended, and a review's summary.

use std::fmt::{self, Display, Formatter};

use outflank_board::Color;

use crate::phrases::count;
use crate::{Finish, Phase, Review, Severity, Source, Verdict};

impl Display for Severity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mistake => "?",
            Self::Blunder => "??",
        })
    }
}

impl Display for Phase {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Opening => "opening",
            Self::Midgame => "midgame",
            Self::Endgame => "endgame",
        })
    }
}

impl Display for Finish {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let result = self.winner().map_or("A draw".into(), |winner| format!("{winner} won"));
        match *self {
            Self::Unfinished => write!(f, "The game is unfinished."),
            Self::FullBoard(outcome) | Self::EarlyEnd(outcome) => {
                let [black, white] = [Color::Black, Color::White].map(|it| outcome.discs(it));
                write!(f, "{result}, {black}-{white}.")?;
                let empty = count(64 - black - white, "empty square");
                match outcome.winner() {
                    _ if black + white == 64 => Ok(()),
                    Some(winner) => {
                        write!(f, " The game ended early, and {winner} gets the {empty}.")
                    }
                    None => write!(f, " The game ended early, with {empty}."),
                }
            }
            Self::Resignation(winner) => write!(f, "{result}: {} resigned.", !winner),
            Self::Timeout(winner) => write!(f, "{result} on time: {}'s clock ran out.", !winner),
            Self::Forfeit(_) => write!(f, "{result} by forfeit."),
            Self::Agreement(_) => write!(f, "{result} by agreement."),
            Self::Recorded(_) => {
                write!(f, "{result}, says the record, but its moves are unfinished.")
            }
        }
    }
}

impl Review {
    /// Sentences that tell how the game ended, what each side lost, and what decided it.
    pub fn summary(&self) -> Vec<String> {
        // The record's own result knows its count, and tells a disconnection from a forfeit.
        let mut ending = match (self.finish(), self.record().result()) {
            (Finish::Forfeit(_), Some(result)) => format!("{result}."),
            (Finish::Recorded(Some(_)), Some(result)) => {
                format!("{result}, says the record, but its moves are unfinished.")
            }
            (finish, _) => finish.to_string(),
        };
        let last = self.record().position();
        if let Some(verdict) = self.moves().last().filter(|_| !last.is_over()) {
            ending +=
                &format!(" It stops at {} for {}, who is to move.", -verdict.score(), last.side());
        }
        let [black, white] =
            [Color::Black, Color::White].map(|it| (10.0 * self.loss(it).discs()).round() / 10.0);
        let mut sentences =
            vec![ending, format!("Discs lost: {black} by Black, {white} by White.")];
        sentences.push(match (self.decisive(), self.finish()) {
            (Some(verdict), _) => decided_by(verdict),
            (None, Finish::Unfinished) => "An unfinished game has no deciding move.".into(),
            (None, Finish::Timeout(_)) => "The clock settled the result, not a move.".into(),
            (None, _) => "No single move settled the result.".into(),
        });
        let imposed = self.moves().iter().filter(|it| it.source() == Source::Imposed);
        if let Some(last) = imposed.filter_map(Verdict::number).max() {
            sentences.push(format!("Moves up to number {last} were imposed, and are not judged."));
        }
        sentences
    }
}

fn decided_by(verdict: &Verdict) -> String {
    format!(
        "Move {} decided the game: {} played {} ({}), not {} ({}).",
        verdict.number().unwrap_or_default(),
        verdict.position().side(),
        verdict.played(),
        verdict.score(),
        verdict.best(),
        verdict.best_score(),
    )
}
