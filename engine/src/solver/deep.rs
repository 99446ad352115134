//! The top tier: the shared table, ordering by forecast, selectivity and threads.

use outflank_board::{Bitboard, internal::Board};

use super::stability_cutoff;
use crate::tiers::{
    CORRECTIONS_AFTER_NODES, DEEP_FROM, FAIL_LOW_DISCS, LARGE_CHOICE_EMPTIES, LEARN_FROM,
};
use crate::worker::{
    Aborted, Best, Child, Children, Corrections, Node, NullWindow, Places, Worker,
};
use crate::{Score, effort::Effort, kernel::SearchKernel, table::TableEntry};

/// The null window around `pivot`: the even scores on either side of it.
#[inline(always)]
fn window_around(pivot: i32) -> (Score, Score) {
    (Score::from_discs(pivot - 1), Score::from_discs(pivot + 1))
}

#[inline(always)]
fn discs(final_score: Score) -> i32 {
    final_score.0 / Score::DISC
}

/// The type of node that its parent expects.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeType {
    /// A cut-node: one of its moves refutes. It needs no forecast of whether it will fail low.
    Cut,
    Unknown,
}

impl<K: SearchKernel> Worker<'_, K> {
    /// Solves any node, selectively unless `effort` is exact.
    pub fn solve(&mut self, node: &Node, pivot: i32, effort: Effort) -> Result<i32, Aborted> {
        if node.board.empties() >= DEEP_FROM {
            return self.solve_deep(node, pivot, effort, NodeType::Unknown);
        }
        Ok(self.kernel.run(
            #[inline(always)]
            || self.solve_shallow(node.board, node.moves, pivot),
        ))
    }

    /// Solves a move of a top-tier node with a null window.
    #[inline(always)]
    pub fn test_to_end(
        &mut self,
        node: &Node,
        child: &Child,
        test: NullWindow,
    ) -> Result<Score, Aborted> {
        let pivot = -discs(test.alpha) - 1;
        let score = if child.board.empties() >= DEEP_FROM {
            let expected = if test.expects_fail_low { NodeType::Cut } else { NodeType::Unknown };
            self.solve_deep(&self.enter(node, child), pivot, test.effort, expected)?
        } else {
            self.solve_shallow(child.board, child.replies, pivot)
        };
        Ok(Score::from_discs(-score))
    }

    #[inline(always)]
    fn solve_deep(
        &mut self,
        node: &Node,
        pivot: i32,
        effort: Effort,
        expected: NodeType,
    ) -> Result<i32, Aborted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                if node.moves.is_empty() {
                    return match self.pass(node) {
                        Some(passed) => {
                            Ok(-self.solve_deep(&passed, -pivot, effort, NodeType::Unknown)?)
                        }
                        None => Ok(node.board.final_score()),
                    };
                }
                let (empties, window) = (node.board.empties(), window_around(pivot));
                if let Some(ceiling) = stability_cutoff(node.board, empties, pivot) {
                    return Ok(ceiling);
                }
                let entry = self.table.probe(node.board);
                if let Some(bound) = entry.and_then(|entry| entry.cutoff(effort, window)) {
                    return Ok(discs(bound));
                }
                let threshold = Score::from_discs(pivot);
                if let Some(bound) = self.probcut(node, threshold, effort)? {
                    return Ok(if bound > threshold { pivot + 1 } else { pivot - 1 });
                }
                self.poll()?;
                let best = self.solve_moves(node, pivot, effort, expected, entry)?;
                self.table
                    .store(node.board, TableEntry::new(effort, best.score, window, best.square));
                Ok(discs(best.score))
            },
        )
    }

    #[inline(always)]
    fn solve_moves(
        &mut self,
        node: &Node,
        pivot: i32,
        effort: Effort,
        expected: NodeType,
        entry: Option<TableEntry>,
    ) -> Result<Best, Aborted> {
        // A solve's hash move refuted cheaply, so it is tried first. A midgame hash move may lead
        // to a large tree, so it only gets a bonus in the ordering.
        let hash_move = entry.filter(|entry| entry.effort().is_solve()).and_then(TableEntry::best);
        let mut test = NullWindow::new(effort, window_around(pivot).0);
        let first = hash_move.or(node.moves.first()).expect("the node has a move");
        let mut best = Best { score: -Score::INFINITE, square: first };
        let mut children = Children::new();
        self.make_children(node, node.moves, &mut children);
        if let Some(refutation) =
            self.enhanced_transposition_cutoff(&mut children, pivot, effort, &mut best)
        {
            return Ok(refutation);
        }
        if effort == Effort::EXACT
            && node.board.empties() >= LARGE_CHOICE_EMPTIES
            && children.len() > 1
            && match hash_move {
                // Other threads would stay idle while this one looked for a cheaper refutation.
                Some(_) => !self.context.team.has_idle_worker(),
                None => !self.expects_fail_low(node, pivot, expected),
            }
            && self.rank_large_choice(node, &mut children, pivot, hash_move)?
        {
            // The first move may be a gamble. Other threads wait until the hash move has failed
            // too, or without one, the second move.
            let safe = children.iter().position(|child| Some(child.square) == hash_move);
            return self.test_moves(node, &children, test, best, safe.unwrap_or(1) + 1);
        }
        let mut before_split = 1;
        if let Some(place) = children.iter().position(|child| Some(child.square) == hash_move) {
            let child = children.swap_remove(place);
            let score = self.test_to_end(node, &child, test)?;
            if score > test.alpha {
                return Ok(Best { score, square: child.square });
            }
            best.score = best.score.max(score);
            before_split = 0;
        }
        if children.len() > 1 {
            self.rank_by_cost(node, &mut children);
            test.expects_fail_low = self.expects_fail_low(node, pivot, expected);
            if test.expects_fail_low {
                before_split = 0;
            }
            // If every move will fail low, their order does not matter in a proof. In a selective
            // solve an unexpected cut-off is common enough to repay ordering them all the same.
            if !test.expects_fail_low || effort != Effort::EXACT {
                self.rank_by_work(
                    node,
                    &mut children,
                    pivot,
                    effort,
                    entry.and_then(TableEntry::best),
                );
            }
            if effort == Effort::EXACT
                && !test.expects_fail_low
                && self.nodes >= CORRECTIONS_AFTER_NODES
            {
                let first = children.remove(0);
                let score = self.test_and_learn(node, &first, test)?;
                if score > test.alpha {
                    return Ok(Best { score, square: first.square });
                }
                best.score = best.score.max(score);
                before_split = 0;
            }
        }
        self.test_moves(node, &children, test, best, before_split)
    }

    /// Like [`Worker::test_to_end`], and corrects later forecasts by the nodes that this takes.
    #[inline(always)]
    fn test_and_learn(
        &mut self,
        node: &Node,
        child: &Child,
        test: NullWindow,
    ) -> Result<Score, Aborted> {
        let (next, before) = (self.enter(node, child), self.nodes);
        let forecast = self.uncorrected_outlook(&next, -discs(test.alpha) - 1).work;
        let score = self.test_to_end(node, child, test)?;
        if forecast >= LEARN_FROM {
            let (nodes, refutes) = (self.nodes - before, score > test.alpha);
            let corrections = self.corrections.get_or_insert_with(Corrections::new);
            corrections.learn_from_search(&Places::of(&next), forecast, nodes, refutes);
        }
        Ok(score)
    }

    #[inline(always)]
    fn expects_fail_low(&mut self, node: &Node, pivot: i32, expected: NodeType) -> bool {
        expected == NodeType::Unknown
            && self.outlook(node, pivot).margin < Score::from_discs(-FAIL_LOW_DISCS)
    }

    /// The bound on one side of `pivot` that the shared table has from a solve of at least this
    /// `effort`.
    #[inline(always)]
    pub(super) fn table_bound(&self, board: Board, pivot: i32, effort: Effort) -> Option<i32> {
        self.table.probe(board)?.cutoff(effort, window_around(pivot)).map(discs)
    }

    #[inline(always)]
    pub(super) fn make_children(&mut self, node: &Node, moves: Bitboard, children: &mut Children) {
        for square in moves {
            let child = self.child(node.board, square);
            if child.board.empties() >= DEEP_FROM {
                self.table.prefetch(child.board)
            } else {
                self.cache(child.board.empties()).prefetch(child.board)
            }
            children.push(child);
        }
    }

    /// Looks all children up before searching any. Returns one that is known to refute, or else
    /// removes those known not to, and notes their bounds in `best`.
    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &mut self,
        children: &mut Children,
        pivot: i32,
        effort: Effort,
        best: &mut Best,
    ) -> Option<Best> {
        for index in (0..children.len()).rev() {
            let Child { board, square, .. } = children[index];
            let bound = if board.empties() >= DEEP_FROM {
                self.table_bound(board, -pivot, effort)
            } else {
                self.cache(board.empties()).cutoff(board, -pivot)
            };
            let Some(bound) = bound else { continue };
            let score = Score::from_discs(-bound);
            if -bound > pivot {
                return Some(Best { score, square });
            }
            best.score = best.score.max(score);
            children.swap_remove(index);
        }
        None
    }
}
