//! One thread's state, and the steps that the midgame search and the solver have in common.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Bitboard, Square};

use super::{Context, history::History, team::SplitPoint};
use crate::eval::{classic, inputs::Indices, kernels::NetworkKernel};
use crate::solver::{cache::Cache, tiers::LARGE_CACHE_FROM};
use crate::table::{Table, hash, place};
use crate::{Score, weights::Weights};

/// The limits are checked this often, which is about every 50 microseconds.
const NODES_BETWEEN_CHECKS: u64 = 1024;

/// The search was stopped, or another thread made this part of it needless.
#[derive(Debug)]
pub struct Aborted;

/// A position with what the evaluation needs to know of it.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    pub moves: Bitboard,
    indices: Indices,
}

/// A move that was made in order to rank it.
#[derive(Clone, Copy)]
pub struct Child {
    pub square: Square,
    pub board: Board,
    pub replies: Bitboard,
    /// Lower is searched sooner.
    pub rank: i32,
}

/// A set-up position can have far more moves than any game reaches.
pub type Children = ArrayVec<Child, 64>;

pub struct Worker<'a, K> {
    pub kernel: K,
    pub weights: &'a Weights,
    pub table: &'a Table,
    caches: [Cache<'a>; 2],
    pub nodes: u64,
    /// Static values, each in the low 16 bits under the rest of its position's hash.
    evaluated: &'a mut [u64],
    pub(super) history: History,
    next_check: u64,
    pub(super) context: &'a Context<'a>,
    pub(super) id: usize,
    /// Whether the limits on time and nodes apply. A stop always does.
    pub(super) is_limited: bool,
    /// The innermost shared node that this thread works under.
    pub(super) split: Option<Arc<SplitPoint>>,
}

impl<'a, K: NetworkKernel> Worker<'a, K> {
    pub(super) fn new(
        kernel: K,
        context: &'a Context<'a>,
        id: usize,
        caches: [Cache<'a>; 2],
        evaluated: &'a mut [u64],
    ) -> Self {
        Self {
            kernel,
            weights: context.weights,
            table: context.table,
            caches,
            nodes: 0,
            evaluated,
            history: History::new(),
            next_check: 0,
            context,
            id,
            // The leader watches the limits for all.
            is_limited: id == 0,
            split: None,
        }
    }

    /// The cache for boards with so many empties. The rarer, costlier results have their own, so
    /// that the flood from lower down does not wash them out.
    #[inline(always)]
    pub fn cache(&mut self, empties: u32) -> &mut Cache<'a> {
        &mut self.caches[usize::from(empties >= LARGE_CACHE_FROM)]
    }

    /// Fails if this thread should give up what it is doing.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_check {
            self.check_limits();
        }
        let is_needless = self.split.as_ref().is_some_and(|split| split.is_needless());
        if is_needless || self.context.team.is_halted() { Err(Aborted) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn check_limits(&mut self) {
        let Context { limits, stop, started, team, .. } = self.context;
        team.report_nodes(self.id, self.nodes);
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        let mut is_over = stop.is_stopped();
        if self.is_limited {
            is_over |= limits.time.is_some_and(|time| started.elapsed() >= time);
            if let Some(nodes) = limits.nodes {
                let left = nodes.saturating_sub(team.nodes());
                self.next_check = self.nodes + NODES_BETWEEN_CHECKS.min(left / 2);
                is_over |= left == 0;
            }
        }
        if is_over {
            team.halt();
        }
    }

    /// A node made from nothing.
    pub fn node(&self, board: Board) -> Node {
        let indices = self.weights.network.as_ref().map(|network| network.layout().indices(board));
        Node {
            board,
            moves: Scalar.legal_moves(board),
            indices: indices.unwrap_or(Indices::zeroed()),
        }
    }

    /// Makes a move.
    #[inline(always)]
    pub fn child(&mut self, board: Board, square: Square) -> Child {
        self.nodes += 1;
        let board = self.kernel.play(board, square);
        Child { square, board, replies: self.kernel.legal_moves(board), rank: 0 }
    }

    /// Brings the evaluation's indices up to date with a move that was made.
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

    /// Starts loading what [`Worker::evaluate`] will need.
    #[inline(always)]
    pub fn prefetch_value(&self, node: &Node) {
        if let Some(network) = &self.weights.network {
            network.prefetch(&node.indices);
        }
    }

    /// The static value of a node.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node) -> Score {
        let hash = hash(node.board);
        let (place, tag) = (place(hash, self.evaluated.len()), hash << 16);
        let cached = self.evaluated[place];
        if cached & !0xffff == tag {
            return Score((cached as i16).into());
        }
        let value = self.evaluate_afresh(node);
        self.evaluated[place] = tag | u64::from(value.0 as u16);
        value
    }

    #[inline(always)]
    fn evaluate_afresh(&self, node: &Node) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                if node.moves.is_empty() {
                    let final_score = Score::from_discs(node.board.final_score());
                    return self
                        .pass(node)
                        .map_or(final_score, |passed| -self.evaluate_afresh(&passed));
                }
                match &self.weights.network {
                    Some(network) => {
                        network.evaluate(self.kernel, node.board, node.moves, &node.indices)
                    }
                    None => classic::evaluate(self.kernel, node.board),
                }
            },
        )
    }
}
