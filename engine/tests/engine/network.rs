use std::fs;

use outflank_board::internal::Board;
use outflank_board::{Cpu, Move, Position};
use outflank_engine::internal::{ForecastNetwork, Network, Weights};
use outflank_engine::{Evaluator, WeightsError};
use rand::{Rng, SeedableRng, rngs::StdRng};

use crate::{engine, positions, search};

const BUILT_IN: &[u8] = include_bytes!("../../outflank.weights");

pub fn network() -> Network {
    Weights::from_bytes(BUILT_IN).unwrap().network.unwrap()
}

/// The built-in weights as a file of format 1 has them.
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

fn some_positions() -> Vec<Position> {
    (1..60).flat_map(|empties| positions(10, empties)).collect()
}

#[test]
fn vector_kernels_match_the_plain_one_even_where_sums_saturate() {
    let (real, mut rng) = (network(), StdRng::seed_from_u64(1));
    let (mut rows, mut dense) = (real.rows().to_vec(), real.dense().to_vec());
    rng.fill(rows.as_flattened_mut());
    dense.iter_mut().for_each(|dense| rng.fill(dense.0.as_flattened_mut().as_flattened_mut()));
    let wild = Network::new(*real.shape(), *real.layout(), &rows, dense, real.units().to_vec());
    for network in [wild.unwrap(), real] {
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
fn the_forecast_network_saves_nodes() {
    let nodes = |evaluator: Evaluator| {
        let mut engine = engine(|it| it.evaluator = evaluator);
        positions(30, 16).into_iter().map(|it| engine.solve(it).nodes()).sum::<u64>()
    };
    assert!(nodes(Evaluator::learned()) < nodes(without_forecast_network()));
}

#[test]
fn weights_without_a_forecast_network_are_written_in_format_1() {
    let bytes = <&Weights>::from(&without_forecast_network()).to_bytes().unwrap();
    assert_eq!((bytes[8], BUILT_IN[8]), (1, 2));
    assert!(Weights::from_bytes(&bytes).unwrap().forecast_network.is_none());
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
        // Blending shifts all of a position's scores alike.
        let mut common_shift = None;
        for line in report.lines().iter().filter(|line| line.score().discs().abs() < 63.9) {
            let mv = line.first_move().unwrap();
            let next = position.play(mv).unwrap();
            if mv != Move::Pass && !next.legal_moves().is_empty() {
                let shift = line.score() + network.value_of(next.into(), Cpu::default());
                assert_eq!(shift, *common_shift.get_or_insert(shift), "{position}");
            }
        }
    }
}

#[test]
fn the_built_in_file_is_small_and_is_written_back_unchanged() {
    assert!(BUILT_IN.len() <= 14_000_000);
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
    assert!(matches!(open(&changed(8)), Err(WeightsError::Version(3))));
    for bytes in [changed(20), changed(BUILT_IN.len() - 1), BUILT_IN[..1000].to_vec()] {
        assert!(matches!(open(&bytes), Err(WeightsError::Damaged(_))));
    }
}
