//! The rules as a user of the crate meets them.

use outflank_board::*;
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

fn random_game(seed: u64) -> Game {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut game = Game::default();
    while let Some((mv, _)) = game.position().successors().choose(&mut rng) {
        game.play(mv).unwrap();
    }
    game
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn the_start_is_standard() {
    let text = "---------------------------OX------XO--------------------------- X";
    assert_eq!(Position::START.to_string(), text);
    assert_eq!(text.to_lowercase().replace('-', ". ").parse(), Ok(Position::START));
    let moves = ["d3", "c4", "f5", "e6"].map(square).into_iter().collect();
    assert_eq!(Position::START.legal_moves(), moves);
}

#[test]
fn bad_boards_name_their_fault() {
    let parse = |text: String| text.parse::<Position>().unwrap_err();
    assert_eq!(parse("-".repeat(64)), ParsePositionError::Length(64));
    assert_eq!(parse("-".repeat(65)), ParsePositionError::Side('-'));
    assert_eq!(
        parse(format!("-é{}X", "-".repeat(62))),
        ParsePositionError::Square(square("b1"), 'é')
    );
}

#[test]
fn illegal_moves_say_why() {
    let play = |name: &str| Position::START.play(name.parse().unwrap());
    assert_eq!(play("d4"), Err(IllegalMove::Occupied(square("d4"))));
    assert_eq!(play("A1"), Err(IllegalMove::NoFlips(square("a1"))));
    assert_eq!(play("pass"), Err(IllegalMove::NeedlessPass));
    assert_eq!(random_game(0).play(Move::Pass), Err(IllegalMove::GameOver));
}

#[test]
fn a_wipe_out_gives_the_empty_squares_to_the_winner() {
    let mut game = Game::default();
    for name in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ') {
        game.play_square(square(name)).unwrap();
    }
    let outcome = game.position().outcome().unwrap();
    assert_eq!((outcome.discs(Color::Black), outcome.discs(Color::White)), (13, 0));
    assert_eq!((outcome.score(Color::Black), outcome.score(Color::White)), (64, -64));
    assert_eq!(outcome.winner(), Some(Color::Black));
}

#[test]
fn games_replay_without_their_passes_and_undo_to_the_start() {
    let mut passes = 0;
    for game in (0..100).map(random_game) {
        let mut replay = Game::default();
        for square in game.moves().filter_map(Move::square) {
            let before = replay.clone();
            assert!(replay.play_square(self::square("d4")).is_err());
            assert_eq!(replay, before);
            replay.play_square(square).unwrap();
        }
        assert_eq!(replay, game);
        passes += std::iter::from_fn(|| replay.undo()).filter(|&mv| mv == Move::Pass).count();
        assert_eq!(replay, Game::default());
    }
    assert!(passes > 10);
}

#[test]
fn symmetries_preserve_the_rules() {
    let images: Bitboard =
        Symmetry::ALL.iter().map(|symmetry| symmetry.square(square("b1"))).collect();
    assert_eq!(images.len(), 8);
    for &(position, mv) in random_game(1).history() {
        for symmetry in Symmetry::ALL {
            let image = position.transformed(symmetry);
            assert_eq!(image.transformed(symmetry.inverse()), position);
            assert_eq!(image.canonical().0, position.canonical().0);
            let next = position.play(mv).unwrap().transformed(symmetry);
            assert_eq!(image.play(symmetry.of_move(mv)), Ok(next));
        }
    }
}

#[test]
fn stable_discs_keep_their_colour() {
    for game in (0..500).map(random_game) {
        for color in [Color::Black, Color::White] {
            let mut stable = Bitboard::EMPTY;
            for position in game.history().iter().map(|turn| turn.0).chain([game.position()]) {
                stable |= position.stable_discs(color);
                assert_eq!(stable & position.discs(color), stable, "{position}");
            }
            if game.position().empties() == 0 {
                assert_eq!(stable, game.position().discs(color));
            }
        }
    }
}
