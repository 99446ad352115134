use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Bitboard, Color, Cpu, Position, Square};
use outflank_engine::{Evaluator, Line};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use crate::network::{with_wild_forecasts, without_forecast_network};
use crate::{engine, positions, search};

fn minimax(position: Position) -> i32 {
    let scores = position.successors().map(|(_, next)| -minimax(next));
    scores.max().unwrap_or_else(|| Board::from(position).final_score())
}

/// Minimax with nothing but cut-offs and fewest replies first, for more empties than it can take.
fn alpha_beta(board: Board, mut alpha: i32, beta: i32) -> i32 {
    let moves = Scalar.legal_moves(board);
    if moves.is_empty() {
        let is_over = Scalar.legal_moves(board.passed()).is_empty();
        return if is_over {
            board.final_score()
        } else {
            -alpha_beta(board.passed(), -beta, -alpha)
        };
    }
    let mut children: Vec<_> = moves.into_iter().map(|square| Scalar.play(board, square)).collect();
    children.sort_by_cached_key(|&child| Scalar.legal_moves(child).len());
    for child in children {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(child, -beta, -alpha));
        }
    }
    alpha
}

fn true_score(position: Position) -> i32 {
    if position.empties() <= 7 { minimax(position) } else { alpha_beta(position.into(), -64, 64) }
}

/// The line must have this exact score, and must end the game with it.
#[track_caller]
fn assert_proves(position: Position, line: &Line, score: i32) {
    assert_eq!(
        (line.bounds().lower.discs(), line.bounds().upper.discs()),
        (score, score),
        "{position}"
    );
    assert_eq!(line.score().discs(), f64::from(score), "{position}");
    let end = line.moves().iter().fold(position, |position, &mv| position.play(mv).unwrap());
    let sign = if end.side() == position.side() { 1 } else { -1 };
    assert!(end.is_over(), "{position}");
    assert_eq!(sign * Board::from(end).final_score(), score, "{position}");
}

#[test]
fn every_tier_agrees_with_minimax_on_every_instruction_set() {
    let mut engines: Vec<_> = Cpu::available().map(|cpu| engine(|it| it.cpu = cpu)).collect();
    for evaluator in [Evaluator::classic(), without_forecast_network(), with_wild_forecasts()] {
        engines.push(engine(|it| it.evaluator = evaluator));
    }
    for empties in 0..=14 {
        for position in positions(if empties < 11 { 100 } else { 8 }, empties) {
            let score = true_score(position);
            for engine in &mut engines {
                assert_proves(position, engine.solve(position).best(), score);
            }
        }
    }
}

#[test]
fn set_up_boards_that_no_game_reaches_agree_with_minimax() {
    let (mut rng, mut engine) = (StdRng::seed_from_u64(1), engine(|_| {}));
    for round in 0..1500 {
        // Lopsided boards bring passes, wipe-outs and cut-offs by stable discs.
        let empty: Bitboard =
            Square::all().choose_multiple(&mut rng, round % 11).into_iter().collect();
        let share = rng.random_range(0.0..=1.0);
        let black: Bitboard = Square::all().filter(|_| rng.random_bool(share)).collect();
        let position = Position::new(black & !empty, !black & !empty, Color::Black).unwrap();
        assert_proves(position, engine.solve(position).best(), true_score(position));
    }
}

#[test]
fn all_moves_get_their_own_scores_best_first() {
    let mut engine = engine(|_| {});
    for position in [positions(30, 9), positions(4, 13)].concat() {
        let report = search(&mut engine, position, |it| it.lines = usize::MAX);
        assert_eq!(report.lines().len(), position.successors().count());
        assert!(report.lines().is_sorted_by_key(|line| -line.score()));
        for line in report.lines() {
            let next = position.play(line.first_move().unwrap()).unwrap();
            assert_proves(position, line, -true_score(next));
        }
    }
}

#[test]
fn a_window_proves_the_score_inside_it_and_the_side_outside() {
    let mut engine = engine(|_| {});
    for position in [positions(40, 8), positions(6, 13)].concat() {
        let score = true_score(position);
        for (low, high) in [(-1, 1), (-10, 10), (3, 20), (-64, -63), (score - 1, score + 1)] {
            let report = search(&mut engine, position, |it| it.window = (low, high));
            let (lower, upper) =
                (report.best().bounds().lower.discs(), report.best().bounds().upper.discs());
            assert!((lower..=upper).contains(&score), "{position}");
            assert!(lower == upper || upper <= low || lower >= high, "{position} {low} {high}");
        }
    }
}

#[test]
fn a_tiny_dirty_table_and_more_threads_than_cores_change_no_score() {
    let mut clean = engine(|_| {});
    for (threads, hash_mb) in [(1, 0), (16, 0), (16, 1)] {
        let mut dirty = engine(|it| (it.threads, it.hash_mb) = (threads, hash_mb));
        for position in [positions(4, 13), positions(4, 16), positions(2, 18)].concat() {
            // Leave estimates, selective results and an abandoned proof in the table.
            search(&mut dirty, position, |it| it.depth = Some(9));
            search(&mut dirty, position, |it| it.nodes = Some(30_000));
            let score = match position.empties() {
                ..=13 => true_score(position),
                _ => clean.solve(position).best().bounds().lower.discs(),
            };
            assert_proves(position, dirty.solve(position).best(), score);
        }
    }
}

/// Plain alpha-beta would take minutes here. A search makes large choices only below its root, and so
/// none with 20 empties, where a bare proof makes one at once.
#[test]
fn a_large_choice_changes_no_bound() {
    let mut engine = engine(|_| {});
    for position in positions(5, 20) {
        engine.clear();
        let score = engine.solve(position).best().bounds().lower.discs();
        for pivot in [score - 3, score - 1, score + 1].into_iter().filter(|it| it.abs() < 64) {
            let (bound, _) = engine.measure_proof(position.into(), pivot);
            let (low, high) = if score > pivot { (pivot, score) } else { (score, pivot) };
            assert!((low..=high).contains(&bound), "{position} at {pivot}");
        }
    }
}

/// Plain alpha-beta would take minutes here too. Only a search of four million nodes learns
/// corrections, so a solve of all moves is held against a short solve of each.
#[test]
fn corrections_to_the_forecasts_change_no_score() {
    let (mut engine, mut corrected_nodes) = (engine(|_| {}), 0);
    for position in positions(3, 19) {
        engine.clear();
        let all = search(&mut engine, position, |it| it.lines = usize::MAX);
        corrected_nodes += all.nodes().saturating_sub(4_000_000);
        for line in all.lines() {
            engine.clear();
            let reply = engine.solve(position.play(line.first_move().unwrap()).unwrap());
            assert_eq!(line.proven().unwrap(), -reply.best().proven().unwrap(), "{position}");
        }
    }
    assert!(corrected_nodes > 10_000_000, "{corrected_nodes}");
}

#[test]
fn an_unfinished_solve_claims_only_true_bounds() {
    let mut engine = engine(|_| {});
    for position in positions(6, 16) {
        engine.clear();
        let full = engine.solve(position);
        for tenths in 0..20 {
            engine.clear();
            let cut =
                search(&mut engine, position, |it| it.nodes = Some(full.nodes() * tenths / 10));
            assert!(cut.best().bounds().contains(full.best().bounds().lower.discs()));
        }
    }
}

#[test]
fn a_simulation_repeats_itself_and_finds_the_score_sooner_with_more_threads() {
    let position = positions(1, 18)[0];
    let simulate = |threads| {
        let (report, ticks) = engine(|it| it.threads = threads).simulate(position);
        (report.best().proven().unwrap(), report.nodes(), ticks)
    };
    let ((score, nodes, ticks), eight) = (simulate(1), simulate(8));
    assert_eq!((engine(|_| {}).solve(position).nodes(), ticks), (nodes, nodes));
    assert_eq!(simulate(8), eight);
    let (small, small_ticks) = engine(|it| it.threads = 8).simulate(positions(1, 14)[0]);
    assert_eq!(small.nodes(), small_ticks, "a small solve starts no threads");
    assert!(eight.0 == score && eight.1 / 8 <= eight.2 && eight.2 < ticks / 2, "{eight:?} {ticks}");
}

/// More than eight moves take a second round of vector lanes, and an order that differed between
/// instruction sets would show in the nodes.
#[test]
fn every_instruction_set_solves_with_the_same_nodes() {
    let positions = [positions(300, 11), positions(20, 14)].concat();
    assert!(positions.iter().any(|it| it.empties() == 11 && it.legal_moves().len() > 8));
    let nodes = |cpu| {
        let mut engine = engine(|it| it.cpu = cpu);
        positions.iter().map(|&position| engine.solve(position).nodes()).collect::<Vec<_>>()
    };
    let by_cpu: Vec<_> = Cpu::available().map(nodes).collect();
    assert!(by_cpu.iter().all(|nodes| *nodes == by_cpu[0]));
}
