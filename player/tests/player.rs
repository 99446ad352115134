//! The player as a front end sees it.

use std::collections::HashSet;

use outflank_board::{Color, Game, Position};
use outflank_book::Book;
use outflank_engine::{Engine, Evaluator, Options, Stop};
use outflank_player::{Player, Settings, Skill, Valuation};

/// Black can play only h8.
const LAST_MOVE: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X";

fn player(settings: Settings) -> Player {
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.hash_mb = 4;
    Player::new(Engine::new(options).unwrap(), settings)
}

fn player_with_book() -> Player {
    let mut settings = Settings::default();
    settings.limits.level = Some(2);
    settings.fixed_book = Some(Book::built_in());
    settings.seed = Some(1);
    player(settings)
}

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

#[test]
fn no_value_of_a_draw_makes_it_leave_an_even_line_for_a_lost_one() {
    for draw_value in [-100.0, -1.0, 1.0, 100.0] {
        let mut player = player_with_book();
        player.set_draw_value(draw_value);
        for _ in 0..20 {
            let mut position = Position::START;
            while let Some(best) = player.book().unwrap().moves(position).first().copied() {
                let choice = player.choose(position, None, &Stop::default());
                if choice.nodes == 0 && best.value().discs() > -0.5 {
                    assert!(choice.score.is_none_or(|score| score > -1.0), "{position}");
                }
                position = position.play(choice.mv).unwrap();
            }
        }
    }
}

#[test]
fn a_hint_leads_with_the_book_and_searches_only_for_what_that_lacks() {
    let (mut player, mut position, mut mixed) = (player_with_book(), Position::START, 0);
    while player.hint(position, 1, &Stop::default(), |_| {}).report().is_none() {
        let favourite = player.book().unwrap().moves(position)[0].mv();
        let [one, all] =
            [1, 64].map(|count| player.hint(position, count, &Stop::default(), |_| {}));
        assert!(one.moves() == &all.moves()[..1]);
        assert_eq!(
            (one.moves()[0].mv(), all.moves().len()),
            (favourite, position.successors().count())
        );
        mixed += usize::from(all.moves().iter().any(|it| matches!(it, Valuation::Search(_))));
        position = position.play(favourite).unwrap();
    }
    assert!(mixed > 0);
}
