//! Every kernel against a plain walk along the rays.

use outflank_board::internal::{Board, Kernel, Playout, last_move_gain, with_kernel};
use outflank_board::{Bitboard, Cpu, Position, Square, perft};
use rand::{Rng, SeedableRng, rngs::StdRng};

fn walk_rays(board: Board, square: Square) -> Bitboard {
    let mut flips = Bitboard::EMPTY;
    for (right, down) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
        let step = |from: &Square| {
            Square::new(
                from.column().wrapping_add_signed(right),
                from.row().wrapping_add_signed(down),
            )
        };
        let mut run = Bitboard::EMPTY;
        for next in std::iter::successors(step(&square), step) {
            if board.mover.contains(next) {
                flips |= run;
            }
            if !board.opponent.contains(next) {
                break;
            }
            run |= next.bitboard();
        }
    }
    flips
}

fn random_squares(rng: &mut StdRng) -> Bitboard {
    let density = rng.random_range(0.0..=1.0);
    Square::all().filter(|_| rng.random_bool(density)).collect()
}

#[test]
fn moves_and_flips_match_a_ray_walk() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..5000 {
        let (occupied, own) = (random_squares(&mut rng), random_squares(&mut rng));
        let board = Board { mover: occupied & own, opponent: occupied & !own };
        let empty: Vec<_> = board.empty_squares().into_iter().collect();
        let flips: Vec<_> = empty.iter().map(|&square| walk_rays(board, square)).collect();
        let legal = empty.iter().zip(&flips).filter(|(_, flips)| !flips.is_empty());
        let moves: Bitboard = legal.map(|(&square, _)| square).collect();
        for cpu in Cpu::available() {
            with_kernel!(cpu, |kernel| {
                assert_eq!(kernel.legal_moves(board), moves, "{cpu} {board:?}");
                if !empty.is_empty() {
                    let lanes = [(); 4].map(|()| rng.random_range(0..empty.len()));
                    let (squares, flips) =
                        (lanes.map(|lane| empty[lane]), lanes.map(|lane| flips[lane]));
                    let made = kernel.siblings(board, squares, 4);
                    let replies =
                        squares.map(|square| kernel.legal_moves(kernel.play(board, square)));
                    assert_eq!((made.flips, made.replies), (flips, replies), "{cpu} {board:?}");
                }
                for (&square, &flips) in empty.iter().zip(&flips) {
                    assert_eq!(kernel.flips(board, square), flips, "{cpu} {board:?} {square}");
                }
            });
        }
    }
}

#[test]
fn the_gain_of_the_last_move_matches_a_ray_walk() {
    let mut rng = StdRng::seed_from_u64(2);
    for _ in 0..1000 {
        let own = random_squares(&mut rng);
        for square in Square::all() {
            let occupied = !square.bitboard();
            let board = Board { mover: occupied & own, opponent: occupied & !own };
            let expected =
                match [board, board.passed()].map(|it| walk_rays(it, square).len() as i32) {
                    [0, 0] => 0,
                    [0, other] => -2 * other - 1,
                    [own, _] => 2 * own + 1,
                };
            assert_eq!(last_move_gain(board.mover, square), expected, "{board:?} {square}");
        }
    }
}

/// The final score by minimax, and the moves that it makes.
fn play_out(board: Board, has_passed: bool) -> Playout {
    let made = board.empty_squares().into_iter().map(|square| (square, walk_rays(board, square)));
    let made = made.filter(|(_, flips)| !flips.is_empty());
    let finishes: Vec<_> =
        made.map(|(square, flips)| play_out(board.after(square, flips), false)).collect();
    match finishes.iter().map(|finish| -finish.score).max() {
        Some(score) => Playout { score, moves: finishes.iter().map(|it| it.moves + 1).sum() },
        None if has_passed => Playout { score: board.final_score(), moves: 0 },
        None => {
            let finish = play_out(board.passed(), true);
            Playout { score: -finish.score, ..finish }
        }
    }
}

#[test]
fn the_last_two_moves_match_minimax_on_every_pair_of_squares() {
    let mut rng = StdRng::seed_from_u64(3);
    for first in Square::all() {
        for second in Square::all().filter(|&second| second != first).flat_map(|it| [it; 12]) {
            let (own, occupied) =
                (random_squares(&mut rng), !(first.bitboard() | second.bitboard()));
            let board = Board { mover: occupied & own, opponent: occupied & !own };
            let expected = play_out(board, false);
            for cpu in Cpu::available() {
                let found = with_kernel!(cpu, |kernel| kernel.last_two(board, [first, second]));
                assert_eq!(found, expected, "{cpu} {board:?}");
            }
        }
    }
}

#[test]
fn perft_gives_the_known_counts() {
    for cpu in Cpu::available() {
        let counts: Vec<_> = (0..=9).map(|depth| perft(Position::START, depth, cpu)).collect();
        assert_eq!(counts, [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288], "{cpu}");
    }
}
