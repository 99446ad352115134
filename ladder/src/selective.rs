//! The search of the rungs that ladder 2 adds: principal variation search with a transposition
//! table, ProbCut and late move reductions, over the network.
//!
//! Because it skips lines, every margin here and the order of moves decide what a rung plays.

use outflank_board::internal::{Board, Kernel, with_kernel};
use outflank_board::{Bitboard, Cpu, Square};

use crate::network::{self, DISC};
use crate::patterns;
use crate::search::{self, INFINITE};

const TABLE_BITS: u32 = 17;
/// A solve of this many empties or fewer is left to the plain search.
const PLAIN_EMPTIES: u32 = 6;
/// Within a solve, boards with this many empties or fewer are searched at full width.
const FULL_WIDTH_EMPTIES: u32 = 10;
/// A solve that begins with this many empties or fewer skips nothing, and so plays perfectly.
const EXACT_EMPTIES: u32 = 16;
/// By how much a shallow search must miss the window to stand in for a deep one.
const MIDGAME_MARGIN: i32 = 5 * DISC / 2;
const SOLVE_MARGIN: i32 = 6 * DISC;
/// The moves after this many are first searched less deeply.
const UNREDUCED_MOVES: usize = 3;
/// The static value's share of a node's value at depth 1, out of `WHOLE`. It is divided by the depth.
const STATIC_SHARE: i32 = 64;
const WHOLE: i32 = 256;

/// The best move of a board that has one, looking `depth` moves ahead.
pub fn best_move(board: Board, depth: u32) -> Square {
    let is_selective = depth < board.empties() || board.empties() > EXACT_EMPTIES;
    with_kernel!(Cpu::default(), |kernel| {
        let mut searcher = Searcher { kernel, table: vec![None; 1 << TABLE_BITS], is_selective };
        let mut search = |depth| {
            searcher.try_moves(board, kernel.legal_moves(board), depth, -INFINITE, INFINITE).1
        };
        // Shallower searches leave their best moves in the table, to be tried first.
        for shallower in (2..depth.min(board.empties() / 2)).step_by(2) {
            search(shallower);
        }
        search(depth.min(board.empties()))
    })
}

/// Mixes a node's static value into that of its best move. The two err in different ways, so the
/// mixture is nearer the truth than either.
#[derive(Clone, Copy)]
struct Blend {
    static_value: i32,
    searched_share: i32,
}

impl Blend {
    #[inline(always)]
    fn apply(self, searched: i32) -> i32 {
        self.static_value + ((searched - self.static_value) * self.searched_share).div_euclid(WHOLE)
    }

    /// The highest searched value whose mixture is at most `bound`.
    #[inline(always)]
    fn undo(self, bound: i32) -> i32 {
        let lead = ((bound + 1 - self.static_value) * WHOLE - 1).div_euclid(self.searched_share);
        (self.static_value + lead).clamp(-INFINITE, INFINITE - 1)
    }
}

/// What a search of one board found.
#[derive(Clone, Copy)]
struct Entry {
    board: Board,
    depth: u32,
    lower: i32,
    upper: i32,
    best: Square,
}

struct Searcher<K> {
    kernel: K,
    /// Each new entry replaces the one in its slot.
    table: Vec<Option<Entry>>,
    is_selective: bool,
}

impl<K: Kernel> Searcher<K> {
    /// The value of a board `depth` moves ahead, or a bound on it if it lies outside the window.
    fn value(&mut self, board: Board, depth: u32, alpha: i32, beta: i32) -> i32 {
        let (kernel, depth) = (self.kernel, depth.min(board.empties()));
        if depth == board.empties() && depth <= PLAIN_EMPTIES {
            const SCALE: i32 = DISC / patterns::DISC;
            let (alpha, beta) = (alpha.div_euclid(SCALE), -(-beta).div_euclid(SCALE));
            return SCALE * search::search(kernel, board, depth, alpha, beta);
        }
        kernel.run(
            #[inline(always)]
            || {
                let moves = kernel.legal_moves(board);
                if moves.is_empty() {
                    return match kernel.legal_moves(board.passed()).is_empty() {
                        true => DISC * board.final_score(),
                        false => -self.value(board.passed(), depth, -beta, -alpha),
                    };
                }
                let static_value =
                    network::evaluate(board, [moves, kernel.legal_moves(board.passed())]);
                if depth == 0 {
                    return static_value;
                }
                let is_null_window = beta == alpha + 1;
                let share = if depth == board.empties() { 0 } else { STATIC_SHARE / depth as i32 };
                let blend = Blend { static_value, searched_share: WHOLE - share };
                let window = (blend.undo(alpha), blend.undo(beta - 1) + 1);
                if is_null_window {
                    if let Some(bound) = self.table_bound(board, depth, window.0) {
                        return blend.apply(bound);
                    }
                    if let Some(bound) = self.probcut(board, static_value, depth, alpha) {
                        return bound;
                    }
                }
                blend.apply(self.try_moves(board, moves, depth, window.0, window.1).0)
            },
        )
    }

    /// A bound on one side of `alpha` that an earlier search has found.
    #[inline(always)]
    fn table_bound(&self, board: Board, depth: u32, alpha: i32) -> Option<i32> {
        let Entry { lower, upper, .. } = self.entry(board).filter(|entry| entry.depth >= depth)?;
        if lower > alpha { Some(lower) } else { (upper <= alpha).then_some(upper) }
    }

    /// A bound on one side of `alpha` that the static value or a shallow search makes very likely.
    #[inline(always)]
    fn probcut(&mut self, board: Board, static_value: i32, depth: u32, alpha: i32) -> Option<i32> {
        let is_solve = depth == board.empties();
        if is_solve && (!self.is_selective || depth <= FULL_WIDTH_EMPTIES) {
            return None;
        }
        let margin = if is_solve { SOLVE_MARGIN } else { MIDGAME_MARGIN };
        let (shallow, lead) = (depth * 5 / 12, static_value - alpha);
        let threshold = alpha + margin * lead.signum();
        let is_cut = match lead.abs() {
            distance if distance > (3 + depth as i32) * DISC => true,
            distance if distance <= margin / 2 || shallow == 0 => false,
            _ => (self.value(board, shallow, threshold, threshold + 1) > threshold) == (lead > 0),
        };
        is_cut.then_some(alpha + i32::from(lead > 0))
    }

    /// [`Self::value`] by a search of a board's `moves`, and the best of them.
    #[inline(always)]
    fn try_moves(
        &mut self,
        board: Board,
        moves: Bitboard,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> (i32, Square) {
        let known = self.entry(board).map(|entry| entry.best);
        let mut best = None::<(i32, Square)>;
        if let Some(square) = known {
            best = Some((self.try_move(board, square, 0, depth, alpha, beta), square));
        }
        // The table's move often ends the search, which saves sorting the others.
        if best.is_none_or(|(value, _)| value < beta) {
            let others = moves.into_iter().filter(|&square| Some(square) != known);
            let mut ranked = Vec::with_capacity(moves.len() as usize);
            for square in others {
                ranked.push((self.rank(self.kernel.play(board, square), depth - 1), square));
            }
            ranked.sort_unstable_by_key(|&(rank, square)| (rank, square.index()));
            for (tried, (_, square)) in (usize::from(known.is_some())..).zip(ranked) {
                let alpha = best.map_or(alpha, |(value, _)| alpha.max(value));
                let value = self.try_move(board, square, tried, depth, alpha, beta);
                // A move that fails low has only a bound, which is no reason to prefer it.
                best = match best {
                    Some((before, kept)) if value <= alpha => Some((before.max(value), kept)),
                    _ => Some((value, square)),
                };
                if value >= beta {
                    break;
                }
            }
        }
        let (value, best) = best.expect("the board has a move");
        let lower = if value > alpha { value } else { -INFINITE };
        let upper = if value < beta { value } else { INFINITE };
        self.table[slot(board)] = Some(Entry { board, depth, lower, upper, best });
        (value, best)
    }

    /// The value of a move, after `tried` others that were likelier to be best.
    #[inline(always)]
    fn try_move(
        &mut self,
        board: Board,
        square: Square,
        tried: usize,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let child = self.kernel.play(board, square);
        if tried > 0 && depth > 1 {
            let is_reduced = tried >= UNREDUCED_MOVES && (4..board.empties()).contains(&depth);
            if is_reduced && -self.value(child, depth - 3, -alpha - 1, -alpha) <= alpha {
                return alpha;
            }
            let bound = -self.value(child, depth - 1, -alpha - 1, -alpha);
            if bound <= alpha || bound >= beta {
                return bound;
            }
        }
        -self.value(child, depth - 1, -beta, -alpha)
    }

    /// Lowest for the child to search first: one that is bad for its mover, or leaves few moves.
    #[inline(always)]
    fn rank(&mut self, child: Board, depth: u32) -> i32 {
        let replies = self.kernel.legal_moves(child);
        let mobility = (replies.len() + (replies & Bitboard::CORNERS).len()) as i32;
        let is_solve = depth == child.empties();
        if depth == 0 || is_solve && depth <= PLAIN_EMPTIES + 1 {
            return mobility;
        }
        let weight = if is_solve { 3 * DISC / 2 } else { DISC / 8 };
        self.value(child, 0, -INFINITE, INFINITE) + weight * mobility
    }

    #[inline(always)]
    fn entry(&self, board: Board) -> Option<Entry> {
        self.table[slot(board)].filter(|entry| entry.board == board)
    }
}

#[inline(always)]
fn slot(board: Board) -> usize {
    let mixed = board.mover.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ board.opponent.bits().rotate_left(32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed >> (u64::BITS - TABLE_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use outflank_board::Position;

    use super::*;
    use crate::Rung;

    #[test]
    fn a_short_solve_finds_a_best_move() {
        let exact = |position: Position| search::value(position.into(), 60, -INFINITE, INFINITE);
        for seed in 0..10 {
            let mut position = Position::START;
            while let Some(mv) = Rung::new(0).unwrap().choose(position, seed) {
                if position.empties() <= 12 && !position.must_pass() {
                    let chosen = position.play(best_move(position.into(), 12).into()).unwrap();
                    assert_eq!(-exact(chosen), exact(position), "{position}");
                }
                position = position.play(mv).unwrap();
            }
        }
    }
}
