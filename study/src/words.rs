//! The English that front ends share. Nothing else in this crate depends on it but the JSON.

use std::fmt::{self, Display, Formatter};

use outflank_board::{Bitboard, Color};

use crate::{Effect, Finish, Mark, Phase, Reason, Review, Source, Topic, Verdict, effect, reason};

impl Display for Mark {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mistake => "?",
            Self::Blunder => "??",
        })
    }
}

impl Display for Topic {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mobility => "Mobility",
            Self::Corners => "Corners",
            Self::Edges => "Edges",
            Self::Parity => "Parity",
            Self::Discs => "Discs",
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

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use effect::Kind::*;
        let (mover, other) = (self.mover, !self.mover);
        match self.kind {
            EndsGame => write!(f, "Neither side can move, so the game ends."),
            OpponentMoves { after: 0, .. } => {
                write!(f, "{other} is left without a move, and must pass.")
            }
            OpponentMoves { before, after } if after < before => {
                write!(f, "It cuts {other}'s choice from {before} moves to {after}.")
            }
            OpponentMoves { before, after } if after > before => {
                write!(f, "It widens {other}'s choice from {before} to {}.", count(after, "move"))
            }
            OpponentMoves { after, .. } => write!(f, "{other} still has {}.", count(after, "move")),
            OwnMoves { before, after } => {
                write!(f, "{mover} had {}, and now has {after}.", count(before, "move"))
            }
            TakesCorner(at) => write!(f, "It takes {}, which can never be flipped.", any(at)),
            OpensCorners(at) => write!(f, "It lets {other} take {}.", any(at)),
            LeavesCornersOpen(at) => write!(f, "{other} can still take {}.", any(at)),
            ClosesCorners(at) => write!(f, "It keeps {other} out of {}.", any(at)),
            TouchesCorner(at) => write!(f, "{}", touches(at)),
            ThreatensCorners(at) => write!(f, "{mover} threatens to take {}.", any(at)),
            NoCornerInReach => write!(f, "None is within either side's reach."),
            EdgeDiscs { gained: 0, .. } => write!(f, "It gains no disc on an edge."),
            EdgeDiscs { gained, made_stable } => {
                write!(f, "It gains {} on the edge, ", count(gained, "disc"))?;
                match made_stable {
                    0 => write!(f, "not yet safe from being flipped."),
                    discs => write!(f, "and makes {discs} there safe for good."),
                }
            }
        }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use reason::Kind::*;
        let (mover, other, best) = (self.mover, !self.mover, self.best);
        match self.kind {
            AllowsWipeOut => write!(f, "It lets {other} take every disc."),
            MissesWipeOut => write!(f, "With {best}, {mover} takes every disc."),
            MissesCorner => write!(f, "It passes up the corner {best}."),
            OpensCorners(at) => write!(f, "It lets {other} take the corner {}.", any(at)),
            LosesCorners(at) => write!(f, "{other} soon gets {}.", corners(at)),
            ForgoesCorners(at) => write!(f, "After {best}, {mover} soon gets {}.", corners(at)),
            TouchesCorner(at) => write!(f, "{}", touches(at)),
            EvenRegion { sizes: [even, odd] } => write!(
                f,
                "It gives up parity: it enters an even region ({even} squares), and {best} an odd \
                 one ({odd})."
            ),
            LosesLastMove => {
                write!(f, "It gives up parity: {other} gets the last move, but not after {best}.")
            }
            StableEdges { discs } => {
                write!(f, "On the edges, {best} soon leaves {mover} {discs} safe discs better off.")
            }
            OpponentMoves([now, then]) => {
                write!(f, "It gives {other} {now} moves, where {best} gives {then}.")
            }
            OwnMoves([now, then]) => write!(
                f,
                "After the best reply {mover} has {}, but {then} after {best}.",
                count(now, "move")
            ),
            LaterMobility { moves } => {
                write!(f, "It costs mobility: {best} soon leaves {mover} {moves} moves better off.")
            }
            Frontier([now, then]) => write!(
                f,
                "It leaves {mover} {now} frontier discs for {other} to play against, and the \
                 quieter {best} only {then}."
            ),
            Reply(Some(reply)) if reply.square().is_some() => {
                write!(f, "{other} has a strong answer in {reply}.")
            }
            Reply(_) => write!(f, "{mover} ends with more discs after {best}."),
        }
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
                match 64 - black - white {
                    0 => Ok(()),
                    left => {
                        write!(f, " The game ended early, with {}.", count(left, "empty square"))
                    }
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
        let mut ending = self.finish().to_string();
        let last = self.record().position();
        if let Some(verdict) = self.moves().last().filter(|_| !last.is_over()) {
            ending +=
                &format!(" It stops at {} for {}, who is to move.", -verdict.score(), last.side());
        }
        let [black, white] =
            [Color::Black, Color::White].map(|it| self.loss(it).to_string().replace('+', ""));
        let mut sentences =
            vec![ending, format!("Discs lost: {black} by Black, {white} by White.")];
        sentences.push(match (self.decisive(), self.finish()) {
            (Some(verdict), _) => decided_by(verdict),
            (None, Finish::Unfinished) => "Nothing is decided yet.".into(),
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

fn touches(corner: Bitboard) -> String {
    format!("It lies next to the empty corner {}, which often loses it later.", any(corner))
}

fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn any(squares: Bitboard) -> String {
    list(squares, " or ")
}

fn corners(squares: Bitboard) -> String {
    format!("the corner{} {}", if squares.len() == 1 { "" } else { "s" }, list(squares, " and "))
}

fn list(squares: Bitboard, conjunction: &str) -> String {
    let mut names: Vec<_> = squares.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    names.join(conjunction)
}
