//! Why one move is worse than another, found by comparing the lines that follow them.

use outflank_board::{Bitboard, Color, Move, Position, Square};
use outflank_engine::Score;

use crate::effect::{empty_corner_beside, moves_of};
use crate::{Topic, Verdict};

/// How many moves of each line are compared. It is even, so that both sides move equally often.
const HORIZON: usize = 6;
/// The regions of empty squares matter from this many empty squares.
const PARITY_EMPTIES: u32 = 16;
/// The least differences that are worth telling.
const STABLE_DISCS: i32 = 3;
const MOVES: u32 = 2;
const FRONTIER_DISCS: u32 = 2;
const MOST_REASONS: usize = 2;

/// One reason why a move is worse than the best. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    pub(crate) mover: Color,
    pub(crate) best: Move,
    pub(crate) kind: Kind,
}

/// A pair of numbers is for the move played, and then for the best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    AllowsWipeOut,
    MissesWipeOut,
    MissesCorner,
    OpensCorners(Bitboard),
    LosesCorners(Bitboard),
    ForgoesCorners(Bitboard),
    TouchesCorner(Bitboard),
    EvenRegion {
        sizes: [u32; 2],
    },
    LosesLastMove,
    StableEdges {
        discs: u32,
    },
    OpponentMoves([u32; 2]),
    OwnMoves([u32; 2]),
    LaterMobility {
        moves: u32,
    },
    Frontier([u32; 2]),
    /// Nothing simple tells the moves apart, so the answer to the move played must show it.
    Reply(Option<Move>),
}

impl Reason {
    /// What this reason is about.
    pub fn topic(&self) -> Topic {
        use Kind::*;
        match self.kind {
            MissesCorner | OpensCorners(_) | LosesCorners(_) | ForgoesCorners(_)
            | TouchesCorner(_) => Topic::Corners,
            EvenRegion { .. } | LosesLastMove => Topic::Parity,
            StableEdges { .. } => Topic::Edges,
            OpponentMoves(_) | OwnMoves(_) | LaterMobility { .. } | Frontier(_) => Topic::Mobility,
            AllowsWipeOut | MissesWipeOut | Reply(_) => Topic::Discs,
        }
    }

    /// At most one reason for each topic.
    pub(crate) fn all_for(verdict: &Verdict) -> Vec<Self> {
        let (before, mover) = (verdict.position(), verdict.position().side());
        let [played, best] =
            [verdict.played_line(), verdict.best_line()].map(|line| Branch { before, line });
        let mut kinds = Vec::from_iter(wipe_out(verdict));
        if kinds.is_empty() {
            let topics = [corners, parity, edges, mobility];
            kinds.extend(topics.iter().filter_map(|topic| topic(played, best)).take(MOST_REASONS));
        }
        if kinds.is_empty() {
            kinds.push(Kind::Reply(played.line.get(1).copied()));
        }
        kinds.into_iter().map(|kind| Self { mover, best: verdict.best(), kind }).collect()
    }
}

/// A move, and the play that is expected after it.
#[derive(Clone, Copy)]
struct Branch<'a> {
    before: Position,
    line: &'a [Move],
}

impl Branch<'_> {
    fn square(self) -> Option<Square> {
        self.line[0].square()
    }

    /// The position after so many moves of the line, or at its end.
    fn after(self, moves: usize) -> Position {
        let play = |position: Position, &mv| position.play(mv).expect("a line is legal");
        self.line.iter().take(moves).fold(self.before, play)
    }

    /// The side that puts down the game's last disc, if the line goes that far.
    fn last_mover(self) -> Option<Color> {
        let end = self.after(self.line.len());
        end.is_over().then(|| !end.side())
    }
}

fn wipe_out(verdict: &Verdict) -> Option<Kind> {
    let all = Score::from_discs(64);
    (verdict.score() == -all)
        .then_some(Kind::AllowsWipeOut)
        .or((verdict.best_score() == all).then_some(Kind::MissesWipeOut))
}

fn corners(played: Branch<'_>, best: Branch<'_>) -> Option<Kind> {
    let mover = played.before.side();
    let owned = |it: Branch<'_>, moves, color| it.after(moves).discs(color) & Bitboard::CORNERS;
    let open = |it: Branch<'_>| it.after(1).legal_moves() & Bitboard::CORNERS;
    let touched = |it: Branch<'_>| {
        it.square().map_or(Bitboard::EMPTY, |square| empty_corner_beside(it.after(1), square))
    };
    // The corners that only `more` has, unless `less` has as many others in exchange.
    let surplus = |more: Bitboard, less: Bitboard| (more.len() > less.len()).then(|| more & !less);

    let missed = surplus(owned(best, 1, mover), owned(played, 1, mover));
    let lost = surplus(owned(played, HORIZON, !mover), owned(best, HORIZON, !mover));
    let forgone = surplus(owned(best, HORIZON, mover), owned(played, HORIZON, mover));
    (missed.map(|_| Kind::MissesCorner))
        .or(surplus(open(played), open(best)).map(Kind::OpensCorners))
        .or(lost.map(Kind::LosesCorners))
        .or(forgone.map(Kind::ForgoesCorners))
        .or(surplus(touched(played), touched(best)).map(Kind::TouchesCorner))
}

fn parity(played: Branch<'_>, best: Branch<'_>) -> Option<Kind> {
    let (before, mover) = (played.before, played.before.side());
    let sizes = [played.square()?, best.square()?].map(|square| region(before, square).len());
    if before.empties() <= PARITY_EMPTIES && sizes[0] % 2 == 0 && sizes[1] % 2 == 1 {
        return Some(Kind::EvenRegion { sizes });
    }
    (played.last_mover()? != mover && best.last_mover()? == mover).then_some(Kind::LosesLastMove)
}

/// The empty squares that are connected to an empty square.
fn region(position: Position, square: Square) -> Bitboard {
    let mut region = square.bitboard();
    loop {
        let wider = region | region.neighbors() & position.empty_squares();
        if wider == region {
            return region;
        }
        region = wider;
    }
}

fn edges(played: Branch<'_>, best: Branch<'_>) -> Option<Kind> {
    let mover = played.before.side();
    let lead = |branch: Branch<'_>| {
        let stable = |color| (branch.after(HORIZON).stable_discs(color) & Bitboard::EDGES).len();
        stable(mover) as i32 - stable(!mover) as i32
    };
    let discs = lead(best) - lead(played);
    (discs >= STABLE_DISCS).then_some(Kind::StableEdges { discs: discs as u32 })
}

fn mobility(played: Branch<'_>, best: Branch<'_>) -> Option<Kind> {
    let mover = played.before.side();
    let positions = |moves| [played, best].map(|branch| branch.after(moves));
    let choices = |moves, color| positions(moves).map(|it| moves_of(it, color).len());
    let frontier = positions(1).map(|it| (it.discs(mover) & it.empty_squares().neighbors()).len());
    let (other, own) = (choices(1, !mover), choices(2, mover));
    let (later_other, later_own) = (choices(HORIZON, !mover), choices(HORIZON, mover));
    let later = (later_own[1] + later_other[0]).saturating_sub(later_own[0] + later_other[1]);
    if other[0] >= other[1] + MOVES {
        Some(Kind::OpponentMoves(other))
    } else if own[1] >= own[0] + MOVES {
        Some(Kind::OwnMoves(own))
    } else if frontier[0] >= frontier[1] + FRONTIER_DISCS {
        Some(Kind::Frontier(frontier))
    } else {
        (later >= MOVES).then_some(Kind::LaterMobility { moves: later })
    }
}
