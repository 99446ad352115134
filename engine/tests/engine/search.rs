use std::time::Duration;

use outflank_board::{Bounds, Cpu, Position, internal::Board};
use outflank_engine::internal::Network;
use outflank_engine::{Engine, EngineError, Evaluator, Limits, Options, Score, Stop, explain};

use crate::{calibrated, engine, network::network, positions, search};

#[test]
fn every_instruction_set_visits_the_same_nodes_run_after_run() {
    let positions = [positions(2, 45), positions(2, 28), positions(3, 17)].concat();
    let visit = |engine: &mut Engine| {
        let outcome = |&position| {
            engine.clear();
            let report = search(engine, position, |it| it.level = Some(9));
            (report.nodes(), report.best().clone())
        };
        positions.iter().map(outcome).collect::<Vec<_>>()
    };
    let mut first = engine(|_| {});
    let expected = visit(&mut first);
    assert_eq!(visit(&mut first), expected);
    for cpu in Cpu::available() {
        assert_eq!(visit(&mut engine(|it| it.cpu = cpu)), expected, "{cpu}");
    }
}

#[test]
fn depth_one_blends_the_best_static_value_with_the_root_and_looks_no_further() {
    let mut engine = engine(|it| it.evaluator = Evaluator::classic());
    let value = |next| explain(next).iter().fold(Score::default(), |sum, term| sum - term.value);
    for position in positions(50, 44) {
        if position.must_pass() || position.successors().any(|(_, next)| next.must_pass()) {
            continue;
        }
        let best = position.successors().map(|(_, next)| value(next)).max().unwrap();
        let report = search(&mut engine, position, |it| it.depth = Some(1));
        let blend = (164.0 * best.discs() - 92.0 * value(position).discs()) / 256.0;
        let expected = calibrated((64.0 * blend).floor() / 64.0);
        assert_eq!(report.best().score().discs(), expected, "{position}");
        assert_eq!(report.nodes(), u64::from(position.legal_moves().len()));
    }
}

#[test]
fn a_board_with_more_moves_than_any_game_is_searched_whole() {
    let position: Position =
        "--X--X---OXOO-OO-XX--XO--X----X--OXOO-O--OXXXXO---O-OXO--------- X".parse().unwrap();
    for threads in [1, 4] {
        let mut engine = engine(|it| it.threads = threads);
        let report =
            search(&mut engine, position, |it| (it.depth, it.lines) = (Some(7), usize::MAX));
        assert_eq!(report.lines().len(), 34);
    }
}

#[test]
fn each_limit_ends_a_search_with_a_legal_move_that_is_not_called_exact() {
    let position = positions(1, 40)[0];
    let limits: [fn(&mut Limits); 5] = [
        |it| it.depth = Some(5),
        |it| it.level = Some(5),
        |it| it.nodes = Some(0),
        |it| it.time = Some(Duration::from_millis(5)),
        |it| it.target_time = Some(Duration::from_millis(5)),
    ];
    for (limit, threads) in limits.into_iter().flat_map(|limit| [(limit, 1), (limit, 3)]) {
        let report = search(&mut engine(|it| it.threads = threads), position, limit);
        assert!(position.play(report.best().first_move().unwrap()).is_ok());
        assert_eq!(report.best().bounds(), Bounds::UNKNOWN);
    }
    let nodes = search(&mut engine(|_| {}), position, |it| it.nodes = Some(50_000)).nodes();
    assert!((50_000..51_000).contains(&nodes), "{nodes}");
}

#[test]
fn a_stop_ends_a_search_that_has_no_limit() {
    let (stop, mut depths) = (Stop::default(), Vec::new());
    let mut engine = engine(|it| it.threads = 4);
    let report = engine.search(Position::START, &Limits::default(), &stop, |iteration| {
        depths.push(iteration.best().depth());
        if iteration.best().depth() >= 8 {
            stop.stop();
        }
    });
    assert!(depths.is_sorted() && depths[0] == 1, "{depths:?}");
    assert!(report.best().depth() >= 8 && !report.best().is_exact());
}

#[test]
fn an_impossible_set_up_is_an_error() {
    for (threads, hash_mb) in [(0, 1), (5000, 1), (1, usize::MAX)] {
        let mut options = Options::with_evaluator(Evaluator::classic());
        (options.threads, options.hash_mb) = (threads, hash_mb);
        assert!(Engine::new(options).is_err());
    }
}

/// Negamax with no pruning of any kind. Each node blends in its static value as the engine's do.
fn full_width(network: &Network, position: Position, depth: u32) -> i32 {
    if position.is_over() {
        return 64 * Board::from(position).final_score();
    }
    let own = (network.value_of(position.into(), Cpu::default()).discs() * 64.0) as i32;
    if depth == 0 && !position.must_pass() {
        return own;
    }
    let below = depth - u32::from(!position.must_pass());
    let best =
        position.successors().map(|(_, next)| -full_width(network, next, below)).max().unwrap();
    if position.must_pass() || best.abs() == 64 * 64 {
        return best;
    }
    own + ((best - own) * (256 - 92 / depth as i32)).div_euclid(256)
}

#[test]
fn selectivity_100_gives_the_score_of_a_full_width_search() {
    let (mut engine, network) = (engine(|_| {}), network());
    for (empties, depth) in [(55, 6), (44, 4), (30, 3), (18, 5), (9, 6)] {
        for position in positions(8, empties).into_iter().map(|it| it.canonical().0) {
            // What a selective search leaves in the table must not be believed.
            search(&mut engine, position, |it| it.depth = Some(depth + 1));
            let report = search(&mut engine, position, |it| {
                (it.depth, it.selectivity) = (Some(depth), Some(100))
            });
            let expected = calibrated(f64::from(full_width(&network, position, depth)) / 64.0);
            assert_eq!(report.best().score().discs(), expected, "{position}");
            assert_eq!(report.best().confidence(), 100);
        }
    }
}

#[test]
fn a_selectivity_is_rounded_up_and_leaves_a_solve_unproven() {
    let (mut engine, position) = (engine(|_| {}), positions(1, 16)[0]);
    for (asked, given) in [(1, 63), (73, 73), (90, 95), (99, 99), (100, 100)] {
        for depth in [Some(5), None] {
            let report = search(&mut engine, position, |it| {
                (it.depth, it.selectivity) = (depth, Some(asked))
            });
            assert_eq!(report.best().confidence(), given);
            assert_eq!(report.best().is_exact(), depth.is_none() && asked == 100);
        }
    }
}

#[test]
fn a_panic_in_any_thread_ends_the_search_with_an_error() {
    // Every worker reads the clock, and only the test's own thread has a name.
    let clocks: [fn() -> Duration; 2] = [
        || std::thread::current().name().map(|_| Duration::ZERO).expect("the clock broke"),
        || {
            thread_local!(static READINGS: std::cell::Cell<u32> = Default::default());
            let readings = READINGS.replace(READINGS.get() + 1);
            assert!(readings != 200 || std::thread::current().name().is_none(), "the clock broke");
            Duration::ZERO
        },
    ];
    for clock in clocks {
        let mut engine = engine(|it| (it.threads, it.clock) = (4, clock));
        let mut limits = Limits::default();
        limits.time = Some(Duration::MAX);
        let result = engine.try_search(Position::START, &limits, &Stop::default(), |_| {});
        assert!(matches!(result, Err(EngineError::Panicked(text)) if text == "the clock broke"));
        assert!(engine.solve(positions(1, 16)[0]).best().is_exact());
    }
}
