//! Reasons about the moves that each side has: walls, quiet moves, tempo and plain counts.

use outflank_board::{Bitboard, Position};

use super::branch::{Branch, Fork, Step};
use super::finding::{Clause, Finding, Topic, clause};
use crate::features::{DIAGONALS, frontier, moves_of, open_x_squares, safe_moves, walls};
use crate::phrases::{counted, span};

/// With fewer empty squares than this, the discs matter more than the choice of moves.
const MIN_EMPTIES: u32 = 14;
/// The weight in discs of `log_mobility` after each move of a line. It is a logarithm, so 2 moves
/// against 4 matter, and 13 against 15 do not. `docs/reasons.md` says how these were set.
const MOBILITY_WORTH: [f64; 6] = [6.0, 5.0, 3.0, 3.0, 3.0, 3.0];
/// The weight of `log_mobility` in a reason that states only one pair of counts, which then also
/// stands for the later ones.
const LONE_COUNT_WORTH: f64 = 12.0;
/// What a frontier disc costs after the first move, and again after the last that is compared.
const FRONTIER_COST: f64 = 0.7;
/// Two counts are worth stating if they differ by this much, and by this factor.
const MIN_GAP: u32 = 2;
const MIN_RATIO: f64 = 1.5;

/// The simplest sign that the better move leaves its player more mobility, if that lead lasts along
/// the line.
pub fn mobility(fork: &Fork) -> Option<Finding> {
    let moves = fork.length().min(MOBILITY_WORTH.len());
    let [better, worse] = fork.branches().map(|branch| mobility_lead(branch, moves));
    if fork.before.empties() < MIN_EMPTIES || better.choice <= worse.choice {
        return None;
    }
    let worth = better.choice - worse.choice + worse.exposure - better.exposure;
    let ideas = [broken_wall, built_wall, quiet_move, tempo, diagonal, frontier_flips];
    let idea = ideas.iter().find_map(|idea| idea(fork)).map(|clauses| (clauses, worth));
    let (clauses, worth) =
        idea.or_else(|| safe_move_counts(fork).map(|(it, own)| (it, worth.min(own))))?;
    Some(Finding::new(Topic::Mobility, worth, clauses))
}

/// The mover's lead along a line, valued in discs: in safe moves (`choice`), which is good, and in
/// frontier discs (`exposure`), which is bad.
struct MobilityLead {
    choice: f64,
    exposure: f64,
}

fn mobility_lead(branch: &Branch, moves: usize) -> MobilityLead {
    let mover = branch.first().mover();
    let choice = |(step, worth): (&Step, f64)| {
        let sign = if step.after.side() == mover { 1.0 } else { -1.0 };
        sign * worth * log_mobility(safe_moves(step.after))
    };
    let exposure = |position| {
        f64::from(frontier(position, mover).len()) - f64::from(frontier(position, !mover).len())
    };
    MobilityLead {
        choice: branch.steps[..moves].iter().zip(MOBILITY_WORTH).map(choice).sum(),
        exposure: FRONTIER_COST * (exposure(branch.after(1)) + exposure(branch.after(moves))),
    }
}

fn is_clearly_more(more: Bitboard, fewer: Bitboard) -> bool {
    more.len() >= fewer.len() + MIN_GAP
        && f64::from(more.len()) >= MIN_RATIO * f64::from(fewer.len())
}

fn first_steps(fork: &Fork) -> [&Step; 2] {
    fork.branches().map(Branch::first)
}

/// The safe moves that the opponent has after a move, and could not have played before it.
fn new_moves(step: &Step) -> Bitboard {
    safe_moves(step.after) & !moves_of(step.before, !step.mover())
}

/// The discs that a move flips and that then touch an empty square.
fn exposed(step: &Step) -> Bitboard {
    step.flipped() & frontier(step.after, step.mover())
}

/// Whether the opponent gains clearly more moves by the worse move, and has more in all.
fn opens_more(fork: &Fork) -> bool {
    let [better, worse] = first_steps(fork);
    is_clearly_more(new_moves(worse), new_moves(better))
        && safe_moves(worse.after).len() > safe_moves(better.after).len()
}

/// The words "gives White 2 new safe moves".
fn gives(step: &Step) -> String {
    format!("gives {} {}", !step.mover(), counted(new_moves(step), "new safe move"))
}

fn broken_wall(fork: &Fork) -> Option<[Clause; 2]> {
    let ([better, worse], other) = (first_steps(fork), !fork.mover());
    let breaks = |step: &Step, wall: Bitboard| !(step.flipped() & wall).is_empty();
    let walls = walls(fork.before, other);
    let wall = walls.iter().copied().find(|&wall| breaks(worse, wall))?;
    (opens_more(fork) && !walls.iter().any(|&wall| breaks(better, wall))).then(|| {
        [
            clause(
                format!("{} leaves {other}'s wall standing and {}", better.mv, gives(better)),
                Bitboard::EMPTY,
            ),
            clause(
                format!("{} breaks through the wall {} and {}", worse.mv, span(wall), gives(worse)),
                wall | new_moves(worse),
            ),
        ]
    })
}

fn built_wall(fork: &Fork) -> Option<[Clause; 2]> {
    let [better, worse] = first_steps(fork);
    let built = |step: &Step| {
        walls(step.after, step.mover()).into_iter().find(|&wall| (wall & step.flipped()).len() >= 2)
    };
    let wall = built(worse).filter(|_| built(better).is_none() && opens_more(fork))?;
    Some([
        clause(format!("{} {}", better.mv, gives(better)), Bitboard::EMPTY),
        clause(
            format!("{} builds the wall {} and {}", worse.mv, span(wall), gives(worse)),
            wall | new_moves(worse),
        ),
    ])
}

fn quiet_move(fork: &Fork) -> Option<[Clause; 2]> {
    let better = fork.better.first();
    let [good, bad] = frontier_flips(fork)?;
    let quiet = format!("{} is a quiet move, which flips no frontier disc", better.mv);
    exposed(better).is_empty().then(|| [clause(quiet, good.squares), bad])
}

/// The frontier discs that each move flips, if the worse flips clearly more and ends up with more.
fn frontier_flips(fork: &Fork) -> Option<[Clause; 2]> {
    let [better, worse] = first_steps(fork);
    let [fewer, more] = [better, worse].map(|step| frontier(step.after, step.mover()).len());
    let flips =
        |step: &Step| format!("{} flips {}", step.mv, counted(exposed(step), "frontier disc"));
    (is_clearly_more(exposed(worse), exposed(better)) && more > fewer)
        .then(|| [clause(flips(better), better.flipped()), clause(flips(worse), exposed(worse))])
}

fn tempo(fork: &Fork) -> Option<[Clause; 2]> {
    let [better, worse] = first_steps(fork);
    (new_moves(better).is_empty() && opens_more(fork)).then(|| {
        [
            clause(format!("{} gains a tempo: it {}", better.mv, gives(better)), Bitboard::EMPTY),
            clause(format!("{} {}", worse.mv, gives(worse)), new_moves(worse)),
        ]
    })
}

/// An X-square that is safe, because its player holds the whole diagonal even after the reply.
fn diagonal(fork: &Fork) -> Option<[Clause; 2]> {
    let ([better, worse], other) = (first_steps(fork), !fork.mover());
    let x_square = (better.placed() & open_x_squares(fork.before)).first()?;
    let diagonal = DIAGONALS.into_iter().find(|it| it.contains(x_square))?;
    let is_held = |position: Position| (position.discs(other) & diagonal).is_empty();
    let [fewer, more] = [better, worse].map(|step| safe_moves(step.after));
    let leaves = |moves| format!("leaves {other} {}", counted(moves, "safe move"));
    (is_held(better.after) && is_held(fork.better.steps.get(1)?.after) && more.len() > fewer.len())
        .then(|| {
            [
                clause(
                    format!(
                        "{} controls the diagonal {} and {}",
                        better.mv,
                        span(diagonal),
                        leaves(fewer)
                    ),
                    diagonal & !better.after.empty_squares(),
                ),
                clause(format!("{} {}", worse.mv, leaves(more)), more),
            ]
        })
}

/// The first turn at which the safe moves of one side differ clearly, and what that alone is worth.
fn safe_move_counts(fork: &Fork) -> Option<([Clause; 2], f64)> {
    let counts_after = |moves: usize| {
        let side = fork.better.after(moves).side();
        let [better, worse] = fork.branches().map(|branch| safe_moves(branch.after(moves)));
        let (more, fewer) = if side == fork.mover() { (better, worse) } else { (worse, better) };
        let leaves = |branch: &Branch, safe: Bitboard| {
            let (mv, line) = (branch.first().mv, branch.quoted(moves));
            let text = format!("{mv} leaves {side} {}{line}", counted(safe, "safe move"));
            clause(text, if safe == more && moves <= 2 { more & !fewer } else { Bitboard::EMPTY })
        };
        // A line is worth following further than the reply only to see a side run out of moves.
        let is_striking = more.len() >= fewer.len() + 3 && (moves <= 2 || fewer.len() <= 1);
        let runs_out = fewer.len() <= 1 && moves <= 2;
        let worth = LONE_COUNT_WORTH * (log_mobility(more) - log_mobility(fewer));
        ((is_striking || runs_out) && is_clearly_more(more, fewer))
            .then(|| ([leaves(&fork.better, better), leaves(&fork.worse, worse)], worth))
    };
    (1..=fork.length().min(4)).find_map(counts_after)
}

fn log_mobility(safe_moves: Bitboard) -> f64 {
    f64::from(safe_moves.len()).ln_1p()
}
