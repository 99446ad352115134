//! Reasons on the rim: a corner given or gained and how, an X-square, and an edge.

use outflank_board::{Bitboard, Color, Position, Square};

use super::branch::{Branch, Fork, Step, stable_discs};
use super::finding::{Finding, Topic, clause};
use crate::features::{DIAGONALS, EDGES, is_wedge, moves_of, open_x_squares};
use crate::phrases::{counted, span};

/// In discs for each empty square: what a corner is worth beyond the stable discs that it has
/// brought so far, and what an X-square costs. `docs/reasons.md` says how they were set.
const CORNER_WORTH: f64 = 0.2;
const X_SQUARE_COST: f64 = 0.3;
/// A corner that is taken later than this many moves into a line is too remote to be a reason.
const CORNER_MOVES: usize = 8;
/// An edge is a reason only if one line has this many more stable discs on it, within `EDGE_MOVES`
/// moves.
const MIN_EDGE_DISCS: u32 = 4;
const EDGE_MOVES: usize = 5;

/// A corner that one side takes soon in one line, and cannot take in the other.
pub fn corner(fork: &Fork) -> Option<Finding> {
    let future_worth =
        if fork.is_complete() { 0.0 } else { CORNER_WORTH * f64::from(fork.before.empties()) };
    let finding = |corner: Square| {
        let edges = EDGES.into_iter().filter(|edge| edge.contains(corner));
        let worth =
            future_worth + fork.gain_on(edges.fold(Bitboard::EMPTY, |all, edge| all | edge));
        corner_given(fork, corner, worth).or_else(|| corner_gained(fork, corner, worth))
    };
    // A corner that is traded for another is no reason.
    let corners = Bitboard::CORNERS.into_iter().filter(|_| fork.gain_on(Bitboard::CORNERS) > 0.0);
    corners.filter_map(finding).max_by(|a, b| a.worth.total_cmp(&b.worth))
}

/// The opponent takes the corner in the worse line, and cannot in the better.
fn corner_given(fork: &Fork, corner: Square, worth: f64) -> Option<Finding> {
    let (mover, other, [better, worse]) = (fork.mover(), !fork.mover(), fork.moves());
    let capture = Capture::find(fork, &fork.worse, corner, other)?;
    let it = name_of(fork, corner);
    let kept = match fork.better.after(usize::MAX).disc_at(corner) {
        _ if better == corner.into() => format!("{better} takes {it}"),
        Some(owner) if owner == mover => format!("{better} wins {it} for {mover}"),
        _ if can_take(&fork.better, corner, other) => return None,
        _ => format!("{better} keeps {other} out of {it}"),
    };
    let first = fork.worse.first();
    let beside = capture.step().flipped() & corner.bitboard().neighbors();
    let (placed, poison) = (beside & first.placed(), beside & first.flipped() & !Bitboard::EDGES);
    let (given, squares) = if moves_of(fork.before, other).contains(corner) {
        (format!("{worse} leaves {it} to {other}"), Bitboard::EMPTY)
    } else if let Some(wedge) = capture.wedge() {
        (format!("{worse} lets {other} wedge at {} and take {it}", wedge.mv), wedge.placed())
    } else if !placed.is_empty() {
        let kind = if (placed & Bitboard::EDGES).is_empty() { "an X-square" } else { "a C-square" };
        (format!("{worse} is {kind}, and gives {it} to {other}"), placed)
    } else if let Some(x_square) = poison.first() {
        let flips = format!("it flips {x_square} on the diagonal");
        (format!("{worse} is poisoned: {flips}, and gives {it} to {other}"), poison)
    } else if let Some((cut, diagonal)) = capture.cut() {
        (format!("{worse} lets {other} cut the diagonal with {} and take {it}", cut.mv), diagonal)
    } else {
        (format!("{worse} gives {it} to {other}"), Bitboard::EMPTY)
    };
    let given =
        clause(given + &fork.worse.quoted(capture.steps.len()), squares | corner.bitboard());
    let finding = Finding::new(Topic::Corners, worth, [clause(kept, Bitboard::EMPTY), given]);
    Some(Finding { shared: Some(it), ..finding })
}

/// The mover takes the corner in the better line, and cannot in the worse.
fn corner_gained(fork: &Fork, corner: Square, worth: f64) -> Option<Finding> {
    let (mover, [better, worse]) = (fork.mover(), fork.moves());
    let capture = Capture::find(fork, &fork.better, corner, mover)?;
    if worse == corner.into() || can_take(&fork.worse, corner, mover) {
        return None;
    }
    let it = name_of(fork, corner);
    let (gained, squares) = if better == corner.into() {
        (format!("{better} takes {it}"), Bitboard::EMPTY)
    } else if let Some(wedge) = capture.wedge() {
        let place = if wedge.mv == better { String::new() } else { format!(" at {}", wedge.mv) };
        (format!("{better} wins {it} by a wedge{place}"), wedge.placed())
    } else if let Some((cut, diagonal)) = capture.cut() {
        (format!("{better} wins {it} by cutting the diagonal with {}", cut.mv), diagonal)
    } else {
        (format!("{better} wins {it}"), Bitboard::EMPTY)
    };
    let gained =
        clause(gained + &fork.better.quoted(capture.steps.len()), squares | corner.bitboard());
    let missed = clause(format!("{worse} misses {it}"), Bitboard::EMPTY);
    Some(Finding { shared: Some(it), ..Finding::new(Topic::Corners, worth, [gained, missed]) })
}

/// The corner needs no name if the better move is that corner.
fn name_of(fork: &Fork, corner: Square) -> String {
    let is_named = fork.better.first().mv == corner.into();
    if is_named { "the corner".into() } else { format!("the corner {corner}") }
}

/// Whether `color` could take the corner at any of its turns after the line's first move.
fn can_take(branch: &Branch, corner: Square, color: Color) -> bool {
    let mut turns = branch.steps.iter().map(|step| step.after).filter(|it| it.side() == color);
    turns.any(|position| position.legal_moves().contains(corner))
}

/// The moves of a line up to the one that takes a corner.
struct Capture<'a> {
    corner: Square,
    steps: &'a [Step],
}

impl<'a> Capture<'a> {
    fn find(fork: &Fork, branch: &'a Branch, corner: Square, taker: Color) -> Option<Self> {
        let takes = |step: &Step| step.mv == corner.into() && step.mover() == taker;
        let last = branch.steps.iter().take(fork.length().min(CORNER_MOVES)).position(takes)?;
        Some(Self { corner, steps: &branch.steps[..=last] })
    }

    fn step(&self) -> &'a Step {
        &self.steps[self.steps.len() - 1]
    }

    /// The taker's moves before the one that takes the corner.
    fn preparations(&self) -> impl Iterator<Item = &'a Step> {
        let taker = self.step().mover();
        self.steps[..self.steps.len() - 1].iter().filter(move |step| step.mover() == taker)
    }

    /// The taker's wedge on the edge along which the corner is then taken.
    fn wedge(&self) -> Option<&'a Step> {
        let flanked = (self.step().flipped() & Bitboard::EDGES).neighbors();
        self.preparations().find(|step| {
            step.mv.square().is_some_and(|square| {
                flanked.contains(square) && is_wedge(step.after, square, step.mover())
            })
        })
    }

    /// The move that gives the taker its first disc on the diagonal along which the corner is then
    /// taken, and that diagonal's discs.
    fn cut(&self) -> Option<(&'a Step, Bitboard)> {
        let diagonal = DIAGONALS.into_iter().find(|it| it.contains(self.corner))?;
        let x_square = self.step().flipped() & diagonal & self.corner.bitboard().neighbors();
        let cuts = |step: &&Step| {
            let holds = |position: Position| !(position.discs(step.mover()) & diagonal).is_empty();
            !(step.before.discs(!step.mover()) & x_square).is_empty()
                && !holds(step.before)
                && holds(step.after)
        };
        let cut = self.preparations().filter(cuts).last()?;
        Some((cut, diagonal & !cut.before.empty_squares()))
    }
}

/// An X-square that only the worse move takes, where the lines are too short to show the corner's
/// fate.
pub fn x_square(fork: &Fork) -> Option<Finding> {
    let (mover, [better, worse]) = (fork.mover(), fork.moves());
    let held = |position| open_x_squares(position) & position.discs(mover);
    let [avoided, taken] = fork.branches().map(|it| held(it.after(1)) & !held(fork.before));
    let x_square = taken.first().filter(|_| avoided.is_empty() && !fork.is_complete())?;
    let corner = (x_square.bitboard().neighbors() & Bitboard::CORNERS).first()?;
    let [better_end, worse_end] = fork.ends();
    let was_open = moves_of(fork.before, !mover).contains(corner);
    if was_open
        || better_end.disc_at(x_square) == Some(mover)
        || worse_end.disc_at(corner) == Some(mover)
    {
        return None;
    }
    let it = format!("the corner {corner}");
    let risk = match worse.square() {
        Some(square) if square == x_square => format!("{worse} is an X-square"),
        _ => format!("{worse} is poisoned: it flips the X-square {x_square}"),
    };
    let effect = match fork.worse.after(1).legal_moves().contains(corner) {
        true => format!("opens {it} to {}", !mover),
        false => format!("puts {it} at risk"),
    };
    let clauses = [
        clause(format!("{better} does not risk {it}"), Bitboard::EMPTY),
        clause(format!("{risk}, which {effect}"), x_square.bitboard() | corner.bitboard()),
    ];
    let worth = X_SQUARE_COST * f64::from(fork.before.empties());
    Some(Finding { shared: Some(it), ..Finding::new(Topic::Corners, worth, clauses) })
}

/// An edge on which one side soon has many more stable discs in one line, and still has at the end.
pub fn edge(fork: &Fork) -> Option<Finding> {
    let edge = EDGES.into_iter().max_by(|&a, &b| fork.gain_on(a).total_cmp(&fork.gain_on(b)))?;
    let worth = fork.gain_on(edge).min(fork.gain_on(Bitboard::EDGES));
    let it = format!("the edge {}", span(edge));
    let finding = |(moves, owner): (usize, Color)| {
        let stable = fork.branches().map(|branch| stable_discs(branch.after(moves), owner) & edge);
        let at_end = fork.ends().map(|end| stable_discs(end, owner) & edge);
        let (more, fewer) = if owner == fork.mover() { (0, 1) } else { (1, 0) };
        // Discs that the other line makes stable a little later are no gain.
        if stable[more].len() < at_end[fewer].len() + MIN_EDGE_DISCS {
            return None;
        }
        let clauses = [0, 1].map(|index| {
            let (branch, discs) = (fork.branches()[index], counted(stable[index], "stable disc"));
            let text = format!(
                "{} gives {owner} {discs} on {it}{}",
                branch.first().mv,
                branch.quoted(moves)
            );
            clause(text, if index == more { stable[more] } else { Bitboard::EMPTY })
        });
        Some(Finding { shared: Some(it.clone()), ..Finding::new(Topic::Edges, worth, clauses) })
    };
    let moments = 1..=fork.length().min(EDGE_MOVES);
    moments.flat_map(|moves| [(moves, fork.mover()), (moves, !fork.mover())]).find_map(finding)
}
