//! The top tier: the shared table, ordering by evaluation, selectivity and threads.

use outflank_board::{Bitboard, Square};

use super::cost::Features;
use super::stability_cutoff;
use super::tiers::{DEEP_FROM, HOPELESS_DISCS, PROBCUT_FROM, ranking_depth};
use crate::search::team::{Best, Test};
use crate::search::{Aborted, Child, Children, Node, Worker, effort::Effort};
use crate::{Score, eval::kernels::NetworkKernel, table::Entry};

/// The window that holds no final score but asks on which side of `pivot` it lies.
#[inline(always)]
fn window_around(pivot: i32) -> (Score, Score) {
    (Score::from_discs(pivot - 1), Score::from_discs(pivot + 1))
}

#[inline(always)]
fn discs(final_score: Score) -> i32 {
    final_score.0 / Score::DISC
}

/// Where nothing is skipped, the result is a proof whatever was asked for.
#[inline(always)]
fn effort_at(empties: u32, asked: Effort) -> Effort {
    if empties < PROBCUT_FROM { Effort::EXACT } else { asked }
}

impl<K: NetworkKernel> Worker<'_, K> {
    /// Solves any node, selectively unless `effort` is exact.
    pub fn solve(&mut self, node: &Node, pivot: i32, effort: Effort) -> Result<i32, Aborted> {
        if node.board.empties() >= DEEP_FROM {
            return self.solve_deep(node, pivot, effort);
        }
        Ok(self.kernel.run(
            #[inline(always)]
            || self.solve_shallow(node.board, node.moves, pivot),
        ))
    }

    /// Tests a move of a deep node.
    #[inline(always)]
    pub fn test_to_end(
        &mut self,
        node: &Node,
        child: &Child,
        test: Test,
    ) -> Result<Score, Aborted> {
        let pivot = -discs(test.alpha) - 1;
        let score = if child.board.empties() >= DEEP_FROM {
            self.solve_deep(&self.enter(node, child), pivot, test.effort)?
        } else {
            self.solve_shallow(child.board, child.replies, pivot)
        };
        Ok(Score::from_discs(-score))
    }

    #[inline(always)]
    fn solve_deep(&mut self, node: &Node, pivot: i32, effort: Effort) -> Result<i32, Aborted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                if node.moves.is_empty() {
                    return match self.pass(node) {
                        Some(passed) => Ok(-self.solve_deep(&passed, -pivot, effort)?),
                        None => Ok(node.board.final_score()),
                    };
                }
                let (empties, window) = (node.board.empties(), window_around(pivot));
                let effort = effort_at(empties, effort);
                if let Some(ceiling) = stability_cutoff(node.board, empties, pivot) {
                    return Ok(ceiling);
                }
                let entry = self.table.probe(node.board);
                if let Some(bound) = entry.and_then(|entry| entry.cutoff(effort, window)) {
                    return Ok(discs(bound));
                }
                if let Some(is_above) = self.predict(node, Score::from_discs(pivot), effort)? {
                    return Ok(if is_above { pivot + 1 } else { pivot - 1 });
                }
                self.poll()?;
                let best = self.solve_moves(node, pivot, effort, entry.and_then(Entry::best))?;
                self.table.store(node.board, Entry::new(effort, best.score, window, best.square));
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
        hint: Option<Square>,
    ) -> Result<Best, Aborted> {
        let test = Test { effort, alpha: window_around(pivot).0 };
        let first = hint.or(node.moves.first()).expect("the node has a move");
        let mut best = Best { score: -Score::INFINITE, square: first };
        let mut children = Children::new();
        self.make_children(node, node.moves, &mut children);
        if let Some(refutation) = self.drop_settled(&mut children, pivot, effort, &mut best) {
            return Ok(refutation);
        }
        let mut alone = 1;
        if let Some(place) = children.iter().position(|child| Some(child.square) == hint) {
            let child = children.swap_remove(place);
            let score = self.test_to_end(node, &child, test)?;
            if score > test.alpha {
                return Ok(Best { score, square: child.square });
            }
            best.score = best.score.max(score);
            alone = 0;
        }
        if children.len() > 1 {
            self.rank_by_cost(node, &mut children, pivot)?;
        }
        self.test_moves(node, &children, test, best, alone)
    }

    #[inline(always)]
    fn make_children(&mut self, node: &Node, moves: Bitboard, children: &mut Children) {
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
    fn drop_settled(
        &mut self,
        children: &mut Children,
        pivot: i32,
        effort: Effort,
        best: &mut Best,
    ) -> Option<Best> {
        for index in (0..children.len()).rev() {
            let Child { board, square, .. } = children[index];
            let bound = if board.empties() >= DEEP_FROM {
                let effort = effort_at(board.empties(), effort);
                self.table
                    .probe(board)
                    .and_then(|entry| entry.cutoff(effort, window_around(-pivot)))
                    .map(discs)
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

    /// Sorts the moves so that the one likely to refute at the least cost comes first.
    #[inline(always)]
    fn rank_by_cost(
        &mut self,
        node: &Node,
        children: &mut Children,
        pivot: i32,
    ) -> Result<(), Aborted> {
        let empties = node.board.empties();
        let (costs, features) =
            (self.weights.costs.stage(empties), Features::new(node.board.empty_squares(), pivot));
        let is_hopeless = self.evaluate(node) < Score::from_discs(pivot - HOPELESS_DISCS);
        let depth = ranking_depth(empties);
        for child in children.iter_mut() {
            child.rank = costs.sum(features.of_move(child.square, child.replies));
            if !is_hopeless {
                let next = self.enter(node, child);
                let value = if depth == 0 {
                    self.evaluate(&next)
                } else {
                    self.value(&next, depth, -Score::INFINITE, Score::INFINITE)?
                };
                child.rank += costs.sum(features.of_value(child.square, child.replies, -value));
            }
        }
        children.sort_unstable_by_key(|child| (child.rank, child.square));
        Ok(())
    }
}
