//! What a repertoire's findings say in English. None names its line, which a front end shows.

use std::fmt::{self, Display, Formatter};

use outflank_board::Move;

use super::check::{Departure, Leaver};
use super::drill::Recall;
use super::habits::Leak;
use super::survey::{Hole, Survey, Unsound};
use super::traps::{Temptation, Trap};
use super::units::{Discs, Games, Percent};

fn joined(moves: &[Move], separator: &str) -> String {
    Vec::from_iter(moves.iter().map(Move::to_string)).join(separator)
}

fn last(line: &[Move]) -> String {
    line.last().map_or(String::new(), Move::to_string)
}

impl Display for Temptation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mv, share, loss) = (self.mv, Percent(self.share), Discs(self.loss));
        write!(f, "{share} reply {mv}, which loses {loss}.")?;
        match joined(&self.punishment, " ").replacen(' ', ", then ", 1) {
            line if line.is_empty() => Ok(()),
            line => write!(f, " Punish it with {line}."),
        }
    }
}

impl Display for Trap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (loss, gain) = (Discs(self.loss), self.gain);
        write!(f, "It risks {loss}, and gains {gain:.1} on average. {}", self.temptation)
    }
}

impl Display for Survey {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (positions, gain) = (self.positions, self.gain);
        let noun = if positions == 1 { "position" } else { "positions" };
        let against = self.against.as_deref().unwrap_or("people in general");
        write!(f, "{positions} {noun} to learn, with an expected gain of {gain:.1} discs a game")?;
        write!(f, " against {against}.")
    }
}

impl Display for Hole {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Arises in {} of games. Best is {}.", Percent(self.reach), self.best)
    }
}

impl Display for Unsound {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} loses {}", last(&self.line), Discs(self.loss))?;
        if self.line_loss > self.loss + 0.05 {
            write!(f, ", and your moves in this line {:.1}", self.line_loss)?;
        }
        write!(f, ". Best is {}.", self.best)
    }
}

impl Display for Leak {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mv, games, loss) = (last(&self.line), Games(self.games), Discs(self.loss));
        write!(f, "{mv}, played in {games}, loses {loss}.")?;
        self.answer.map_or(Ok(()), |answer| write!(f, " Answer with {answer}."))
    }
}

impl Display for Departure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { color, number, mv, .. } = *self;
        match self.leaver {
            Leaver::Player => write!(f, "You ({color}) left the repertoire at move {number} with")?,
            Leaver::Opponent => {
                write!(f, "Your opponent ({color}) left the repertoire at move {number} with")?;
            }
            Leaver::Nobody => write!(f, "Your line ended before move {number}. {color} played")?,
        }
        write!(f, " {mv}, which loses {}.", Discs(self.loss))?;
        match self.answer {
            Some(answer) => write!(f, " Your best move was {answer}."),
            None if self.leaver == Leaver::Player => {
                write!(f, " Your move is {}.", joined(&self.expected, " or "))
            }
            None => Ok(()),
        }
    }
}

impl Display for Recall {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Right => f.write_str("Right."),
            Self::Good(played) => {
                write!(f, "{played} is good, but it is not your move. Try again.")
            }
            Self::Wrong { played, loss, own } => {
                write!(f, "{played} loses {}. Your move is {own}.", Discs(loss))
            }
        }
    }
}
