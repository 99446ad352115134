//! Every version of the ladder is frozen. If a pinned value here changes, published ratings lose their
//! meaning: undo the change, and leave the value as it is.

use outflank_board::{Color, Game};
use outflank_ladder::{Chance, Trial, TrialGame, balanced_opening};
use outflank_ladder::{Ladder, Rung};

/// [`games_of`] each rung of version 1.
const PINNED: [u32; 16] = [
    757471264, 2624021824, 2380187884, 618778020, 1260359744, 2101994428, 2908485940, 4207764268,
    4207465961, 1684397117, 3967896670, 3241333310, 1058050512, 2297508125, 3199325025, 3997402072,
];

fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn transcript(game: &Game) -> String {
    game.moves().map(|mv| mv.to_string()).collect()
}

fn finish(game: &mut TrialGame, agent: Rung, seed: u64) {
    game.advance();
    while let Some(mv) = agent.choose(game.game().position(), seed) {
        game.play(mv).unwrap();
        game.advance();
    }
}

/// The checksum of some games of a rung against itself.
fn games_of(rung: Rung) -> u32 {
    let mut chance = Chance::new(&[rung.number() as u64]);
    let play = |seed| {
        let mut game = TrialGame::new(balanced_opening(&mut chance), Color::Black, rung, seed);
        finish(&mut game, rung, seed);
        transcript(game.game())
    };
    let count = if rung.number() <= 11 { 10 } else { 1 };
    checksum((0..count).map(play).collect::<String>().as_bytes())
}

#[test]
fn the_weights_and_ratings_are_those_of_version_1() {
    assert_eq!(checksum(include_bytes!("../ladder.weights")), 638499406);
    assert_eq!(
        Ladder::V1.rungs().map(|rung| rung.rating() as i32).collect::<Vec<_>>(),
        [0, 141, 288, 486, 685, 849, 998, 1181, 1319, 1457, 1695, 1884, 2045, 2192, 2333, 2426]
    );
}

#[test]
fn each_rung_plays_the_games_of_version_1() {
    assert_eq!(Ladder::V1.rungs().map(games_of).collect::<Vec<_>>(), PINNED);
}

#[test]
fn the_weights_and_ratings_are_those_of_version_2() {
    assert_eq!(checksum(include_bytes!("../network.weights")), 2304134059);
    let added = Ladder::V2.rungs().skip(16).map(|rung| rung.rating() as i32);
    assert_eq!(added.collect::<Vec<_>>(), [2597, 2725, 2852, 3009]);
}

#[test]
fn each_added_rung_plays_the_games_of_version_2() {
    assert_eq!(
        Ladder::V2.rungs().skip(16).map(games_of).collect::<Vec<_>>(),
        [380163288, 4021767513, 2583249905, 4115878740]
    );
}

#[test]
fn a_trial_pairs_its_games_and_finds_the_rating_of_a_rung() {
    let (agent, mut trial, mut played) = (Rung::new(4).unwrap(), Trial::new(Ladder::V1, 201, 1), 0);
    while let mut round = trial.next_round()
        && !round.is_empty()
    {
        for [black, white] in round.as_chunks().0 {
            assert_eq!((black.game(), black.rung()), (white.game(), white.rung()));
            assert_eq!((black.agent(), white.agent()), (Color::Black, Color::White));
        }
        for game in &mut round {
            finish(game, agent, played);
            trial.record(game);
            played += 1;
        }
    }
    let estimate = trial.estimate();
    assert_eq!(played, 201);
    assert!((45.0..80.0).contains(&estimate.error), "{estimate:?}");
    assert!((estimate.rating - agent.rating()).abs() < estimate.error, "{estimate:?}");
}
