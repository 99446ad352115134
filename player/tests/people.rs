//! The model of people.

use outflank_board::{Color, Move, Position, Symmetry};
use outflank_engine::{Engine, Options};
use outflank_player::{People, PeopleError, Skill};
use rand::{SeedableRng, rngs::StdRng};

const FILE: &[u8] = include_bytes!("../outflank.people");

fn engine() -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    Engine::new(options).unwrap()
}

fn after(moves: &str) -> Position {
    let play = |position: Position, mv: &str| position.play(mv.parse().unwrap()).unwrap();
    moves.split(' ').fold(Position::START, play)
}

#[test]
fn shares_cover_the_legal_moves_and_follow_mirror_images() {
    let (people, mut engine, mut rng) = (People::default(), engine(), StdRng::seed_from_u64(1));
    for skill in [None, Skill::new(1), Skill::new(10)] {
        let mut position = Position::START;
        for symmetry in Symmetry::ALL.into_iter().cycle() {
            let shares = people.shares(&mut engine, position, skill);
            let mirrored = people.shares(&mut engine, position.transformed(symmetry), skill);
            assert_eq!(shares.iter().len(), position.successors().count());
            for (mv, _) in position.successors() {
                assert!(shares.of(mv) > 0.0);
                assert_eq!(shares.of(mv), mirrored.of(symmetry.of_move(mv)), "{position} {mv}");
            }
            let Some(mv) = shares.draw(&mut rng) else { break };
            assert!((shares.iter().map(|(_, share)| share).sum::<f64>() - 1.0).abs() < 1e-9);
            position = position.play(mv).unwrap();
        }
        assert!(position.is_over());
    }
}

#[test]
fn moves_are_drawn_as_often_as_their_shares_say() {
    let shares = People::default().shares(&mut engine(), after("f5 d6"), Skill::new(2));
    let mut rng = StdRng::seed_from_u64(1);
    let draws = Vec::from_iter((0..10_000).map(|_| shares.draw(&mut rng).unwrap()));
    for (mv, share) in shares.iter() {
        let count = draws.iter().filter(|&&drawn| drawn == mv).count();
        assert!((count as f64 / 10_000.0 - share).abs() < 0.02, "{mv}");
    }
}

#[test]
fn tournament_players_know_the_tiger_and_shun_the_parallel_opening() {
    let (people, mut engine) = (People::default(), engine());
    let mut share =
        |moves, mv: &str| people.shares(&mut engine, after(moves), None).of(mv.parse().unwrap());
    assert!(share("f5", "f4") < 0.1);
    assert!(share("f5 d6 c3 d3", "c4") > 0.8);
}

#[test]
fn a_persons_own_games_outweigh_the_model_in_every_orientation() {
    let (position, rare) = (after("f5"), "f4".parse().unwrap());
    let person = People::default().with_openings([(position, rare); 3]);
    assert_ne!(person.checksum(), People::default().checksum());
    for symmetry in Symmetry::ALL {
        let shares = person.shares(&mut engine(), position.transformed(symmetry), None);
        assert!((0.75..0.8).contains(&shares.of(Move::Play(symmetry.square(rare)))));
    }
}

#[test]
fn a_file_that_is_not_a_sound_model_is_refused_with_the_reason() {
    let refusal = |bytes: &[u8]| People::from_bytes(bytes).err();
    let changed = |index: usize| {
        let mut bytes = FILE.to_vec();
        bytes[index] ^= 2;
        bytes
    };
    assert!(FILE.len() <= 2_000_000);
    assert_eq!(refusal(FILE), None);
    assert_eq!(refusal(b"f5d6"), Some(PeopleError::NotAModel));
    assert_eq!(refusal(&changed(8)), Some(PeopleError::Version(3)));
    assert_eq!(refusal(&changed(5000)), Some(PeopleError::Damaged));
    for length in [8, 15, 16, 5000, FILE.len() - 5] {
        assert_eq!(refusal(&FILE[..length]), Some(PeopleError::Damaged), "{length}");
    }
}

#[test]
fn a_skill_adapts_by_one_step_within_the_scale() {
    let next = |skill, winner| Skill::new(skill).unwrap().adapted(Color::White, winner).number();
    let (won, lost) = (Some(Color::White), Some(Color::Black));
    assert_eq!(
        [next(4, won), next(4, None), next(4, lost), next(1, lost), next(10, won)],
        [5, 4, 3, 1, 10]
    );
}
