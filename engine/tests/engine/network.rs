use std::collections::{HashMap, HashSet};
use std::fs;

use outflank_board::internal::{Board, Kernel, Scalar};
use outflank_board::{Cpu, Move, Position, Square, Symmetry};
use outflank_engine::internal::{ForecastNetwork, Network, PolicyNetwork, Shape, Weights};
use outflank_engine::{Evaluator, WeightsError};
use rand::{Rng, SeedableRng, rngs::StdRng};

use crate::{calibrated, engine, positions, search};

const BUILT_IN: &[u8] = include_bytes!("../../outflank.weights");

pub fn network() -> Network {
    Weights::from_bytes(BUILT_IN).unwrap().network.unwrap()
}

/// The built-in network as a file before format 3 would have it.
fn without_hashed_patterns() -> Network {
    let real = network();
    let shape = Shape { rows: real.unhashed_rows(), ..*real.shape() };
    let (rows, dense) = (&real.rows()[..shape.rows as usize], real.dense().to_vec());
    Network::new(shape, *real.layout(), None, rows, dense, real.units().to_vec()).unwrap()
}

pub fn without_forecast_network() -> Evaluator {
    Weights { forecast_network: None, ..Weights::from_bytes(BUILT_IN).unwrap() }.into()
}

/// The built-in weights with random bits for a forecast network.
pub fn with_wild_forecasts() -> Evaluator {
    let (weights, mut rng) = (Weights::from_bytes(BUILT_IN).unwrap(), StdRng::seed_from_u64(2));
    let real = weights.forecast_network.as_ref().unwrap();
    let (mut rows, mut head) = (real.rows().to_vec(), *real.head());
    rng.fill(rows.as_flattened_mut());
    rng.fill(bytemuck::bytes_of_mut(&mut head));
    Weights { forecast_network: ForecastNetwork::new(&rows, head).ok(), ..weights }.into()
}

/// The built-in weights with random bits for a policy network.
fn with_wild_policy() -> Evaluator {
    let (weights, mut rng) = (Weights::from_bytes(BUILT_IN).unwrap(), StdRng::seed_from_u64(3));
    let real = weights.policy_network.as_ref().unwrap();
    let (mut rows, mut heads) = (real.rows().to_vec(), real.heads().to_vec());
    rng.fill(rows.as_flattened_mut());
    rng.fill(bytemuck::cast_slice_mut::<_, u8>(&mut heads));
    Weights { policy_network: PolicyNetwork::new(&rows, heads).ok(), ..weights }.into()
}

fn some_positions() -> Vec<Position> {
    (1..60).flat_map(|empties| positions(10, empties)).collect()
}

#[test]
fn vector_kernels_match_the_plain_one_even_where_sums_saturate() {
    let (real, mut rng) = (network(), StdRng::seed_from_u64(1));
    let (mut rows, mut dense) = (real.rows().to_vec(), real.dense().to_vec());
    rng.fill(rows.as_flattened_mut());
    dense.iter_mut().for_each(|dense| rng.fill(dense.0.as_flattened_mut().as_flattened_mut()));
    let (hashed, units) = (real.hashed().copied(), real.units().to_vec());
    let wild = Network::new(*real.shape(), *real.layout(), hashed, &rows, dense, units);
    for network in [wild.unwrap(), without_hashed_patterns(), real] {
        for board in some_positions().into_iter().map(Board::from) {
            let values: Vec<_> = Cpu::available().map(|cpu| network.value_of(board, cpu)).collect();
            assert!(values.iter().all(|&value| value == values[0]), "{board:?}: {values:?}");
        }
    }
}

#[test]
fn forecasts_are_alike_on_every_instruction_set() {
    let boards: Vec<_> = some_positions().into_iter().map(Board::from).collect();
    for evaluator in [Evaluator::learned(), with_wild_forecasts()] {
        let outlooks = |cpu| {
            let mut engine = engine(|it| (it.cpu, it.evaluator) = (cpu, evaluator.clone()));
            [(-7, false), (3, true)].map(|(pivot, ahead)| engine.outlooks(&boards, pivot, ahead))
        };
        let found: Vec<_> = Cpu::available().map(outlooks).collect();
        assert!(found.iter().all(|outlooks| *outlooks == found[0]));
    }
}

#[test]
fn the_forecast_network_saves_nodes_with_20_empties() {
    let problems = fs::read_to_string("../scripts/endgames/tuning.obf").unwrap();
    let nodes = |evaluator: Evaluator| {
        let mut engine = engine(|it| it.evaluator = evaluator);
        let all = problems.lines().map(|line| line[..66].parse::<Position>().unwrap());
        all.filter(|it| it.empties() == 20).map(|it| engine.solve(it).nodes()).sum::<u64>()
    };
    let [learned, linear] = [Evaluator::learned(), without_forecast_network()].map(nodes);
    assert!(learned < linear, "{learned} against {linear}");
}

#[test]
fn in_short_solves_the_forecast_network_is_about_as_good_as_the_linear_forecast() {
    let nodes = |evaluator: Evaluator| {
        let mut engine = engine(|it| it.evaluator = evaluator);
        positions(30, 16).into_iter().map(|it| engine.solve(it).nodes()).sum::<u64>()
    };
    let [learned, linear, wild] =
        [Evaluator::learned(), without_forecast_network(), with_wild_forecasts()].map(nodes);
    assert!(learned < linear + linear / 20, "{learned} against {linear}");
    assert!(learned < wild - wild / 4, "{learned} against {wild}");
}

#[test]
fn even_a_wild_policy_gives_one_search_on_every_instruction_set_and_the_exact_score() {
    let wild = with_wild_policy();
    for position in positions(5, 16) {
        let exact = engine(|_| {}).solve(position).best().score();
        let nodes = |cpu| {
            let mut engine = engine(|it| (it.cpu, it.evaluator) = (cpu, wild.clone()));
            let nodes = search(&mut engine, position, |it| it.depth = Some(8)).nodes();
            assert_eq!(engine.solve(position).best().score(), exact);
            nodes
        };
        assert_eq!(HashSet::<_>::from_iter(Cpu::available().map(nodes)).len(), 1);
    }
}

#[test]
fn the_policy_network_seldom_prunes_the_best_move_as_a_wild_one_does() {
    let problems = fs::read_to_string("../scripts/endgames/tuning.obf").unwrap();
    let best_moves = |evaluator: Evaluator, selectivity| {
        let mut engine = engine(|it| it.evaluator = evaluator);
        let best = |line: &str| {
            let position = line[..66].parse().unwrap();
            let report = search(&mut engine, position, |it| {
                (it.depth, it.selectivity) = (Some(6), selectivity)
            });
            report.best().first_move()
        };
        Vec::from_iter(problems.lines().map(best))
    };
    let unpruned = best_moves(Evaluator::learned(), Some(100));
    let misses = |it| best_moves(it, None).iter().zip(&unpruned).filter(|(a, b)| a != b).count();
    let [learned, wild] = [Evaluator::learned(), with_wild_policy()].map(misses);
    assert!(2 * learned < wild, "{learned} against {wild}");
}

#[test]
fn weights_are_written_in_the_lowest_format_that_holds_them() {
    // Whether there are hashed patterns, a forecast network and a policy network.
    let versions = [
        ([false, false, false], 1),
        ([false, true, false], 2),
        ([true, false, false], 3),
        ([true, false, true], 4),
        ([false, true, true], 4),
    ];
    for (parts @ [is_hashed, forecasts, has_policy], version) in versions {
        let mut weights = Weights::from_bytes(BUILT_IN).unwrap();
        weights.network = Some(if is_hashed { network() } else { without_hashed_patterns() });
        weights.forecast_network.take_if(|_| !forecasts);
        weights.policy_network.take_if(|_| !has_policy);
        let bytes = weights.to_bytes().unwrap();
        let read = Weights::from_bytes(&bytes).unwrap();
        let hashed = read.network.as_ref().unwrap().hashed();
        let found =
            [hashed.is_some(), read.forecast_network.is_some(), read.policy_network.is_some()];
        assert_eq!((bytes[8], found), (version, parts));
        assert!(read.to_bytes().unwrap() == bytes);
    }
}

#[test]
fn a_hashed_row_follows_from_the_states_of_its_squares_in_any_orientation() {
    let (hashed, mut rows) = (*network().hashed().unwrap(), HashMap::new());
    for board in some_positions().into_iter().map(Board::from) {
        let moves = [board, board.passed()].map(|it| Scalar.legal_moves(it));
        for (slot, row) in hashed.rows(board, moves).into_iter().enumerate() {
            let state = |index: usize| {
                let square = Symmetry::ALL[slot % 8].square(Square::from_index(index).unwrap());
                [board.mover, board.opponent, moves[0], moves[1]].map(|it| it.contains(square))
            };
            let squares = (0..32).filter(|index| hashed.masks[slot] >> index & 1 == 1);
            let pattern = (hashed.origins[slot], Vec::from_iter(squares.map(state)));
            assert_eq!(*rows.entry(pattern).or_insert(row), row, "{board:?}");
            assert!(row - hashed.origins[slot] < hashed.sizes[slot]);
        }
    }
    let distinct = HashSet::<_>::from_iter(rows.values()).len();
    assert!(distinct * 10 > rows.len() * 9, "{distinct} rows for {} patterns", rows.len());
}

#[test]
fn indices_updated_by_a_move_give_the_value_computed_from_nothing() {
    let (network, mut engine) = (network(), engine(|_| {}));
    for position in
        some_positions().into_iter().filter(|position| (2..56).contains(&position.empties()))
    {
        // The search transforms the board to this orientation, unless its table says otherwise.
        let position = position.canonical().0;
        engine.clear();
        let report =
            search(&mut engine, position, |it| (it.depth, it.lines) = (Some(1), usize::MAX));
        let mut pairs = Vec::new();
        for line in report.lines().iter().filter(|line| line.score().discs().abs() < 63.9) {
            let mv = line.first_move().unwrap();
            let next = position.play(mv).unwrap();
            if mv != Move::Pass && !next.legal_moves().is_empty() {
                let value = -network.value_of(next.into(), Cpu::default());
                pairs.push((value.discs(), line.score().discs()));
            }
        }
        // Blending shifts all of a position's scores alike.
        let fits = |shift| pairs.iter().all(|&(value, score)| calibrated(value + shift) == score);
        assert!((-4096..4096).any(|units| fits(f64::from(units) / 64.0)), "{position}");
    }
}

#[test]
fn the_built_in_file_packs_to_fit_a_crate_and_is_written_back_unchanged() {
    // A crate may have 10 MB, and the engine's source takes under 0.2 of them.
    let packed = miniz_oxide::deflate::compress_to_vec(BUILT_IN, 6).len();
    assert!(packed <= 9_800_000, "{packed}");
    assert!(Weights::from_bytes(BUILT_IN).unwrap().to_bytes().unwrap() == BUILT_IN);
}

#[test]
fn a_damaged_newer_or_foreign_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = |bytes: &[u8]| {
        fs::write(&file, bytes).unwrap();
        Evaluator::open(&file)
    };
    let changed = |place: usize| {
        let mut bytes = BUILT_IN.to_vec();
        bytes[place] ^= 1;
        bytes
    };
    assert!(open(BUILT_IN).is_ok());
    assert!(matches!(open(b"f5d6"), Err(WeightsError::NotWeights)));
    assert!(matches!(open(&changed(0)), Err(WeightsError::NotWeights)));
    assert!(matches!(
        open(&[&BUILT_IN[..8], &[5], &BUILT_IN[9..]].concat()),
        Err(WeightsError::Version(5))
    ));
    for bytes in [changed(20), changed(BUILT_IN.len() - 1), BUILT_IN[..1000].to_vec()] {
        assert!(matches!(open(&bytes), Err(WeightsError::Damaged(_))));
    }
}
