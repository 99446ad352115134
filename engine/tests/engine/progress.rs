use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use outflank_board::Position;
use outflank_engine::{Limits, Report, Stop};

use crate::{engine, positions, search};

#[test]
fn interim_reports_change_no_result_and_their_forecast_runs_out() {
    let mut engine = engine(|_| {});
    let mut limits = Limits::default();
    limits.report_every = Some(Duration::ZERO);
    // A lopsided position is solved before there is anything to report.
    let mut positions = positions(20, 17);
    positions.retain(|&position| engine.evaluate(position).discs().abs() < 12.0);
    for &position in &positions[..4] {
        engine.clear();
        let plain = engine.solve(position);
        engine.clear();
        let mut reports = Vec::<Report>::new();
        let watched =
            engine.search(position, &limits, &Stop::default(), |it| reports.push(it.clone()));
        assert_eq!((watched.best(), watched.nodes()), (plain.best(), plain.nodes()));
        assert!(reports.is_sorted_by_key(Report::nodes), "{position}");
        assert!(reports.iter().filter(|report| report.is_interim()).count() > 3, "{position}");
        let shares = Vec::from_iter(reports.iter().map(|report| report.share_done().unwrap()));
        assert!(shares[0] < 0.2 && shares[shares.len() - 1] > 0.6, "{position}: {shares:?}");
        assert_eq!(watched.remaining(), None);
    }
}

#[test]
fn an_estimate_is_near_the_nodes_of_the_solve() {
    let (mut engine, stop) = (engine(|_| {}), Stop::default());
    let mut limits = Limits::default();
    // The forecast is fitted to played games, and is too low after many random moves.
    let play_on = |mut position: Position| {
        while position.empties() > 18 && !position.is_over() {
            let report = search(&mut engine, position, |it| it.depth = Some(3));
            position = position.play(report.best().first_move().unwrap()).unwrap();
        }
        position
    };
    let endgames = Vec::from_iter(positions(10, 54).into_iter().map(play_on));
    let mut ratios = Vec::new();
    for (lines, window) in [(1, limits.window), (1, (-1, 1)), (3, limits.window)] {
        (limits.lines, limits.window) = (lines, window);
        for &position in &endgames {
            let estimate = engine.estimate(position, &limits, &stop);
            assert_eq!(engine.estimate(position, &limits, &stop).nodes, estimate.nodes);
            engine.clear();
            let nodes = engine.search(position, &limits, &stop, |_| {}).nodes();
            ratios.push(estimate.nodes as f64 / nodes as f64);
        }
    }
    let near = ratios.iter().filter(|ratio| (0.5..2.0).contains(*ratio)).count();
    assert!(3 * near >= 2 * ratios.len(), "{ratios:?}");
}

#[test]
fn a_condition_stops_a_search_for_good() {
    let calls = AtomicU32::new(0);
    let stop = Stop::when(move || calls.fetch_add(1, Ordering::Relaxed) == 20);
    let report = engine(|_| {}).search(positions(1, 40)[0], &Limits::default(), &stop, |_| {});
    assert!(stop.is_stopped() && !report.best().is_exact() && report.nodes() < 100_000);
}
