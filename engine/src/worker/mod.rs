//! A worker is one thread of a search. This module has its state, and the steps that the midgame
//! search and the solver have in common. Other files add their own methods to [`Worker`]. In their
//! names, to "test" a move is to search it with a null window.
//!
//! | Methods | File |
//! |---|---|
//! | `search_root` | `search/root.rs` |
//! | `iterate` | `search/iteration.rs` |
//! | `report` | `search/reporting.rs` |
//! | `pvs`, `null_window`, `test_to_depth` | `search/midgame.rs` |
//! | `find_candidates` | `search/candidates.rs` |
//! | `evaluate`, `gains`, `outlook` | `worker/evaluation.rs` |
//! | `report_iteration`, `report_if_due` | `search/progress.rs` |
//! | `forecast_proof` | `solver/proof_size.rs` |
//! | `probcut` | `search/probcut.rs` |
//! | `test_moves`, which may split the node | `search/parallel.rs` |
//! | `solve`, `test_to_end` | `solver/deep.rs` |
//! | `rank_by_work`, `look_ahead` | `solver/ranking.rs`, `solver/look_ahead.rs` |
//! | `rank_large_choice` | `solver/large_choice.rs` |

mod caches;
mod context;
mod corrections;
mod evaluation;
mod history;
mod node;
mod reporter;
pub mod simulation;
mod team;

use std::sync::Arc;

use bytemuck::Zeroable;
pub use caches::Caches;
use caches::ThreadCaches;
pub use context::{Context, Stopwatch};
pub use corrections::{Corrections, Places};
use history::History;
pub use history::MoveFeatures;
pub use node::{Best, Child, Children, Node, NullWindow};
use outflank_board::Square;
use outflank_board::internal::Board;
pub use reporter::{LastIteration, Reporter, RootQuery};
pub use team::{SplitPoint, Team};

use crate::bound_cache::BoundCache;
use crate::eval::inputs::Indices;
use crate::kernel::SearchKernel;
use crate::{table::TranspositionTable, tiers::LARGE_CACHE_FROM, weights::Weights};

/// The limits are checked this often, which is about every 50 microseconds.
const NODES_BETWEEN_CHECKS: u64 = 1024;

/// The search was stopped, or another worker found a cut-off above this node.
#[derive(Debug)]
pub struct Aborted;

pub struct Worker<'a, K> {
    pub kernel: K,
    pub weights: &'a Weights,
    pub table: &'a TranspositionTable,
    caches: [BoundCache<'a>; 2],
    pub nodes: u64,
    /// The cache of static values and outlooks.
    evaluated: &'a mut [u64],
    pub history: History<'a>,
    /// Only a long proof has these.
    pub corrections: Option<Corrections>,
    next_check: u64,
    /// The virtual time that this worker has spent on anything but nodes, in a simulation.
    overhead_ticks: u64,
    pub context: &'a Context<'a>,
    /// The worker's number in its [`Team`].
    pub id: usize,
    /// The innermost split point that this worker searches under.
    pub split: Option<Arc<SplitPoint>>,
    /// Only the leader (worker 0, the main thread) reports to the caller.
    pub reporter: Option<Reporter<'a>>,
}

impl<K> Drop for Worker<'_, K> {
    fn drop(&mut self) {
        self.context.leave_simulation(self.id);
    }
}

impl<'a, K: SearchKernel> Worker<'a, K> {
    /// The worker with this `id` in the context's team.
    pub fn new(kernel: K, context: &'a Context<'a>, id: usize, caches: ThreadCaches<'a>) -> Self {
        let ThreadCaches { bounds, evaluated, history } = caches;
        Self {
            kernel,
            weights: context.weights,
            table: context.table,
            caches: bounds,
            nodes: 0,
            evaluated,
            history: History(history),
            corrections: None,
            next_check: 0,
            overhead_ticks: 0,
            context,
            id,
            split: None,
            reporter: None,
        }
    }

    /// The leader of a search that has no helpers.
    pub fn alone(kernel: K, context: &'a Context<'a>, caches: &'a mut Caches) -> Self {
        Self::new(kernel, context, 0, caches.by_thread().next().expect("an engine has a thread"))
    }

    /// The cache for boards with so many empties. Boards with more empties are rarer and take
    /// longer to solve, so they have a cache of their own, where the many cheap ones cannot evict
    /// them.
    #[inline(always)]
    pub fn cache(&mut self, empties: u32) -> &mut BoundCache<'a> {
        &mut self.caches[usize::from(empties >= LARGE_CACHE_FROM)]
    }

    /// Fails if the search was stopped, or if a split point above this node has been cut off.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_check {
            self.check_limits();
        }
        let is_cut_off = self.split.as_ref().is_some_and(|split| split.is_cut_off());
        if is_cut_off || self.context.team.is_halted() { Err(Aborted) } else { Ok(()) }
    }

    /// In a simulation, adds `overhead` ticks to this worker's clock and waits for its next turn.
    pub fn advance_simulation(&mut self, overhead: u64) {
        if let Some(simulation) = &self.context.simulation {
            self.overhead_ticks += overhead;
            simulation.advance(self.id, self.nodes + self.overhead_ticks);
        }
    }

    #[cold]
    fn check_limits(&mut self) {
        self.advance_simulation(0);
        let Context { limits, stop, stopwatch, team, .. } = self.context;
        team.report_nodes(self.id, self.nodes);
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        self.report_if_due();
        let mut is_over = stop.is_stopped();
        if team.is_limited() {
            is_over |= limits.time.is_some_and(|time| stopwatch.elapsed() >= time);
            if let Some(nodes) = limits.nodes {
                // Check more often near the limit, so as to overshoot it little.
                let left = nodes.saturating_sub(team.nodes());
                self.next_check = self.nodes + NODES_BETWEEN_CHECKS.min(left / 2);
                is_over |= left == 0;
            }
        }
        if is_over {
            team.halt();
        }
    }

    /// A node whose pattern indices are computed in full, with no parent to update them from.
    pub fn node(&self, board: Board) -> Node {
        self.kernel.run(
            #[inline(always)]
            move || {
                let indices = match &self.weights.network {
                    Some(network) => network.layout().indices(board),
                    None => Indices::zeroed(),
                };
                Node { board, moves: self.kernel.legal_moves(board), indices }
            },
        )
    }

    /// Makes a move.
    #[inline(always)]
    pub fn child(&mut self, board: Board, square: Square) -> Child {
        self.nodes += 1;
        self.uncounted_child(board, square)
    }

    /// [`Worker::child`] for a move that is counted elsewhere.
    #[inline(always)]
    pub fn uncounted_child(&self, board: Board, square: Square) -> Child {
        let board = self.kernel.play(board, square);
        Child { square, board, replies: self.kernel.legal_moves(board), rank: 0 }
    }

    /// Turns a child into a node, by updating the pattern indices incrementally.
    #[inline(always)]
    pub fn enter(&self, parent: &Node, child: &Child) -> Node {
        let indices = match &self.weights.network {
            Some(network) => {
                let flips = parent.board.opponent ^ child.board.mover;
                network.layout().after(&parent.indices, child.square, flips)
            }
            None => parent.indices,
        };
        Node { board: child.board, moves: child.replies, indices }
    }

    /// [`Worker::child`] and [`Worker::enter`], for callers outside [`Kernel::run`].
    pub fn step(&mut self, parent: &Node, square: Square) -> (Child, Node) {
        self.kernel.run(
            #[inline(always)]
            || {
                let child = self.child(parent.board, square);
                (child, self.enter(parent, &child))
            },
        )
    }

    /// The node after a pass, unless the other side has no move either.
    #[inline(always)]
    pub fn pass(&self, node: &Node) -> Option<Node> {
        let board = node.board.passed();
        let moves = self.kernel.legal_moves(board);
        (!moves.is_empty()).then(|| Node { board, moves, indices: node.indices.passed() })
    }
}
