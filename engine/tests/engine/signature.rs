//! The games of `outflank bench`, for a target for which only the engine is built.

use outflank_board::Position;
use outflank_engine::Options;

use crate::{engine, search};

#[test]
#[ignore = "scripts/check/arm.sh runs it, and gives the signature"]
fn the_games_of_the_benchmark_take_the_nodes_of_the_signature() {
    let (mut engine, mut nodes) = (engine(|it| it.hash_mb = Options::default().hash_mb), 0);
    for opening in ["f5 d6 c3 d3 c4", "f5 f6 e6 f4 e3", "f5 f4 e3 f6 d3", "f5 d6 c5 f4 e3 c6"] {
        let moves = opening.split(' ').map(|name| name.parse().unwrap());
        let mut position = moves.fold(Position::START, |before, mv| before.play(mv).unwrap());
        engine.clear();
        while !position.is_over() {
            let report = search(&mut engine, position, |it| it.level = Some(13));
            nodes += report.nodes();
            position = position.play(report.best().first_move().unwrap()).unwrap();
        }
    }
    assert_eq!(Ok(nodes.to_string()), std::env::var("SIGNATURE"));
}
