//! Counting, listing, trimming and proofs.

use std::collections::{HashMap, HashSet};

use outflank_board::{Game, Position};
use outflank_book::{Book, BookFile, Growth, Selection};
use outflank_engine::{Engine, Evaluator, Options, Score, Stop};
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};
use tempfile::tempdir;

fn engine() -> Engine {
    let mut options = Options::with_evaluator(Evaluator::classic());
    options.hash_mb = 4;
    Engine::new(options).unwrap()
}

fn grown(positions: usize) -> Book {
    let (folder, mut growth) = (tempdir().unwrap(), Growth::default());
    (growth.positions, growth.level) = (positions, 3);
    let mut file = BookFile::open(folder.path().join("a")).unwrap();
    file.grow(&growth, &mut [engine()], &Stop::default(), |_| {}).unwrap();
    file.book().clone()
}

fn selection(depth: Option<u32>, loss: Option<i32>, positions: Option<usize>) -> Selection {
    let mut selection = Selection::default();
    (selection.depth, selection.loss) = (depth, loss.map(Score::from_discs));
    selection.positions = positions;
    selection
}

/// Each position that links reach from the start, with its least loss, by plain relaxation.
fn losses(book: &Book) -> HashMap<Position, Score> {
    let (mut losses, mut open) = (HashMap::new(), vec![(Position::START, Score::default())]);
    while let Some((position, loss)) = open.pop() {
        let position = position.canonical().0;
        if losses.get(&position).is_some_and(|&known| known <= loss) {
            continue;
        }
        losses.insert(position, loss);
        let moves = book.moves(position);
        for link in moves.iter().filter(|mv| mv.is_link()) {
            open.push((position.play(link.mv()).unwrap(), loss + moves[0].value() - link.value()));
        }
    }
    losses
}

/// The book after its values have been backed up afresh from its leaves.
fn backed_up(book: &Book) -> Book {
    let folder = tempdir().unwrap();
    let mut file = BookFile::open(folder.path().join("a")).unwrap();
    (0..2).for_each(|_| file.add(book).unwrap());
    file.book().clone()
}

#[test]
fn a_trimmed_book_keeps_the_selected_positions_and_all_their_values() {
    let book = grown(800);
    let all = losses(&book);
    let count = |depth: u32, most: i32| {
        let is_kept = |(it, loss): (&Position, &Score)| {
            60 - it.empties() <= depth && *loss <= Score::from_discs(most)
        };
        all.iter().filter(|&it| is_kept(it)).count()
    };
    for (selection, size) in [
        (selection(Some(6), None, None), count(6, 999)),
        (selection(None, Some(0), None), count(60, 0)),
        (selection(Some(9), Some(2), None), count(9, 2)),
        (selection(None, None, Some(100)), 100),
    ] {
        let trimmed = book.trimmed(None, &selection);
        let kept = losses(&trimmed);
        assert!([trimmed.len(), kept.len()] == [size; 2] && size < 700, "{selection:?}");
        assert_eq!(backed_up(&trimmed), trimmed);
        for &position in kept.keys() {
            let (before, after) = (book.moves(position), trimmed.moves(position));
            assert_eq!(after[0].value(), before[0].value());
            let has = |mv, value| before.iter().any(|it| (it.mv(), it.value()) == (mv, value));
            assert!(after.iter().all(|known| has(known.mv(), known.value())));
        }
    }
}

#[test]
fn the_lines_go_on_from_each_selected_position_once_and_begin_with_the_best() {
    let book = grown(400);
    for selection in [Selection::default(), selection(None, Some(1), None)] {
        let (mut branches, mut lines) = (HashMap::<_, HashSet<_>>::new(), Vec::new());
        let visited = book.visit_lines(Position::START, &selection, |line| {
            let mut game = Game::default();
            for known in line {
                let routes = branches.entry(game.position().canonical().0).or_default();
                routes.insert(Vec::from_iter(game.moves()));
                game.play(known.mv()).unwrap();
            }
            lines.push(Vec::from_iter(game.moves()));
            Ok::<_, ()>(())
        });
        visited.unwrap();
        assert_eq!(branches.len(), book.trimmed(None, &selection).len());
        assert!(branches.values().all(|routes| routes.len() == 1));
        assert_eq!(lines[0], book.line(Position::START, "f5".parse().unwrap()));
    }
}

#[test]
fn the_counts_by_depth_and_level_are_those_of_the_positions() {
    let book = grown(200);
    let (stats, all) = (book.stats(), losses(&book));
    assert_eq!([stats.total.positions, stats.by_level[&3].positions], [200; 2]);
    for (&depth, count) in &stats.by_depth {
        assert_eq!(count.positions, all.keys().filter(|it| it.empties() == 60 - depth).count());
    }
}

#[test]
fn only_solved_values_are_proven_even_after_a_trim() {
    let (mut game, mut rng) = (Game::default(), StdRng::seed_from_u64(1));
    while game.position().empties() > 22 {
        game.play(game.position().successors().choose(&mut rng).unwrap().0).unwrap();
    }
    let &(before, mv) = game.history().last().unwrap();
    let (end, folder) = (game.position(), tempdir().unwrap());
    let mut file = BookFile::open(folder.path().join("a")).unwrap();
    file.learn(std::slice::from_ref(&game), &mut engine(), 2, &Stop::default()).unwrap();
    assert_eq!((file.book().proven(before, mv), file.book().stats().total.solved), (None, 0));

    let mut engine = Engine::new(Options::default()).unwrap();
    file.learn(&[Game::new(end)], &mut engine, 16, &Stop::default()).unwrap();
    let (book, exact) = (file.book(), engine.solve(end).best().proven());
    assert!(exact.is_some() && book.proven(end, book.moves(end)[0].mv()) == exact);
    assert_eq!(book.proven(before, mv), exact.map(|score| -score));
    assert_eq!(book.moves(end)[0].level(), 16);
    let &(earlier, mv) = game.history().iter().nth_back(1).unwrap();
    assert_eq!(book.proven(earlier, mv), None);
    assert_eq!(book.trimmed(None, &selection(Some(37), None, None)).stats().total.solved, 0);
}
