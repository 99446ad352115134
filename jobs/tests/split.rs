//! However bad its guesses, a split proves what a plain solve does.

use std::collections::HashSet;

use outflank_board::Position;
use outflank_engine::{Engine, Evaluator, Limits, Options, Stop};
use outflank_jobs::Answer;
use outflank_jobs::split::{Problem, Split};
use outflank_store::Shard;
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

fn random_position(empties: u32, rng: &mut StdRng) -> Position {
    let mut position = Position::START;
    while let Some((_, next)) = position.successors().choose(rng)
        && position.empties() > empties
    {
        position = next;
    }
    position
}

/// Every round is planned by a newly opened split, on guesses that look one move ahead.
fn solve_split(problem: Problem, engine: &mut Engine) -> Answer {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::default());
    let (mut shallow, mut limits) = (Limits::default(), Limits::default());
    shallow.depth = Some(1);
    loop {
        let mut split = Split::create(folder.path(), problem).unwrap();
        engine.clear();
        if split.advance(engine, &shallow, &stop, |_| {}).unwrap().is_done {
            return split.answer(engine, &stop);
        }
        let (worker, mut seen) = (split.worker(Shard::default()).unwrap(), HashSet::new());
        for job in split.jobs_left() {
            assert!(seen.insert(job.position().canonical().0), "{job} is listed twice");
            limits.window = job.window();
            let report = engine.search(job.position(), &limits, &stop, |_| {});
            worker.save(&job, &Answer::new(job.position(), &report)).unwrap();
        }
        assert!(!seen.is_empty());
    }
}

#[test]
fn random_splits_agree_with_plain_solves() {
    let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic())).unwrap();
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..60 {
        let position = random_position(rng.random_range(0..=9), &mut rng);
        let job_empties = position.empties().saturating_sub(rng.random_range(0..=4));
        let mut problem = Problem::new(position, job_empties).unwrap();
        problem.all_moves = rng.random_bool(0.3);
        if rng.random_bool(0.3) {
            problem.window = (-1, 1);
        }
        let answer = solve_split(problem, &mut engine);
        assert!(answer.best.bounds.settle(problem.window), "{problem:?}");
        assert!(
            answer.best.bounds.contains(engine.solve(position).best().bounds().lower.discs()),
            "{problem:?}"
        );

        for variation in &answer.moves {
            let next = position.play(variation.line[0]).unwrap();
            let score = -engine.solve(next).best().bounds().lower.discs();
            assert!(variation.bounds.contains(score), "{problem:?}");
            if variation.bounds.is_exact() {
                let end = variation.line.iter().fold(position, |at, &mv| at.play(mv).unwrap());
                assert_eq!(end.outcome().unwrap().score(position.side()), score, "{problem:?}");
            }
        }
    }
}

#[test]
fn the_images_of_a_position_are_one_job() {
    let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic())).unwrap();
    let (folder, mut shallow) = (tempfile::tempdir().unwrap(), Limits::default());
    shallow.depth = Some(1);
    let mut problem = Problem::new(Position::START, 59).unwrap();
    problem.all_moves = true;
    let mut split = Split::create(folder.path(), problem).unwrap();
    assert_eq!(split.advance(&mut engine, &shallow, &Stop::default(), |_| {}).unwrap().jobs, 1);
}
