use std::collections::HashSet;

use outflank_board::{Color, Game, Position};
use outflank_engine::Stop;
use outflank_protocol::{Settings, Skill};

use crate::{LAST_MOVE, player};

/// A game between two skills, Black's first.
fn game(skills: [u8; 2], seed: u64) -> Game {
    let mut settings = Settings::default();
    settings.seed = Some(seed);
    let (mut player, mut game) = (player(settings), Game::default());
    while !game.position().is_over() {
        player.set_skill(Skill::new(skills[usize::from(game.position().side() == Color::White)]));
        game.play(player.choose(game.position(), None, &Stop::default()).mv).unwrap();
    }
    game
}

#[test]
fn skills_run_from_1_to_10() {
    assert!((0..=u8::MAX).filter(|&number| Skill::new(number).is_some()).eq(1..=10));
}

#[test]
fn games_vary_unless_the_seed_is_the_same() {
    let games: HashSet<_> = [1, 2, 3, 1].map(|seed| game([8, 8], seed)).into();
    assert_eq!(games.len(), 3);
}

#[test]
fn a_high_skill_beats_a_low_one() {
    let winner = |seed| game([2, 9], seed).position().outcome().unwrap().winner();
    assert!((0..10).filter(|&seed| winner(seed) == Some(Color::White)).count() >= 8);
}

#[test]
fn a_forced_move_takes_no_search() {
    let position: Position = LAST_MOVE.parse().unwrap();
    let choice = player(Settings::default()).choose(position, None, &Stop::default());
    assert_eq!((choice.mv, choice.nodes), ("h8".parse().unwrap(), 0));
}
