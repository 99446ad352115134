//! A principal variation search at full width. It returns the minimax value, so its order of
//! moves decides only its speed.

use outflank_board::internal::{Board, Kernel, with_kernel};
use outflank_board::{Bitboard, Cpu};

use crate::patterns::{DISC, evaluate};

/// Beyond every value.
pub const INFINITE: i32 = 1 << 20;
/// Nearer the leaves than this, sorting the moves costs more than it saves.
const SORT_FROM_DEPTH: u32 = 2;
const SORT_FROM_EMPTIES: u32 = 6;
/// Farther from the leaves than this, moves are sorted by a search and not by their static value.
const LOOK_AHEAD_FROM_DEPTH: u32 = 5;

/// The value of a board `depth` moves ahead, or a bound on it if it lies outside the window.
/// Passes do not count as moves.
pub fn value(board: Board, depth: u32, alpha: i32, beta: i32) -> i32 {
    with_kernel!(Cpu::default(), |kernel| search(kernel, board, depth, alpha, beta))
}

/// [`value`] with a kernel that is already chosen.
pub fn search(kernel: impl Kernel, board: Board, depth: u32, alpha: i32, beta: i32) -> i32 {
    kernel.run(
        #[inline(always)]
        move || {
            let moves = kernel.legal_moves(board);
            if moves.is_empty() {
                return match kernel.legal_moves(board.passed()).is_empty() {
                    true => DISC * board.final_score(),
                    false => -search(kernel, board.passed(), depth, -beta, -alpha),
                };
            }
            if depth == 0 {
                return evaluate(board, [moves, kernel.legal_moves(board.passed())]);
            }
            let children = moves.into_iter().map(|square| kernel.play(board, square));
            if depth < SORT_FROM_DEPTH || board.empties() < SORT_FROM_EMPTIES {
                return best_of(kernel, children, depth - 1, alpha, beta);
            }
            let mut ranked = Vec::with_capacity(moves.len() as usize);
            for child in children {
                ranked.push((rank(kernel, child, depth - 1), child));
            }
            ranked.sort_unstable_by_key(|&(rank, _)| rank);
            best_of(kernel, ranked.iter().map(|&(_, child)| child), depth - 1, alpha, beta)
        },
    )
}

/// The value of the best of the boards that a position's moves lead to.
#[inline(always)]
fn best_of(
    kernel: impl Kernel,
    children: impl Iterator<Item = Board>,
    depth: u32,
    alpha: i32,
    beta: i32,
) -> i32 {
    let mut best = -INFINITE;
    for child in children {
        let alpha = alpha.max(best);
        // A later move is probably worse, which a null window shows most cheaply.
        let is_probe = best > -INFINITE && depth >= SORT_FROM_DEPTH;
        let mut value =
            -search(kernel, child, depth, if is_probe { -alpha - 1 } else { -beta }, -alpha);
        if is_probe && alpha < value && value < beta {
            value = -search(kernel, child, depth, -beta, -value);
        }
        best = best.max(value);
        if best >= beta {
            break;
        }
    }
    best
}

/// Lowest for the child to search first: one that is bad for its mover, or leaves few moves.
#[inline(always)]
fn rank(kernel: impl Kernel, child: Board, depth: u32) -> i32 {
    let replies = kernel.legal_moves(child);
    let mobility = (replies.len() + (replies & Bitboard::CORNERS).len()) as i32;
    if depth >= child.empties() && child.empties() < 2 * SORT_FROM_EMPTIES {
        return mobility;
    }
    let look_ahead = if depth >= LOOK_AHEAD_FROM_DEPTH && depth < child.empties() { 2 } else { 0 };
    search(kernel, child, look_ahead, -INFINITE, INFINITE) + DISC * mobility / 2
}

#[cfg(test)]
mod tests {
    use outflank_board::{Move, Position};

    use super::*;
    use crate::Rung;

    fn minimax(position: Position, depth: u32) -> i32 {
        if depth == 0 || position.is_over() {
            return value(position.into(), 0, -INFINITE, INFINITE);
        }
        let after = |(mv, child)| -minimax(child, depth - u32::from(mv != Move::Pass));
        position.successors().map(after).max().unwrap()
    }

    #[test]
    fn the_search_finds_the_minimax_value() {
        for seed in 0..5 {
            let mut position = Position::START;
            while let Some(mv) = Rung::new(0).unwrap().choose(position, seed) {
                let depth = if position.empties() <= 8 { 8 } else { 3 };
                let found = value(position.into(), depth, -INFINITE, INFINITE);
                assert_eq!(found, minimax(position, depth), "{position}");
                position = position.play(mv).unwrap();
            }
        }
    }
}
