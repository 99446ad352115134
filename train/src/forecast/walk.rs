//! Walks from a game's position down a likely line of its proof tree, and notes each choice among
//! refutations on the way. The tree is only forecast, so a walk can begin far from the end.

use std::ops::RangeInclusive;

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Color, Position, Symmetry};
use outflank_engine::Engine;
use outflank_engine::internal::Outlook;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::siblings::{MAX_CANDIDATES, Sibling, Siblings, WorkLabel};

const ROOT_EMPTIES: RangeInclusive<u32> = 18..=30;
/// People solve mostly close games, so a root that is more lopsided than this is often skipped.
const CLOSE_DISCS: f64 = 16.0;
/// The last choice is among boards with this many empties. The solver forecasts from 11 up, but the
/// labels there come from looking two moves ahead.
const MIN_EMPTIES: u32 = 9;
/// A node is worth learning from unless even its likeliest move fails by this many discs.
const HOPELESS_DISCS: f64 = 3.0;
/// A move that is forecast to be this many doublings more work than the best is no candidate.
const REACH: f32 = 1.6;
/// A board with more empties is never measured, since a wrong forecast could cost minutes.
const MAX_MEASURED_EMPTIES: u32 = 19;

/// A position of a game that suits a walk.
pub fn choose_root(
    mut game: impl Iterator<Item = Position>,
    rng: &mut impl Rng,
) -> Option<Position> {
    let empties = rng.random_range(ROOT_EMPTIES);
    let root = game.find(|position| position.empties() == empties)?;
    Some(root.transformed(*Symmetry::ALL.choose(rng)?))
}

/// The labelled sets of siblings along one line from `root`. On average at most about `budget`
/// nodes are spent on solving each set, so small sets are always solved and large ones seldom.
pub fn walk(engine: &mut Engine, root: Position, budget: f32, rng: &mut impl Rng) -> Vec<Siblings> {
    let (mut board, mut choices) = (Board::from(root), Vec::new());
    let value = engine.evaluate(root).discs();
    if value.abs() > CLOSE_DISCS && rng.random_bool(0.7) {
        return choices;
    }
    let mut pivot = ((value + rng.random_range(-3.0..3.0)).floor() as i32 | 1).clamp(-63, 63);
    while board.empties() > MIN_EMPTIES {
        // From here on, the pivot is as the children see it.
        pivot = -pivot;
        let moves = Scalar.legal_moves(board);
        if moves.is_empty() {
            board = board.passed();
            if Scalar.legal_moves(board).is_empty() {
                break;
            }
            continue;
        }
        let boards: Vec<_> = moves.into_iter().map(|square| Scalar.play(board, square)).collect();
        let mut children: Vec<_> =
            engine.outlooks(&boards, pivot, false).into_iter().zip(boards).collect();
        children.sort_by_key(|&(outlook, _)| outlook);
        if children[0].0.margin.discs() < HOPELESS_DISCS {
            choices.extend(label(engine, &children, pivot, budget, rng));
        }
        board = follow(&children, rng);
    }
    choices
}

/// Chooses a child about as often as the solver would spend its time there: a cheap refutation if
/// there is one, or else any move, and most often one that fails narrowly.
fn follow(children: &[(Outlook, Board)], rng: &mut impl Rng) -> Board {
    let best = children[0].0;
    let weight = |(outlook, _): &(Outlook, Board)| match best.margin.discs() < 0.0 {
        true => (3.0 * (best.work.exponent() - outlook.work.exponent())).exp2(),
        false => (0.06 * (best.margin - outlook.margin).discs() as f32).exp2(),
    };
    children.choose_weighted(rng, weight).unwrap_or(&children[0]).1
}

/// Labels those of the sorted `children` that have the least work, unless only one is a candidate.
fn label(
    engine: &mut Engine,
    children: &[(Outlook, Board)],
    pivot: i32,
    budget: f32,
    rng: &mut impl Rng,
) -> Option<Siblings> {
    let limit = children[0].0.work.exponent() + REACH;
    let likeliest = children.iter().take(MAX_CANDIDATES);
    let (exponents, boards): (Vec<_>, Vec<_>) = likeliest
        .map(|(outlook, board)| (outlook.work.exponent(), *board))
        .take_while(|&(exponent, _)| exponent < limit)
        .unzip();
    let empties = boards.get(1)?.empties();
    let nodes: f32 = exponents.into_iter().map(f32::exp2).sum();
    let is_affordable = empties <= MAX_MEASURED_EMPTIES && rng.random::<f32>() * nodes < budget;
    let works: Vec<_> = if is_affordable || empties < MIN_EMPTIES + 2 {
        let measure = |&board| {
            let (score, nodes) = engine.measure_proof(board, pivot);
            WorkLabel::Measured { nodes: nodes as f32 + 1.0, refutes: score < pivot }
        };
        boards.iter().map(measure).collect()
    } else {
        let outlooks = engine.outlooks(&boards, pivot, true);
        outlooks.iter().map(|outlook| WorkLabel::LookedAhead(outlook.work.exponent())).collect()
    };
    let candidate = |(board, work): (Board, WorkLabel)| {
        let position = Position::new(board.mover, board.opponent, Color::Black)?;
        let margin = engine.evaluate(position).discs() as f32 - pivot as f32;
        Some(Sibling { board, work, margin })
    };
    Some(Siblings {
        pivot,
        candidates: boards.into_iter().zip(works).filter_map(candidate).collect(),
    })
}
