//! Reasons that need the end of the game: a wipe-out, parity, and the discs that a move keeps.

use outflank_board::{Bitboard, Color};
use outflank_engine::Score;

use super::branch::{Branch, Fork};
use super::finding::{Finding, Topic, clause};
use crate::features::regions;
use crate::phrases::counted;

/// With more empty squares than this, regions still split and a player cannot count on them.
const PARITY_EMPTIES: u32 = 16;
const LARGEST_REGION: u32 = 6;
/// A player can follow single discs to the end from about this many empty squares.
const COUNTING_EMPTIES: u32 = 8;

pub fn wipe_out(fork: &Fork, better_score: Score, worse_score: Score) -> Option<Finding> {
    let (mover, other, [better, worse]) = (fork.mover(), !fork.mover(), fork.moves());
    let all = Score::from_discs(64);
    let clauses = if worse_score == -all {
        [format!("{better} avoids a wipe-out"), format!("{worse} lets {other} take every disc")]
    } else if better_score == all {
        [format!("{better} lets {mover} take every disc"), format!("{worse} misses the wipe-out")]
    } else {
        return None;
    };
    let worth = (better_score - worse_score).discs();
    Some(Finding::new(Topic::Discs, worth, clauses.map(|text| clause(text, Bitboard::EMPTY))))
}

/// A small region whose last move changes hands. Its worth is the discs in and around it.
pub fn parity(fork: &Fork) -> Option<Finding> {
    let (mover, other, [better, worse]) = (fork.mover(), !fork.mover(), fork.moves());
    let regions = regions(fork.before);
    let [regions_won, regions_won_by_worse] = fork
        .branches()
        .map(|branch| regions.iter().filter(|&&it| last_mover(branch, it) == Some(mover)).count());
    if !fork.is_complete()
        || fork.before.empties() > PARITY_EMPTIES
        || regions_won <= regions_won_by_worse
    {
        return None;
    }
    let finding = |&region: &Bitboard| {
        let last = fork.branches().map(|branch| last_mover(branch, region));
        if last != [Some(mover), Some(other)] || !(2..=LARGEST_REGION).contains(&region.len()) {
            return None;
        }
        let is_even = region.len() % 2 == 0;
        let (kind, size) = (if is_even { "even" } else { "odd" }, region.len());
        let it = format!("the {kind} region of {size} squares at {}", region.first()?);
        let enters = fork.moves().map(|mv| mv.square().is_some_and(|it| region.contains(it)));
        let kept = match enters {
            [true, false] if !is_even => {
                format!("{better} keeps parity: {mover} moves first and last in {it}")
            }
            _ => format!("{better} gets {mover} the last move in {it}"),
        };
        let lost = match enters {
            [false, true] if is_even => {
                format!("{worse} gives up parity: {mover} moves first in {it}, and {other} last")
            }
            _ => format!("{worse} gives {other} the last move in {it}"),
        };
        let worth = fork.gain_on(region | region.neighbors());
        let clauses = [clause(kept, Bitboard::EMPTY), clause(lost, region)];
        Some(Finding { shared: Some(it), ..Finding::new(Topic::Parity, worth, clauses) })
    };
    regions.iter().filter_map(finding).max_by(|a, b| a.worth.total_cmp(&b.worth))
}

fn last_mover(branch: &Branch, region: Bitboard) -> Option<Color> {
    let step = branch.steps.iter().rfind(|step| !(step.placed() & region).is_empty())?;
    Some(step.mover())
}

/// The discs that one move flips for good: the mover's first, or the opponent's reply.
pub fn kept_discs(fork: &Fork) -> Option<Finding> {
    if !fork.is_complete() || fork.before.empties() > COUNTING_EMPTIES {
        return None;
    }
    let kept = |index: usize| {
        fork.branches().map(|branch| {
            let mut flips = branch.steps.iter().skip(index).map(|step| step.flipped());
            let flipped = flips.next().unwrap_or_default();
            flips.fold(flipped, |kept, later| kept & !later)
        })
    };
    let (own, replies, other) = (kept(0), kept(1), !fork.mover());
    let [better, worse] = fork.moves();
    let for_good = |discs| format!("{} for good", counted(discs, "disc"));
    // Only the discs whose owner differs at the end count: the other line may flip them later.
    let by_move = (own[0].len() > own[1].len() + 1).then(|| {
        let clauses = [(better, own[0]), (worse, own[1])]
            .map(|(mv, discs)| clause(format!("{mv} flips {}", for_good(discs)), discs));
        Finding::new(Topic::Discs, fork.gain_on(own[0] | own[1]), clauses)
    });
    let by_reply = (replies[1].len() > replies[0].len() + 1).then(|| {
        let clauses = [0, 1].map(|index| {
            let (branch, discs) = (fork.branches()[index], replies[index]);
            let text = format!(
                "{} lets {other} flip {}{}",
                branch.first().mv,
                for_good(discs),
                branch.quoted(2)
            );
            clause(text, if index == 1 { discs } else { Bitboard::EMPTY })
        });
        Finding::new(Topic::Discs, fork.gain_on(replies[0] | replies[1]), clauses)
    });
    by_move.into_iter().chain(by_reply).max_by(|a, b| a.worth.total_cmp(&b.worth))
}
