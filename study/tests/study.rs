//! Reviews and puzzles against plain minimax, and the explorer against a plain replay.

use outflank_board::{Color, Game, Position, Symmetry};
use outflank_book::Book;
use outflank_engine::{Engine, Evaluator, Limits, Options, Score, Stop};
use outflank_records::{Ending, GameResult, Record, transcript};
use outflank_study::*;
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

fn engine() -> Engine {
    let mut options = Options::with_evaluator(Evaluator::learned());
    options.hash_mb = 8;
    Engine::new(options).unwrap()
}

fn record(moves: &str) -> Record {
    transcript::parse(moves).unwrap()
}

fn random_game(length: usize, seed: u64) -> Record {
    let (mut game, mut rng) = (Game::default(), StdRng::seed_from_u64(seed));
    for _ in 0..length {
        if let Some((mv, _)) = game.position().successors().choose(&mut rng) {
            game.play(mv).unwrap();
        }
    }
    game.into()
}

fn minimax(position: Position) -> Score {
    let result = || Score::from_discs(position.outcome().unwrap().score(position.side()));
    position.successors().map(|(_, child)| -minimax(child)).max().unwrap_or_else(result)
}

fn at_level(level: u32) -> ReviewOptions {
    let mut options = ReviewOptions::default();
    options.limits.level = Some(level);
    options
}

fn review_with(record: &Record, book: Option<&Book>, options: &ReviewOptions) -> Review {
    Reviewer::new(record, book, options).run(&mut engine(), &Stop::default(), |_| {}).unwrap()
}

fn review(record: &Record) -> Review {
    review_with(record, None, &at_level(4))
}

fn check_against_minimax(review: &Review) {
    assert!(review.moves().iter().map(Verdict::played).eq(review.record().game().moves()));
    for verdict in review.moves().iter().filter(|it| it.position().empties() <= 7) {
        let value_of = |mv| -minimax(verdict.position().play(mv).unwrap());
        assert!(verdict.is_exact());
        assert_eq!(verdict.score(), value_of(verdict.played()));
        assert_eq!(
            [verdict.best_score(); 2],
            [value_of(verdict.best()), minimax(verdict.position())]
        );
        assert_eq!(verdict.mark().is_some(), verdict.loss() > Score::default());
    }
}

#[test]
fn proven_verdicts_match_minimax_and_only_a_mark_has_reasons() {
    for seed in 0..6 {
        let review = review(&random_game(99, seed));
        check_against_minimax(&review);
        for verdict in review.moves() {
            assert!(verdict.mark().is_some() || verdict.reasons().is_empty());
            let play = |position: Position, &mv| position.play(mv);
            verdict.best_line().iter().try_fold(verdict.position(), play).unwrap();
        }
    }
}

#[test]
fn a_review_that_is_paused_after_each_verdict_ends_and_its_progress_rises() {
    let (mut engine, mut reviewer) =
        (engine(), Reviewer::new(&random_game(99, 7), None, &at_level(4)));
    let mut shares = Vec::new();
    let review = loop {
        let (stop, judged) = (Stop::default(), reviewer.verdicts().len());
        let pause = |reviewer: &Reviewer| {
            if reviewer.verdicts().len() > judged {
                stop.stop();
            }
        };
        match reviewer.run(&mut engine, &stop, pause) {
            Some(review) => break review,
            None => shares.push(reviewer.progress()),
        }
    };
    assert!(shares.len() > 20 && shares.is_sorted() && reviewer.progress() == 1.0, "{shares:?}");
    check_against_minimax(&review);
}

#[test]
fn a_stopped_search_gives_no_verdict() {
    let (mut reviewer, stop) = (Reviewer::new(&record("f5"), None, &at_level(4)), Stop::default());
    stop.stop();
    assert!(reviewer.run(&mut engine(), &stop, |_| {}).is_none() && reviewer.verdicts().is_empty());
}

#[test]
fn a_proven_score_is_never_followed_by_an_estimate_of_the_same_position() {
    let wipe_out = "c4e3f2c6f6e6e7d3b7d6c7f3g2f4d2c5g4f5b6g5h5g3h2a8a7a6e2b8a5c8d8e8d7b5b4a4g6g7f8f7\
                    a3h1g1b3a2a1g8c3b2b1c2h8h7c1d1h6h4h3f1";
    let mut proofs = 0;
    for (game, level) in [(record(wipe_out), 6), (random_game(99, 3), 4), (record(WIPE_OUT), 2)] {
        for pair in review_with(&game, None, &at_level(level)).moves().windows(2) {
            if pair[0].is_exact() || pair[1].is_exact() {
                proofs += 1;
                // No move can beat a proven wipe-out.
                assert!(pair[0].is_exact() || pair[0].score() < Score::from_discs(64));
                assert_eq!(pair[1].best_score(), -pair[0].score(), "ply {}", pair[1].ply());
            }
        }
    }
    assert!(proofs > 20);
}

#[test]
fn a_drill_respects_its_verdict_even_where_a_fresh_search_disagrees() {
    // After f5, the perpendicular d6 is far better than the parallel f4.
    let [d6, f4, f6] = ["d6", "f4", "f6"].map(|name| name.parse().unwrap());
    let passes = |goal: Goal, mv| {
        let attempt =
            goal.judge(record("f5").position(), mv, &mut engine(), None, &Stop::default());
        attempt.unwrap().unwrap().passed
    };
    assert_eq!([d6, f4].map(|mv| passes(Goal::Sound, mv)), [true, false]);
    let goal = Goal::Correct { mistake: d6, best: f4 };
    assert_eq!([d6, f4, f6].map(|mv| passes(goal, mv)), [false, true, true]);

    let drill = Exercise { record: record("f5"), goal };
    assert_eq!(Exercise::from_record(drill.to_record()), drill);
}

#[test]
fn mirror_image_moves_lose_nothing_and_an_unfinished_game_is_undecided() {
    for book in [None, Some(&Book::built_in())] {
        for moves in ["f5d6c3d3c4", "c4e3", "d3", "e6f6f5"] {
            let review = review_with(&record(moves), book, &at_level(4));
            let first = &review.moves()[0];
            assert_eq!((first.loss(), first.best()), (Score::default(), first.played()));
            assert_eq!(first.source() == Source::Book, book.is_some());
            assert_eq!((review.finish(), review.decisive()), (Finish::Unfinished, None));
        }
    }
}

#[test]
fn a_decisive_move_changes_the_result_for_good() {
    let mut decided = 0;
    for seed in 10..22 {
        let review = review(&random_game(99, seed));
        let Some(verdict) = review.decisive() else { continue };
        decided += 1;
        let (side, winner) = (verdict.position().side(), review.finish().winner());
        assert!(verdict.mark().is_some() && winner != Some(side));
        assert!(verdict.best_score().discs() > -1.0 && verdict.score().discs() < 1.0);
        let later =
            review.moves()[verdict.ply()..].iter().filter(|it| it.position().side() == side);
        assert!(later.map(|it| it.score().discs()).all(|score| score < 1.0));
    }
    assert!(decided >= 4, "{decided}");
}

#[test]
fn each_ending_is_called_by_its_name() {
    let early = review(&record(WIPE_OUT));
    assert!(early.summary()[0].contains("Black won, 13-0. The game ended early"));
    assert!(early.moves()[7].reasons()[0].to_string().starts_with("f5 lets Black take every disc"));

    for (ending, words) in [(Ending::Timeout, "on time"), (Ending::Resignation, "Black resigned")] {
        // White is lost on the board, but wins.
        let mut record = record(&WIPE_OUT[..16]);
        record.set_result(Some(GameResult::won_by(Color::White, ending)));
        let review = review(&record);
        assert!(
            review.summary()[0].starts_with("White won") && review.summary()[0].contains(words)
        );
        assert_eq!(review.decisive(), None);
    }
}

#[test]
fn imposed_moves_are_not_judged() {
    let mut options = at_level(4);
    options.from_move = 9;
    let review = review_with(&record(WIPE_OUT), None, &options);
    assert!(review.moves()[..8].iter().all(|it| it.source() == Source::Imposed));
    assert_eq!((review.loss(Color::White), review.decisive()), (Score::default(), None));
}

#[test]
fn a_profile_adds_up_one_side_of_its_reviews() {
    let reviews = [0, 1, 0].map(|seed| review(&random_game(99, seed)));
    let mut profile = Profile::new("Ada");
    reviews.iter().for_each(|review| profile.add(review, Color::White));
    let loss = reviews.iter().fold(Score::default(), |sum, it| sum + it.loss(Color::White));
    assert_eq!((profile.tally().games, profile.loss()), (3, loss));
    let openings = profile.openings().iter().fold(Score::default(), |sum, it| sum + it.loss);
    assert_eq!(openings, profile.loss_in(Phase::Opening));

    let worst = profile.worst();
    assert!(worst.len() == 20 && worst.is_sorted_by_key(|it| -it.verdict.loss()));
    for mistake in worst {
        assert_eq!(mistake.before.position(), mistake.verdict.position());
        assert!(mistake.game < 2, "the third game repeats the first");
    }
    let json = serde_json::to_value(&profile).unwrap();
    assert_eq!(json["phases"]["endgame"].as_f64(), Some(profile.loss_in(Phase::Endgame).discs()));
}

#[test]
fn the_explorer_agrees_with_a_plain_replay() {
    let games: Vec<_> = (0..300).map(|seed| random_game(99, seed)).collect();
    let is_image = |a: Position, b| Symmetry::ALL.into_iter().any(|it| a.transformed(it) == b);
    for line in [Game::default(), record("f5f6e6").into_game(), record("d3c5f6f5").into_game()] {
        let (mut explorer, here) = (Explorer::new(&line, None), line.position());
        let reached = games.iter().filter_map(|game| explorer.add(game)).count() as u32;
        assert!(reached > 0 && reached == explorer.tally().games);
        assert_eq!(explorer.moves().iter().map(|it| it.tally.games).sum::<u32>(), reached);
        for next in explorer.moves() {
            let after = here.play(next.mv).unwrap();
            let plays_it = |game: &&Record| {
                let mut pairs = game.game().history().windows(2);
                pairs.any(|pair| is_image(pair[0].0, here) && is_image(pair[1].0, after))
            };
            let wins = |game: &&Record| game.result().unwrap().winner() == Some(here.side());
            assert_eq!(next.tally.games as usize, games.iter().filter(plays_it).count());
            assert_eq!(
                next.tally.wins as usize,
                games.iter().filter(plays_it).filter(wins).count()
            );
        }
    }
}

#[test]
fn a_puzzle_has_exactly_one_winning_move() {
    let games: Vec<_> = (0..150).map(|seed| random_game(99, seed)).collect();
    for mut finder in [PuzzleFinder::generated(7, 1), PuzzleFinder::in_games(&games, 7, 1)] {
        for _ in 0..3 {
            let puzzle = finder.find(&mut engine(), &Stop::default()).unwrap();
            let successors = puzzle.position().successors();
            let wins = successors.filter(|&(_, after)| minimax(after) < Score::default());
            assert_eq!(wins.map(|(mv, _)| mv).collect::<Vec<_>>(), [puzzle.solution()]);
            assert_eq!(minimax(puzzle.position()), puzzle.score().into());
            assert_eq!(puzzle.position().empties(), 7);
        }
    }
    let mut finder = PuzzleFinder::in_games([&record(WIPE_OUT)], 7, 1);
    assert_eq!(finder.find(&mut engine(), &Stop::default()), None);
}

#[test]
fn a_balanced_opening_is_even_and_follows_its_seed() {
    let [first, again, other] = [1, 1, 2].map(|seed| balanced_opening(&mut engine(), seed));
    assert!(first == again && first != other && first.history().len() == 8);
    let mut limits = Limits::default();
    limits.level = Some(12);
    let report = engine().search(first.position(), &limits, &Stop::default(), |_| {});
    assert!(report.best().score().discs().abs() < 4.0);
}
