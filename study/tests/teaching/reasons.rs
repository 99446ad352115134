//! Every reason for the marked moves of many games is recomputed from its sentence.

use std::{collections::BTreeMap, env, fs};

use outflank_board::{Color, Game};
use outflank_engine::{Limits, Stop};
use outflank_player::Hint;
use outflank_records::{Record, transcript};
use outflank_study::{Reason, ReviewOptions, Reviewer, Verdict};
use rand::{Rng, SeedableRng, rngs::StdRng};

use crate::{claims, engine};

const MARKED_MOVES: usize = 1000;

/// A game in which each side plays one of its three best moves at a shallow depth.
fn careless_game(seed: u64) -> Record {
    let (mut game, mut rng, mut engine) = (Game::default(), StdRng::seed_from_u64(seed), engine());
    let mut limits = Limits::default();
    (limits.depth, limits.lines) = (Some(2), 3);
    while !game.position().is_over() {
        let report = engine.search(game.position(), &limits, &Stop::default(), |_| {});
        let line = &report.lines()[rng.random_range(0..report.lines().len())];
        game.play(line.first_move().unwrap()).unwrap();
    }
    game.into()
}

/// Checks the reasons of 1,000 marked moves, and returns how many had one, and how often each
/// pattern of clause came up.
fn check_reviews(
    games: impl Iterator<Item = Record>,
    level: u32,
) -> (usize, BTreeMap<String, usize>) {
    let (mut engine, mut options) = (engine(), ReviewOptions::default());
    // With a limit on nodes, no verdict is searched a second time.
    (options.limits.level, options.limits.nodes) = (Some(level), Some(100_000_000));
    let verdicts = games.flat_map(|game| {
        let review =
            Reviewer::new(&game, None, &options).run(&mut engine, &Stop::default(), |_| {});
        review.unwrap().moves().to_vec()
    });
    let marked = Vec::from_iter(verdicts.filter(|it| it.mark().is_some()).take(MARKED_MOVES));
    assert_eq!(marked.len(), MARKED_MOVES);
    let mut patterns = BTreeMap::new();
    for verdict in &marked {
        let moves =
            [(verdict.best_line(), verdict.best_score()), (verdict.played_line(), verdict.score())];
        for reason in verdict.reasons() {
            println!("{} loses {}: {reason}", verdict.position(), verdict.loss());
            for pattern in claims::check(&reason.to_string(), verdict.position(), moves) {
                *patterns.entry(pattern).or_default() += 1;
            }
        }
    }
    let explained = marked.iter().filter(|it| !it.reasons().is_empty()).count();
    println!("{explained} of {MARKED_MOVES} have a reason: {patterns:#?}");
    (explained, patterns)
}

#[test]
fn reasons_are_true_and_favour_the_better_move() {
    let (explained, patterns) = check_reviews((0..).map(careless_game), 6);
    assert!((300..800).contains(&explained), "{explained}");
    for idea in [
        "quiet", "breaks", "builds", "tempo", "parity", "wedge", "poisoned", "cut", "edge",
        "for good",
    ] {
        assert!(patterns.keys().any(|pattern| pattern.contains(idea)), "{idea} never came up");
    }
}

#[test]
#[ignore = "OUTFLANK_GAMES must name a file with the moves of one game on each line"]
fn reasons_are_true_in_real_games() {
    let games = fs::read_to_string(env::var("OUTFLANK_GAMES").unwrap()).unwrap();
    check_reviews(games.lines().map(|line| transcript::parse(line).unwrap()), 12);
}

#[test]
fn a_hint_argues_for_its_own_move() {
    let (mut engine, mut limits, mut explained) = (engine(), Limits::default(), 0);
    (limits.level, limits.lines) = (Some(4), 4);
    for game in (100..104).map(careless_game) {
        for &(position, _) in game.game().history() {
            let report = engine.search(position, &limits, &Stop::default(), |_| {});
            let hint = Hint::new(position, &report, None);
            let (best, rivals) = hint.moves().split_first().unwrap();
            for text in Reason::for_move(position, &hint, best.mv()).iter().map(Reason::to_string) {
                assert!(text.starts_with(&best.mv().to_string()), "{text}");
                let rival =
                    rivals.iter().find(|it| text.contains(&format!("; {} ", it.mv()))).unwrap();
                assert!(rival.score() < best.score());
                claims::check(&text, position, [best, rival].map(|it| (it.line(), it.score())));
                explained += 1;
            }
        }
    }
    assert!(explained > 80, "{explained}");
}

#[test]
fn a_beginner_is_shown_three_large_mistakes_of_their_own() {
    let mut options = ReviewOptions::default();
    options.limits.depth = Some(6);
    let mut reviewer = Reviewer::new(&careless_game(1), None, &options);
    let review = reviewer.run(&mut engine(), &Stop::default(), |_| {}).unwrap();
    for player in [Color::Black, Color::White] {
        let is_own_mistake = |it: &&Verdict| it.position().side() == player && it.mark().is_some();
        let (all, key) = (
            Vec::from_iter(review.moves().iter().filter(is_own_mistake)),
            review.key_moves(player),
        );
        assert!(all.len() > 5 && key.len() == 3 && key.iter().all(is_own_mistake));
        assert!(key.is_sorted_by(|a, b| a.ply() < b.ply()));
        let mean_loss = |moves: &[&Verdict]| {
            moves.iter().map(|it| it.loss().discs()).sum::<f64>() / moves.len() as f64
        };
        assert!(mean_loss(&key) > mean_loss(&all));
    }
}
