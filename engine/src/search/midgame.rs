//! Principal variation search to a fixed depth, with ProbCut and late-move reductions.
//!
//! Scores are fail-soft: one outside the window is a bound on the true value.

use outflank_board::{Bitboard, Square};

use super::team::{Best, Test};
use super::{Aborted, Child, Children, Node, Worker, effort::Effort};
use crate::{Score, eval::kernels::NetworkKernel, table::Entry};

/// Below this depth, a look in the table costs more than it saves.
const TABLE_FROM_DEPTH: u32 = 3;
/// Of two moves of like value, the one with fewer replies is quicker to search.
const REPLY_PENALTY: i32 = Score::DISC / 4;
/// For each this much that a move seems behind the best, it is searched one move less deep.
const REDUCTION_STEP: i32 = 4 * Score::DISC;

/// Kinds of square, the most promising first: corners, all that do not touch one, and the rest.
const SQUARE_KINDS: [Bitboard; 3] = {
    let (corners, beside) = (Bitboard::CORNERS.bits(), Bitboard::CORNERS.neighbors().bits());
    [Bitboard::CORNERS, Bitboard::from_bits(!(corners | beside)), Bitboard::from_bits(beside)]
};

impl<K: NetworkKernel> Worker<'_, K> {
    /// The value of a node whose score is expected between `alpha` and `beta`.
    pub fn value(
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
                        Some(passed) => Ok(-self.value(&passed, depth, -beta, -alpha)?),
                        None => Ok(Score::from_discs(node.board.final_score())),
                    };
                }
                self.poll()?;
                let hint = self.table.probe(node.board).and_then(Entry::best);
                let mut children = Children::new();
                self.rank_by_value(node, node.moves, depth, &mut children)?;
                if let Some(place) = children.iter().position(|child| Some(child.square) == hint) {
                    children[..=place].rotate_right(1);
                }
                let mut best = Best { score: -Score::INFINITE, square: children[0].square };
                for (index, child) in children.iter().enumerate() {
                    let test =
                        Test { effort: Effort::midgame(depth), alpha: alpha.max(best.score) };
                    let score = self.value_move(node, child, test, beta, index == 0)?;
                    if score > best.score {
                        best = Best { score, square: child.square };
                        if score >= beta {
                            break;
                        }
                    }
                }
                self.table.store(
                    node.board,
                    Entry::new(Effort::midgame(depth), best.score, (alpha, beta), best.square),
                );
                Ok(best.score)
            },
        )
    }

    /// The value of a move. Unless it is the `favourite`, it must first pass the cheaper test.
    #[inline(always)]
    pub fn value_move(
        &mut self,
        node: &Node,
        child: &Child,
        test: Test,
        beta: Score,
        favourite: bool,
    ) -> Result<Score, Aborted> {
        let depth = test.effort.depth(node.board.empties()) - 1;
        if !favourite && depth > 0 {
            let score = self.test_to_depth(node, child, test)?;
            if score <= test.alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.value(&self.enter(node, child), depth, -beta, -test.alpha)?)
    }

    /// Tests a move with a null window: first less deeply if it ranks far behind the best.
    #[inline(always)]
    pub fn test_to_depth(
        &mut self,
        node: &Node,
        child: &Child,
        test: Test,
    ) -> Result<Score, Aborted> {
        let depth = test.effort.depth(node.board.empties()) - 1;
        let (next, bar) = (self.enter(node, child), -test.alpha - Score::TICK);
        let reduction = late_move_reduction(depth, child.rank);
        if reduction > 0 {
            let score = -self.probe(&next, depth - reduction, bar)?;
            if score <= test.alpha {
                return Ok(score);
            }
        }
        Ok(-self.probe(&next, depth, bar)?)
    }

    /// A null-window search: is the value of the node above `alpha`?
    #[inline(always)]
    pub fn probe(&mut self, node: &Node, depth: u32, alpha: Score) -> Result<Score, Aborted> {
        self.kernel.run(
            #[inline(always)]
            move || {
                if depth == 0 {
                    return Ok(self.evaluate(node));
                }
                if node.moves.is_empty() {
                    return match self.pass(node) {
                        Some(passed) => Ok(-self.probe(&passed, depth, -alpha - Score::TICK)?),
                        None => Ok(Score::from_discs(node.board.final_score())),
                    };
                }
                let (effort, window) = (Effort::midgame(depth), (alpha, alpha + Score::TICK));
                let entry =
                    if depth >= TABLE_FROM_DEPTH { self.table.probe(node.board) } else { None };
                if let Some(score) = entry.and_then(|entry| entry.cutoff(effort, window)) {
                    return Ok(score);
                }
                if let Some(is_above) = self.predict(node, alpha, effort)? {
                    return Ok(if is_above { window.1 } else { alpha });
                }
                if depth == 1 {
                    return Ok(self.probe_leaves(node, alpha));
                }
                self.poll()?;
                let best =
                    self.probe_moves(node, Test { effort, alpha }, entry.and_then(Entry::best))?;
                if depth >= TABLE_FROM_DEPTH {
                    self.table
                        .store(node.board, Entry::new(effort, best.score, window, best.square));
                }
                Ok(best.score)
            },
        )
    }

    /// The table's move often refutes, and then the others need not even be ranked.
    #[inline(always)]
    fn probe_moves(
        &mut self,
        node: &Node,
        test: Test,
        hint: Option<Square>,
    ) -> Result<Best, Aborted> {
        let first = hint.or(node.moves.first()).expect("the node has a move");
        let mut best = Best { score: -Score::INFINITE, square: first };
        let mut moves = node.moves;
        if hint.is_some() {
            let child = self.child(node.board, first);
            best.score = self.test_to_depth(node, &child, test)?;
            if best.score > test.alpha {
                return Ok(best);
            }
            moves ^= first.bitboard();
        }
        let mut children = Children::new();
        self.rank_by_value(node, moves, test.effort.depth(node.board.empties()), &mut children)?;
        self.test_moves(node, &children, test, best, usize::from(hint.is_none()))
    }

    #[inline(always)]
    fn probe_leaves(&mut self, node: &Node, alpha: Score) -> Score {
        let mut best = -Score::INFINITE;
        for kind in SQUARE_KINDS {
            for square in node.moves & kind {
                let child = self.child(node.board, square);
                best = best.max(-self.evaluate(&self.enter(node, &child)));
                if best > alpha {
                    return best;
                }
            }
        }
        best
    }

    /// Makes `moves` and sorts them. A child's rank is how far it seems to be behind the first.
    #[inline(always)]
    fn rank_by_value(
        &mut self,
        node: &Node,
        moves: Bitboard,
        depth: u32,
        children: &mut Children,
    ) -> Result<(), Aborted> {
        for square in moves {
            let mut child = self.child(node.board, square);
            if depth > TABLE_FROM_DEPTH {
                self.table.prefetch(child.board);
            }
            child.rank = self.evaluate(&self.enter(node, &child)).0
                + child.replies.len() as i32 * REPLY_PENALTY;
            children.push(child);
        }
        children.sort_unstable_by_key(|child| (child.rank, child.square));
        let first = children.first().map_or(0, |child| child.rank);
        children.iter_mut().for_each(|child| child.rank -= first);
        Ok(())
    }
}

/// How many moves less deep to search a move first, if it ranks `behind` the first.
#[inline(always)]
fn late_move_reduction(depth: u32, behind: i32) -> u32 {
    ((behind / REDUCTION_STEP) as u32).min(depth / 3)
}
