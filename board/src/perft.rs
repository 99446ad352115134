use crate::board::Board;
use crate::kernel::Kernel;
use crate::{Cpu, Position, with_kernel};

/// Counts the lines of `depth` moves, to check and time move generation. A pass is a move, and
/// a game that ends sooner counts once.
pub fn perft(position: Position, depth: u32, cpu: Cpu) -> u64 {
    with_kernel!(cpu, |kernel| count(kernel, position.into(), depth))
}

fn count<K: Kernel>(kernel: K, board: Board, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    kernel.run(
        #[inline(always)]
        move || {
            let moves = kernel.legal_moves(board);
            if moves.is_empty() {
                let is_over = kernel.legal_moves(board.passed()).is_empty();
                return if is_over { 1 } else { count(kernel, board.passed(), depth - 1) };
            }
            let mut lines = 0;
            for square in moves {
                let child = kernel.play(board, square);
                lines += match depth {
                    // Without a reply the line ends in a pass or is over: either counts once.
                    2 => kernel.legal_moves(child).len().max(1).into(),
                    _ => count(kernel, child, depth - 1),
                };
            }
            lines
        },
    )
}
