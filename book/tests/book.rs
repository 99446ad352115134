//! The book against plain references, its file against damage, and Edax's format byte by byte.

use std::collections::HashSet;
use std::{fs, thread};

use outflank_board::{Game, Move, Position, Symmetry};
use outflank_book::{Book, BookFile, Error, Growth, Preference, opening_name};
use outflank_book::{Learning, import_edax};
use outflank_engine::{Engine, Evaluator, Options, Stop};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};
use tempfile::{TempDir, tempdir};

/// Black must pass after these moves.
const BEFORE_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";
const WIPE_OUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";

fn game(moves: &str) -> Game {
    let mut game = Game::default();
    moves.split_whitespace().for_each(|name| game.play(name.parse().unwrap()).unwrap());
    game
}

fn random_game(length: usize, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::default(), StdRng::seed_from_u64(seed));
    for _ in 0..length {
        if let Some((mv, _)) = game.position().successors().choose(&mut rng) {
            game.play(mv).unwrap();
        }
    }
    game
}

fn engine() -> Engine {
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.hash_mb = 1;
    Engine::new(options).unwrap()
}

fn open(folder: &TempDir) -> BookFile {
    BookFile::open(folder.path().join("a.book")).unwrap()
}

fn learn(file: &mut BookFile, games: &[Game]) -> usize {
    file.learn(games, &mut engine(), 2, &Stop::default()).unwrap()
}

fn learned(games: &[Game]) -> Book {
    let folder = tempdir().unwrap();
    let mut file = open(&folder);
    learn(&mut file, games);
    file.book().clone()
}

fn growth(positions: usize) -> Growth {
    let mut growth = Growth::default();
    (growth.positions, growth.level) = (positions, 3);
    growth
}

fn grow(file: &mut BookFile, positions: usize) {
    file.grow(&growth(positions), &mut [engine(), engine()], &Stop::default(), |_| {}).unwrap();
}

/// Checks every position that links lead to from the start, and returns how many there are.
fn check_negamax(book: &Book) -> usize {
    let (mut seen, mut open) = (HashSet::new(), vec![Position::START]);
    while let Some(position) = open.pop() {
        if !seen.insert(position.canonical().0) {
            continue;
        }
        let moves = book.moves(position);
        let has_leaf = moves.iter().any(|mv| !mv.is_link());
        assert!(has_leaf || moves.len() == position.successors().count(), "{position}");
        for link in moves.iter().filter(|mv| mv.is_link()) {
            let child = position.play(link.mv()).unwrap();
            let result = child.outcome().map(|outcome| outcome.score(child.side()).into());
            assert_eq!(
                -link.value().discs(),
                result.unwrap_or_else(|| book.moves(child)[0].value().discs())
            );
            open.push(child);
        }
    }
    seen.len()
}

#[test]
fn learning_backs_values_up_through_passes_and_finished_games() {
    let with_pass = game(&format!("{BEFORE_A_PASS} pass e3"));
    let mut games: Vec<_> = (0..20).map(|seed| random_game(8, seed)).collect();
    games.extend([with_pass, game(WIPE_OUT)]);
    let book = learned(&games);
    assert_eq!(check_negamax(&book), book.len());

    let pass = book.moves(game(BEFORE_A_PASS).position());
    assert_eq!((pass.len(), pass[0].mv(), pass[0].is_link()), (1, Move::Pass, true));
    assert_eq!(book.moves(game(WIPE_OUT).history()[8].0)[0].value().discs(), 64.0);
}

#[test]
fn all_images_of_a_position_have_the_same_moves() {
    let game = random_game(12, 1);
    let book = learned(std::slice::from_ref(&game));
    for &(position, _) in game.history() {
        let moves = |symmetry: Symmetry| -> HashSet<_> {
            let moves = book.moves(position.transformed(symmetry)).into_iter();
            moves
                .map(|mv| (symmetry.inverse().of_move(mv.mv()), mv.value().discs().to_bits()))
                .collect()
        };
        assert!(moves(Symmetry::IDENTITY).len() >= 2);
        assert!(Symmetry::ALL.into_iter().all(|it| moves(it) == moves(Symmetry::IDENTITY)));
    }
}

#[test]
fn only_something_new_is_written() {
    let folder = tempdir().unwrap();
    let (mut file, games, stop) = (open(&folder), [game("f5 d6")], Stop::default());
    stop.stop();
    assert_eq!(file.learn(&games, &mut engine(), 2, &stop).unwrap(), 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert_eq!(learn(&mut file, &games), 3);
    assert_eq!(learn(&mut file, &[game("d3 c5")]), 0);
}

#[test]
fn a_deeper_search_wins_a_merge_in_either_order() {
    let folders = [tempdir().unwrap(), tempdir().unwrap()];
    let [mut shallow, mut deep] = folders.each_ref().map(open);
    learn(&mut shallow, &[game("f5 d6")]);
    deep.learn(&[game("f5 d6")], &mut engine(), 5, &Stop::default()).unwrap();
    let expected = deep.book().clone();
    deep.add(shallow.book()).unwrap();
    shallow.add(&expected).unwrap();
    assert_eq!([shallow.book(), deep.book()], [&expected; 2]);
}

#[test]
fn an_overlay_keeps_only_what_was_learned() {
    let (folder, base) = (tempdir().unwrap(), learned(&[random_game(20, 2), game("f5 f6")]));
    let path = folder.path().join("new/folder/a.book");
    let mut file = BookFile::overlay(base.clone(), &path).unwrap();
    let searched = learn(&mut file, &[game("f5 f6 e6 f4 e3")]);
    assert_eq!(Book::open(&path).unwrap().len(), searched);
    assert_eq!(check_negamax(file.book()), base.len() + 3);
    assert_eq!(BookFile::overlay(base, &path).unwrap().book(), file.book());
}

#[test]
fn writers_that_share_a_file_lose_nothing() {
    let folder = tempdir().unwrap();
    let games: Vec<_> = (0..24).map(|seed| random_game(10, seed)).collect();
    thread::scope(|scope| {
        for share in games.chunks(6) {
            let mut file = open(&folder);
            scope.spawn(move || share.chunks(1).map(|game| learn(&mut file, game)).sum::<usize>());
        }
    });
    assert_eq!(open(&folder).book().len(), learned(&games).len());
}

#[test]
fn a_failed_write_leaves_the_old_book() {
    let folder = tempdir().unwrap();
    let mut file = open(&folder);
    learn(&mut file, &[game("f5")]);
    let mut permissions = fs::metadata(file.path().unwrap()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file.path().unwrap(), permissions).unwrap();
    assert!(matches!(file.add(&learned(&[game("f5 d6")])), Err(Error::Io(_))));
    assert_eq!([file.book().len(), open(&folder).book().len()], [2, 2]);
}

#[test]
fn every_damaged_file_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let (mut file, path) = (open(&folder), folder.path().join("a.book"));
    learn(&mut file, &[game("f5 d6")]);
    let (sound, book) = (fs::read(&path).unwrap(), file.book().clone());
    for index in 0..sound.len() {
        let mut altered = sound.clone();
        altered[index] ^= 2;
        fs::write(&path, &altered).unwrap();
        match (index, file.add(&book).unwrap_err()) {
            (0..8, Error::NotABook)
            | (8..12, Error::Version { .. })
            | (12.., Error::Damaged(_)) => {}
            (_, error) => panic!("byte {index}: {error}"),
        }
        assert_eq!(fs::read(&path).unwrap(), altered);
        fs::write(&path, &sound[..index]).unwrap();
        assert!(Book::open(&path).is_err(), "cut at {index}");
    }
}

/// The most links in a row from a position. The best line would be a poor measure of growth, since
/// the last position to be added can change which line that is.
fn longest_line(book: &Book, position: Position) -> usize {
    let links = book.moves(position).into_iter().filter(|mv| mv.is_link());
    links.map(|link| 1 + longest_line(book, position.play(link.mv()).unwrap())).max().unwrap_or(0)
}

#[test]
fn growth_stops_at_its_size_and_goes_on_later() {
    let folder = tempdir().unwrap();
    for size in [1, 2, 51, 600] {
        grow(&mut open(&folder), size);
        let file = open(&folder);
        assert_eq!([file.book().len(), check_negamax(file.book())], [size; 2]);
    }
    assert!(longest_line(open(&folder).book(), Position::START) > 10);
}

#[test]
fn narrow_growth_takes_lines_further() {
    let [wide, narrow] = [false, true].map(|is_narrow| {
        let (folder, mut growth) = (tempdir().unwrap(), growth(600));
        let mut file = open(&folder);
        growth.is_narrow = is_narrow;
        file.grow(&growth, &mut [engine()], &Stop::default(), |_| {}).unwrap();
        assert_eq!(check_negamax(file.book()), 600);
        longest_line(file.book(), Position::START)
    });
    assert!(narrow > wide, "{narrow} moves against {wide}");
}

#[test]
fn stopped_growth_is_saved() {
    let (folder, stop) = (tempdir().unwrap(), Stop::default());
    let progress = |size| {
        if size >= 20 {
            stop.stop();
        }
    };
    open(&folder).grow(&growth(usize::MAX), &mut [engine()], &stop, progress).unwrap();
    assert!((20..30).contains(&open(&folder).book().len()));
}

#[test]
fn the_built_in_book_is_sound() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/outflank.book");
    assert_eq!(Book::open(path).unwrap(), Book::built_in());
    // A few more positions are reached only by transpositions from lines that the book lacks.
    assert!(check_negamax(&Book::built_in()) >= 200_000);
    assert!(fs::metadata(path).unwrap().len() <= 4_000_000);
}

/// An Edax book. Each position has the moves to it, and scored moves of which the last is its leaf.
fn edax_book(positions: &[(&str, &[(&str, i8)])]) -> Vec<u8> {
    let mut bytes = b"XADEKOOB\x04\x04".to_vec();
    bytes.resize(38, 0);
    bytes.extend((positions.len() as u32).to_le_bytes());
    for (line, moves) in positions {
        let (position, symmetry) = game(line).position().canonical();
        bytes.extend(position.discs(position.side()).bits().to_le_bytes());
        bytes.extend(position.discs(!position.side()).bits().to_le_bytes());
        bytes.extend([0; 22].into_iter().chain([moves.len() as u8 - 1, 21]));
        for (name, score) in *moves {
            let square = symmetry.of_move(name.parse().unwrap()).square();
            bytes.extend([*score as u8, square.map_or(64, |square| square.index() as u8)]);
        }
    }
    bytes
}

/// After f5, White has a draw in d6, a disc less in f6 and six less in f4.
fn three_replies() -> Vec<u8> {
    edax_book(&[
        ("f5", &[("d6", 0), ("f6", -1), ("f4", -6)]),
        ("f5 d6", &[("c3", 0)]),
        ("f5 f6", &[("e6", 1)]),
    ])
}

fn choices(book: &Book, margin: f64, contempt: f64) -> String {
    let (mut choice, mut rng) = (Preference::default(), StdRng::seed_from_u64(0));
    (choice.margin, choice.contempt) = (margin, contempt);
    let chosen = (0..64).filter_map(|_| book.choose(game("f5").position(), &choice, &mut rng));
    let mut names: Vec<_> = chosen.map(|mv| mv.mv().to_string()).collect();
    names.sort();
    names.dedup();
    names.join(" ")
}

#[test]
fn the_choice_keeps_to_its_margin_and_honours_contempt() {
    let book = Book::read_edax(&three_replies()[..]).unwrap();
    assert_eq!(choices(&book, 0.0, 0.0), "d6");
    assert_eq!(choices(&book, 1.0, 0.0), "d6 f6");
    assert_eq!(choices(&book, 6.0, 0.0), "d6 f4 f6");
    assert_eq!(choices(&book, 0.0, 2.0), "f6");
    assert_eq!(choices(&book, 1.0, -1.0), "d6");
}

#[test]
fn a_refuted_leaf_is_not_played_for_want_of_another_move() {
    let bytes = edax_book(&[("f5", &[("d6", 0)]), ("f5 d6", &[("c3", 20)])]);
    assert_eq!(choices(&Book::read_edax(&bytes[..]).unwrap(), 0.0, 0.0), "");
}

#[test]
fn an_edax_link_to_a_missing_position_becomes_the_leaf() {
    let bytes = edax_book(&[("f5", &[("d6", 0), ("f4", -6)])]);
    assert_eq!(choices(&Book::read_edax(&bytes[..]).unwrap(), 64.0, 0.0), "d6");
}

#[test]
fn a_trip_through_edax_only_rounds_the_values() {
    let games = [game(&format!("{BEFORE_A_PASS} pass")), game(WIPE_OUT), random_game(30, 3)];
    let (book, mut bytes) = (learned(&games), Vec::new());
    book.write_edax(&mut bytes).unwrap();
    let copy = Book::read_edax(&bytes[..]).unwrap();
    assert_eq!(copy.len(), book.len());
    for &(position, _) in games.iter().flat_map(Game::history) {
        let moves = |book: &Book| -> HashSet<_> {
            book.moves(position)
                .iter()
                .map(|mv| (mv.mv(), mv.value().discs().round() as i32))
                .collect()
        };
        assert_eq!(moves(&copy), moves(&book));
    }
}

#[test]
fn a_damaged_edax_book_is_refused_or_usable() {
    let (sound, mut rng) = (three_replies(), StdRng::seed_from_u64(0));
    // A book may lack one whole position of those that its header counts.
    let is_read = |&length: &usize| Book::read_edax(&sound[..length]).is_ok();
    assert_eq!(Vec::from_iter((0..sound.len()).filter(is_read)), [sound.len() - 42]);
    let mut refused = 0;
    for _ in 0..1000 {
        let mut bytes = sound.clone();
        bytes[rng.random_range(0..sound.len())] = rng.random();
        match Book::read_edax(&bytes[..]) {
            Ok(book) => book.write_edax(Vec::new()).unwrap(),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 30);
}

#[test]
fn an_edax_book_with_a_wrong_count_or_an_illegal_leaf_is_read_with_a_warning() {
    let expected = Book::read_edax(&three_replies()[..]).unwrap();
    for count in [2, 4] {
        let mut bytes = three_replies();
        bytes[38] = count;
        let (book, warnings) = import_edax(&bytes[..]).unwrap();
        assert!(book == expected && warnings[0].contains("but it has 3"), "{warnings:?}");
    }
    let bytes = edax_book(&[("f5", &[("d6", 0), ("a1", 9)]), ("f5 d6", &[("c3", 0)])]);
    let (book, warnings) = import_edax(&bytes[..]).unwrap();
    assert!(choices(&book, 64.0, 0.0) == "d6" && warnings[0].ends_with("left out: 1"));
    let bytes = edax_book(&[("f5", &[("a1", 0)][..]); 20]);
    assert!(matches!(Book::read_edax(&bytes[..]), Err(Error::Damaged(_))));
}

#[test]
fn edax_gets_a_finished_games_score_as_its_leaf_and_no_level_above_60() {
    let folder = tempdir().unwrap();
    let (mut file, mut bytes) = (open(&folder), Vec::new());
    let end = Game::new(game(WIPE_OUT).position());
    file.learn(&[end], &mut engine(), 64, &Stop::default()).unwrap();
    file.book().write_edax(&mut bytes).unwrap();
    assert_eq!((bytes[18], &bytes[42 + 38..]), (60, &[0, 60, -64_i8 as u8, 65][..]));
}

#[test]
fn each_position_of_many_games_is_searched_once() {
    let (folder, games) =
        (tempdir().unwrap(), Vec::from_iter((0..200).map(|it| random_game(6, it))));
    let mut file = open(&folder);
    assert_eq!(learn(&mut file, &games), check_negamax(file.book()));
}

#[test]
fn a_small_addition_is_backed_up_through_every_transposition() {
    let folder = tempdir().unwrap();
    let mut file = open(&folder);
    learn(&mut file, &Vec::from_iter((0..400).map(|seed| random_game(7, seed))));
    for seed in 400..420 {
        file.learn(&[random_game(9, seed)], &mut engine(), 4, &Stop::default()).unwrap();
        assert_eq!(check_negamax(file.book()), file.book().len());
    }
}

#[test]
fn a_position_for_study_is_valued_but_not_played_until_it_is_searched_in_full() {
    let (folder, mut learning) = (tempdir().unwrap(), Learning::new(2));
    (learning.moves, learning.least_games, learning.is_study_only) = (2, 2, true);
    ["f5 d6 c3", "d3 c5 f6", "f5 f4 e3"].map(game).iter().for_each(|game| learning.add(game));
    let mut file = open(&folder);
    file.learn_with(&learning, &mut engine(), &Stop::default(), |_, _| {}).unwrap();
    assert_eq!(check_negamax(file.book()), 3);
    assert_eq!(choices(open(&folder).book(), 64.0, 0.0), "");
    grow(&mut file, 30);
    assert!(choices(file.book(), 64.0, 0.0).contains("d6"));
}

#[test]
fn openings_are_named_in_any_orientation_and_order() {
    for (moves, name) in [
        ("f5", None),
        ("f5 d6 c3 d3 c4", Some("Tiger")),
        ("f5 d6 c4 d3 c3", Some("Tiger")),
        ("c4 e3 f6 e6 f5 c5", Some("Tiger")),
        ("d3 c3 c4", Some("Diagonal")),
    ] {
        assert_eq!(opening_name(&game(moves)), name, "{moves}");
    }
}
