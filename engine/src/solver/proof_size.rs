//! Forecasts the nodes that a whole proof still needs.
//!
//! A proof is a set of claims that a position's score is below a pivot. The forecast network
//! guesses the work of each claim, but only roughly where that is large. So the largest claim is
//! replaced again and again by those two moves further on: every move, each with the answer that
//! the solver would try first. Claims that the table has already proven cost nothing, which is how
//! the forecast falls as a solve goes on.

use std::collections::{BinaryHeap, HashSet};

use outflank_board::Bounds;
use outflank_board::internal::Board;

use crate::effort::Effort;
use crate::kernel::SearchKernel;
use crate::models::forecast::Work;
use crate::score::Score;
use crate::table::TableEntry;
use crate::tiers::DEEP_FROM;
use crate::worker::{Node, RootQuery, Worker};

/// The forecasts are for an empty table, but the claims of one proof share transpositions. Real
/// solves take about this share of their sum, as fitted to 51 positions with 24 to 28 empties.
const TRANSPOSITION_FACTOR: f64 = 0.57;

/// The claim that the mover's score on a board is below a pivot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Claim {
    board: Board,
    pivot: i32,
}

/// The claims that are left to prove, the most work first.
#[derive(Default)]
struct OpenClaims {
    by_work: BinaryHeap<(Work, Claim)>,
    /// The solver proves a transposition only once.
    seen: HashSet<Claim>,
}

impl OpenClaims {
    fn extend(&mut self, claims: impl IntoIterator<Item = (Work, Claim)>) {
        self.by_work.extend(claims.into_iter().filter(|&(_, claim)| self.seen.insert(claim)));
    }
}

impl<K: SearchKernel> Worker<'_, K> {
    /// The nodes that are left of proving `query`, given the board after each root move with that
    /// move's estimated value, best first. More `expansions` make a better forecast.
    pub fn forecast_proof(
        &mut self,
        moves: &[(Board, Score)],
        query: RootQuery,
        expansions: u64,
    ) -> f64 {
        let (nodes, mut open) = (self.nodes, OpenClaims::default());
        // In Multi-PV, each line but the last is proven alone. The last is the best of all the
        // rest.
        let (singles, others) = moves.split_at(query.lines.min(moves.len()) - 1);
        for line in singles.chunks(1).chain([others]) {
            self.claim_best_of(line, query.window, &mut open);
        }
        for _ in 0..expansions {
            let is_large = |(_, claim): &(Work, Claim)| claim.board.empties() > DEEP_FROM + 2;
            let Some((_, claim)) = open.by_work.peek().copied().filter(is_large) else { break };
            open.by_work.pop();
            let node = self.node(claim.board);
            for next in self.successors(&node) {
                open.extend(self.refutation(&next, claim.pivot));
            }
        }
        // A forecast must not change the search's node count.
        self.nodes = nodes;
        let forecasts = open.by_work.iter().map(|(work, _)| f64::from(work.exponent()).exp2());
        TRANSPOSITION_FACTOR * forecasts.sum::<f64>()
    }

    /// Adds the claims that prove the score of the best of `moves`: that it is reached, and that no
    /// move exceeds it.
    fn claim_best_of(
        &mut self,
        moves: &[(Board, Score)],
        window: (i32, i32),
        open: &mut OpenClaims,
    ) {
        let proven = |board| -self.proven_bounds(board);
        let bounds =
            moves.iter().map(|mv| proven(mv.0)).fold(proven(moves[0].0), Bounds::of_higher);
        let guess = moves[0].1.within(bounds).nearest_final().discs();
        let best = moves.iter().find(|mv| proven(mv.0).upper.discs() >= guess).unwrap_or(&moves[0]);
        let (alpha, beta) = (window.0.clamp(-65, 63), window.1.clamp(-63, 65));
        if guess > alpha && guess.min(beta) > bounds.lower.discs() {
            let pivot = (guess.min(beta) - 1) | 1;
            open.extend(self.claim(&self.node(best.0), -pivot));
        }
        if guess < beta && guess.max(alpha) < bounds.upper.discs() {
            for mv in moves {
                open.extend(self.refutation(&self.node(mv.0), guess.max(alpha) | 1));
            }
        }
    }

    /// The claim that remains once the mover at `node` has answered, to hold the other side below
    /// `pivot`. The answer is the one that the solver would try first. `None` if the table has
    /// already proven an answer.
    fn refutation(&mut self, node: &Node, pivot: i32) -> Option<(Work, Claim)> {
        if -self.proven_bounds(node.board).lower.discs() < pivot {
            return None;
        }
        let entry = self.table.probe(node.board);
        let hash_move = entry.filter(|entry| entry.effort().is_solve()).and_then(TableEntry::best);
        let after_hash_move = hash_move.map(|square| self.step(node, square).1.board);
        let mut answers = Vec::new();
        for next in self.successors(node) {
            let (work, claim) = self.claim(&next, pivot)?;
            let is_disproven = self.proven_bounds(next.board).lower.discs() > pivot;
            answers.push((is_disproven, Some(next.board) != after_hash_move, work, claim));
        }
        answers.into_iter().min().map(|(_, _, work, claim)| (work, claim))
    }

    /// The claim that a node's score is below `pivot`, unless the table has proven it.
    fn claim(&mut self, node: &Node, pivot: i32) -> Option<(Work, Claim)> {
        let is_open = self.proven_bounds(node.board).upper.discs() > pivot;
        let claim = Claim { board: node.board, pivot };
        is_open.then(|| (self.uncorrected_outlook(node, pivot).work, claim))
    }

    /// The node after each move, or after a forced pass.
    fn successors(&mut self, node: &Node) -> Vec<Node> {
        match node.moves.is_empty() {
            true => self.pass(node).into_iter().collect(),
            false => node.moves.into_iter().map(|square| self.step(node, square).1).collect(),
        }
    }

    fn proven_bounds(&self, board: Board) -> Bounds {
        let proof = self.table.probe(board).filter(|entry| entry.effort() == Effort::EXACT);
        proof.map_or(Bounds::UNKNOWN, |entry| {
            let (lower, upper) = entry.bounds();
            Bounds { lower: lower.nearest_final(), upper: upper.nearest_final() }
        })
    }
}
