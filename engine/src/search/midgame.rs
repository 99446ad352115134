//! Principal variation search to a fixed depth, with ProbCut, futility pruning and late-move
//! reductions.
//!
//! Scores are fail-soft: one outside the window is a bound on the true value.

use outflank_board::Square;

use super::{blend::Blend, candidates::Candidates, probcut::table_cutoff};
use crate::effort::{Effort, Selectivity};
use crate::worker::{Aborted, Best, Child, Children, Node, NullWindow, Worker};
use crate::{Score, kernel::SearchKernel, table::TableEntry};

/// In move ordering, each reply counts this much against a move, since it makes a larger subtree.
const REPLY_PENALTY: i32 = Score::DISC / 2;
/// Late-move reduction: a move is searched one ply less deep for each multiple of this by which its
/// static value trails the first move's.
const REDUCTION_STEP: i32 = 7 * Score::DISC / 2;
/// Internal iterative reduction: from this depth, a node that is not in the table is searched one
/// ply less deep. No earlier iteration needed it, and it has no hash move to make it cheap.
const UNKNOWN_REDUCED_FROM: u32 = 5;

impl<K: SearchKernel> Worker<'_, K> {
    /// Searches a node of the principal variation, whose score is expected inside the window.
    fn pvs(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Aborted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                if depth == 0 {
                    return Ok(self.evaluate(node));
                }
                if node.moves.is_empty() {
                    return match self.pass(node) {
                        Some(passed) => Ok(-self.pvs(&passed, depth, -beta, -alpha)?),
                        None => Ok(Score::from_discs(node.board.final_score())),
                    };
                }
                Ok(self.pvs_best(node, depth, alpha, beta)?.score)
            },
        )
    }

    /// [`Worker::pvs`] of a node that has a move, to a `depth` of at least 1.
    pub fn pvs_best(
        &mut self,
        node: &Node,
        depth: u32,
        alpha: Score,
        beta: Score,
    ) -> Result<Best, Aborted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.poll()?;
                let hash_move = self.table.probe(node.board).and_then(TableEntry::best);
                let (static_value, mut children) = (self.evaluate(node), Children::new());
                for square in node.moves {
                    let child = self.child(node.board, square);
                    children.push(ranked(child, -self.evaluate_child(node, &child)));
                }
                sort(&mut children);
                if let Some(place) =
                    children.iter().position(|child| Some(child.square) == hash_move)
                {
                    children[..=place].rotate_right(1);
                }
                let (effort, blend) = (Effort::midgame(depth), Blend::new(static_value, depth));
                let window =
                    (blend.unblend(alpha), blend.unblend(beta - Score::TICK) + Score::TICK);
                let best = self.pvs_moves(node, &mut children, effort, window, &mut |_| {})?;
                let score = blend.apply(best.score);
                self.table
                    .store(node.board, TableEntry::new(effort, score, (alpha, beta), best.square));
                Ok(Best { score, ..best })
            },
        )
    }

    /// The move loop of PVS. It searches the first move with the full window, and re-searches each
    /// move that fails high on a null window. Other workers help with the null windows. `improved`
    /// is called with each new best move above `alpha`.
    #[inline(always)]
    pub fn pvs_moves(
        &mut self,
        node: &Node,
        children: &mut Children,
        effort: Effort,
        (alpha, beta): (Score, Score),
        improved: &mut impl FnMut(Best),
    ) -> Result<Best, Aborted> {
        let depth = effort.depth(node.board.empties()) - 1;
        let mut best = Best { score: -Score::INFINITE, square: children[0].square };
        let mut contender = best;
        loop {
            let place = children.iter().position(|child| child.square == contender.square);
            let child = children.remove(place.expect("the contender is one of the moves"));
            // A null-window result that already reaches beta needs no re-search.
            if contender.score < beta {
                let next = self.enter(node, &child);
                contender.score = -self.pvs(&next, depth, -beta, -alpha.max(best.score))?;
            }
            if contender.score > best.score {
                best = contender;
                if best.score > alpha {
                    improved(best);
                }
            }
            if best.score >= beta {
                return Ok(best);
            }
            let test = NullWindow::new(effort, alpha.max(best.score));
            contender = self.test_moves(node, children, test, best, 0)?;
            if contender.score <= test.alpha {
                return Ok(contender);
            }
        }
    }

    /// Searches a move with a null window. A late move is first searched at reduced depth, and
    /// again at full depth only if that fails high.
    #[inline(always)]
    pub fn test_to_depth(
        &mut self,
        node: &Node,
        child: &Child,
        test: NullWindow,
    ) -> Result<Score, Aborted> {
        let depth = test.effort.depth(node.board.empties()) - 1;
        let (next, child_alpha) = (self.enter(node, child), -test.alpha - Score::TICK);
        let reduction = late_move_reduction(depth, child.rank);
        if reduction > 0 && self.may_prune(&next) {
            let score = -self.null_window(&next, depth - reduction, child_alpha)?;
            if score <= test.alpha {
                return Ok(score);
            }
        }
        Ok(-self.null_window(&next, depth, child_alpha)?)
    }

    /// A null-window search: is the value of the node above `alpha`?
    #[inline(always)]
    pub fn null_window(&mut self, node: &Node, depth: u32, alpha: Score) -> Result<Score, Aborted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                if depth == 0 {
                    return Ok(self.evaluate(node));
                }
                if node.moves.is_empty() {
                    return match self.pass(node) {
                        Some(passed) => {
                            Ok(-self.null_window(&passed, depth, -alpha - Score::TICK)?)
                        }
                        None => Ok(Score::from_discs(node.board.final_score())),
                    };
                }
                let (effort, window) = (Effort::midgame(depth), (alpha, alpha + Score::TICK));
                // Next to the leaves, probing the table costs more than it saves.
                let entry = if depth > 1 { self.table.probe(node.board) } else { None };
                let selectivity = self.context.selectivity;
                if let Some(score) =
                    entry.and_then(|entry| table_cutoff(entry, depth, alpha, selectivity))
                {
                    return Ok(score);
                }
                if let Some(score) = self.probcut(node, alpha, effort)? {
                    return Ok(score);
                }
                let is_reduced =
                    entry.is_none() && depth >= UNKNOWN_REDUCED_FROM && self.may_prune(node);
                let (static_value, depth) = (self.evaluate(node), depth - u32::from(is_reduced));
                let blend = Blend::new(static_value, depth);
                let test = NullWindow::new(Effort::midgame(depth), blend.unblend(alpha));
                if depth == 1 {
                    return Ok(blend.apply(self.best_leaf(node, static_value, test)));
                }
                self.poll()?;
                let best = self.null_window_moves(
                    node,
                    static_value,
                    test,
                    entry.and_then(TableEntry::best),
                )?;
                let score = blend.apply(best.score);
                self.table.store(node.board, TableEntry::new(effort, score, window, best.square));
                Ok(score)
            },
        )
    }

    /// The move loop of a null-window node, in stages. Evaluating moves to order them is most of
    /// the cost, so a likely cut-off is searched before the other moves are evaluated: the hash
    /// move, and then any whose static value is well above `alpha`.
    #[inline(always)]
    fn null_window_moves(
        &mut self,
        node: &Node,
        static_value: Score,
        test: NullWindow,
        hash_move: Option<Square>,
    ) -> Result<Best, Aborted> {
        let first = hash_move.or(node.moves.first()).expect("the node has a move");
        let mut best = Best { score: -Score::INFINITE, square: first };
        if hash_move.is_some() {
            let child = self.child(node.board, first);
            best.score = self.test_to_depth(node, &child, test)?;
            if best.score > test.alpha {
                return Ok(best);
            }
        }
        let depth = test.effort.depth(node.board.empties());
        let convincing = test.alpha + convincing_lead(depth);
        let (mut candidates, mut children) = (Candidates::new(), Children::new());
        self.find_candidates(node, static_value, test, &mut candidates);
        best.score = best.score.max(candidates.pruned_bound);
        for candidate in candidates.iter().filter(|it| Some(it.square) != hash_move) {
            let child = self.uncounted_child(node.board, candidate.square);
            if depth > 2 {
                self.table.prefetch(child.board);
            }
            let value = self.evaluate_candidate(node, candidate, &child);
            if value <= convincing {
                children.push(ranked(child, value));
                continue;
            }
            let score = self.test_to_depth(node, &child, test)?;
            if score > test.alpha {
                return Ok(Best { score, square: child.square });
            }
            best.score = best.score.max(score);
        }
        sort(&mut children);
        // ProbCut leaves so few moves to search that other threads need not wait for the first.
        self.test_moves(node, &children, test, best, 0)
    }

    /// Whether the search of a node may be reduced, or skip moves.
    #[inline(always)]
    pub(super) fn may_prune(&self, node: &Node) -> bool {
        self.context.selectivity < Selectivity::FULL_WIDTH && !node.risks_wipe_out()
    }

    /// The last ply: the best static value of the moves, or the first that is above alpha.
    #[inline(always)]
    fn best_leaf(&mut self, node: &Node, static_value: Score, test: NullWindow) -> Score {
        let mut candidates = Candidates::new();
        self.find_candidates(node, static_value, test, &mut candidates);
        let mut best = candidates.pruned_bound;
        for candidate in candidates.iter() {
            let child = self.uncounted_child(node.board, candidate.square);
            best = best.max(self.evaluate_candidate(node, candidate, &child));
            if best > test.alpha {
                break;
            }
        }
        best
    }
}

/// The child with its sort key: a high static `value` and few replies come first.
#[inline(always)]
fn ranked(child: Child, value: Score) -> Child {
    Child { rank: child.replies.len() as i32 * REPLY_PENALTY - value.0, ..child }
}

/// Sorts by rank, and then makes each rank relative to the first, for the late-move reduction.
#[inline(always)]
fn sort(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| (child.rank, child.square));
    let first = children.first().map_or(0, |child| child.rank);
    children.iter_mut().for_each(|child| child.rank -= first);
}

/// How far above alpha a move's static value must be for it to be searched before the rest are
/// ranked. The deeper the search, the more a better move would save, and the cheaper ranking is in
/// comparison.
#[inline(always)]
fn convincing_lead(depth: u32) -> Score {
    Score(depth.saturating_sub(2) as i32 * 13 * Score::DISC / 8)
}

/// The reduction in plies for a move whose rank is `behind` that of the first.
#[inline(always)]
fn late_move_reduction(depth: u32, behind: i32) -> u32 {
    ((behind / REDUCTION_STEP) as u32).min(depth / 3)
}
