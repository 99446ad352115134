//! Samples the nodes of real proof trees, and measures what each of their moves would cost.

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Position, Square};
use outflank_engine::Engine;
use rand::Rng;
use rand::seq::IndexedRandom;

/// Nothing is ordered below this many empties.
const MIN_EMPTIES: u32 = 6;
/// A walk follows this many moves of a node on average, down to `FORK_DOWN_TO` empties. Lower nodes
/// are far cheaper to measure, so there can be many more of them.
const FORKS: f64 = 1.7;
const FORK_DOWN_TO: u32 = 9;

/// A move, and the search that it needs.
#[derive(Clone, Copy)]
pub struct MeasuredMove {
    pub square: Square,
    pub child: Board,
    pub refutes: bool,
    pub nodes: f32,
}

/// A node, with all its moves.
pub struct MeasuredNode {
    pub board: Board,
    pub pivot: i32,
    pub measured: Vec<MeasuredMove>,
}

impl MeasuredNode {
    pub fn order_matters(&self) -> bool {
        self.measured.len() > 1 && self.measured.iter().any(|trial| trial.refutes)
    }
}

/// Walks down one of the two proofs that together give a position's exact score.
pub fn sample_nodes(
    engine: &mut Engine,
    position: Position,
    rng: &mut impl Rng,
) -> Vec<MeasuredNode> {
    let score = engine.solve(position).best().bounds().lower.discs();
    let pivot = (score + if rng.random() { 1 } else { -1 }).clamp(-63, 63);
    let mut samples = Vec::new();
    walk(engine, position.into(), pivot, rng, &mut samples);
    samples
}

fn walk(
    engine: &mut Engine,
    board: Board,
    pivot: i32,
    rng: &mut impl Rng,
    samples: &mut Vec<MeasuredNode>,
) {
    if board.empties() < MIN_EMPTIES {
        return;
    }
    let trial = |square| {
        let child = Scalar.play(board, square);
        let (score, nodes) = engine.measure_proof(child, -pivot);
        MeasuredMove { square, child, refutes: -score > pivot, nodes: nodes as f32 + 1.0 }
    };
    let measured: Vec<_> = Scalar.legal_moves(board).into_iter().map(trial).collect();
    if measured.is_empty() && !Scalar.legal_moves(board.passed()).is_empty() {
        return walk(engine, board.passed(), -pivot, rng, samples);
    }
    // Follow the moves that a good solver would search, as often as it would spend its time there:
    // all that fail, or else a cheap refutation and now and then a failure that looked cheaper.
    let cheapest =
        measured.iter().filter(|trial| trial.refutes).map(|trial| trial.nodes).reduce(f32::min);
    let weight = |trial: &MeasuredMove| match cheapest {
        None => trial.nodes,
        Some(cheapest) if trial.refutes => cheapest * cheapest / trial.nodes,
        Some(cheapest) => 0.1 * trial.nodes.min(cheapest),
    };
    let forks = 1 + u32::from(board.empties() > FORK_DOWN_TO && rng.random_bool(FORKS - 1.0));
    for _ in 0..forks {
        if let Ok(trial) = measured.choose_weighted(rng, weight) {
            walk(engine, trial.child, -pivot, rng, samples);
        }
    }
    samples.push(MeasuredNode { board, pivot, measured });
}
