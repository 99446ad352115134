//! Finds the course's positions in generated games, and writes `problems.txt`:
//! `cargo test -p outflank-study --lib -- --ignored find_the_problems`

use std::{fs, iter};

use outflank_board::{Bitboard, Color, Game, Move, Position};
use outflank_engine::{Engine, Limits, Options, Stop};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::{Lesson, Problem, idea::Idea};
use crate::features::{moves_of, open_x_squares, regions};
use crate::opening::close_game;

/// The answer beats every other move by this many discs, so that other weights agree with it.
const MARGIN: f64 = 4.0;

#[test]
#[ignore = "it rewrites a source file"]
fn find_the_problems() {
    let mut engine = Engine::new(Options::default()).unwrap();
    let plans = Lesson::COURSE.iter().flat_map(|lesson| lesson.plan);
    let lines = plans
        .zip(1..)
        .map(|(&(idea, empties), seed)| format!("{}\n", find(idea, empties, seed, &mut engine)));
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/lesson/problems.txt");
    fs::write(file, lines.collect::<String>()).unwrap();
}

fn find(idea: Idea, empties: u32, seed: u64, engine: &mut Engine) -> Problem {
    let mut rng = StdRng::seed_from_u64(seed);
    loop {
        let position = match idea {
            Idea::Count => Problem::count(empties, rng.random(), engine, &Stop::default())
                .filter(|count| count.solution.moves().all(|mv| mv != Move::Pass))
                .map(|count| count.position()),
            // Close games end narrowly, so that parity can decide them.
            Idea::OddRegion => Some(close_game(engine, empties, &mut rng).position()),
            _ => random_position(empties, &mut rng),
        };
        let Some(position) = position.map(as_black) else { continue };
        let is_right = |&mv: &Move| idea.remark(position, mv).is_right;
        let answers = Vec::from_iter(position.successors().map(|(mv, _)| mv).filter(is_right));
        let mut solution = Game::new(position);
        match (idea, &answers[..]) {
            (Idea::Count, _) => engine
                .solve(position)
                .best()
                .moves()
                .iter()
                .for_each(|&mv| solution.play(mv).unwrap()),
            (Idea::FirstMove, &[mv, ..]) => solution.play(mv).unwrap(),
            (_, &[mv])
                if is_clear(idea, position, mv)
                    && [4, 12].iter().all(|&level| is_best(idea, position, mv, level, engine)) =>
            {
                solution.play(mv).unwrap();
            }
            _ => continue,
        }
        return Problem { idea, solution };
    }
}

/// A position from random moves that avoid the X-squares while they can, as beginners soon do.
fn random_position(empties: u32, rng: &mut StdRng) -> Option<Position> {
    let next = |position: &Position| {
        let is_careful = |&(mv, _): &(Move, Position)| {
            mv.square().is_none_or(|it| !open_x_squares(*position).contains(it))
        };
        let careful = position.successors().filter(is_careful).choose(rng);
        careful.or_else(|| position.successors().choose(rng)).map(|(_, after)| after)
    };
    iter::successors(Some(Position::START), next).find(|position| position.empties() == empties)
}

fn as_black(position: Position) -> Position {
    Position::new(position.discs(position.side()), position.discs(!position.side()), Color::Black)
        .unwrap()
}

/// Whether the position shows its idea plainly, and has a wrong move that tempts.
fn is_clear(idea: Idea, before: Position, answer: Move) -> bool {
    let (after, choices) = (before.play(answer).unwrap(), before.legal_moves());
    let shown = idea.remark(before, answer).squares;
    let flips = |square| before.flips(square).len();
    let has_corner = |position, color| !(moves_of(position, color) & Bitboard::CORNERS).is_empty();
    let is_calm = !has_corner(before, Color::Black) && !has_corner(before, Color::White);
    match idea {
        Idea::FirstMove | Idea::Count => true,
        Idea::Row | Idea::Column | Idea::Diagonal => {
            shown.len() >= 2 && answer.square().map(flips) == Some(shown.len())
        }
        Idea::SeveralLines | Idea::WipeOut | Idea::TakeCorner => choices.len() >= 3,
        Idea::MoveOrPass => choices.len() == 1,
        Idea::Pass => choices.is_empty(),
        Idea::ForcePass => choices.len() >= 3 && after.must_pass(),
        Idea::GuardCorner => {
            is_calm && choices.len() >= 3 && !(choices & open_x_squares(before)).is_empty()
        }
        Idea::StableEdge => is_calm && shown.len() >= 3 && (choices & Bitboard::EDGES).len() >= 2,
        Idea::Wedge => {
            is_calm
                && !shown.is_empty()
                && after.successors().all(|(_, next)| has_corner(next, Color::Black))
        }
        Idea::Quiet => {
            is_calm
                && shown.len() == 1
                && choices.len() <= 8
                && choices.into_iter().any(|it| flips(it) >= 4)
        }
        Idea::LastSafeMove => is_calm && choices.len() <= 9 && after.legal_moves().len() == 1,
        Idea::OddRegion => {
            choices.len() >= before.empties().min(4)
                && regions(before).iter().filter(|it| it.len() % 2 == 1).count() == 1
        }
    }
}

fn is_best(idea: Idea, position: Position, answer: Move, level: u32, engine: &mut Engine) -> bool {
    let mut limits = Limits::default();
    (limits.level, limits.lines) = (Some(level), usize::MAX);
    engine.clear();
    let report = engine.search(position, &limits, &Stop::default(), |_| {});
    let [best, others @ ..] = report.lines() else { return false };
    let score = best.score().discs();
    let is_clear = others.iter().all(|other| score - other.score().discs() >= MARGIN);
    let is_decisive = score > 0.0 && others.iter().all(|other| other.score().discs() < 0.0);
    best.first_move() == Some(answer)
        && is_clear
        && (idea != Idea::OddRegion
            || (is_decisive
                && report.lines().iter().all(|line| follows_parity(position, line.moves()))))
}

/// Whether the side that begins a region also ends it exactly when it is odd, as the lesson's
/// feedback claims.
fn follows_parity(position: Position, line: &[Move]) -> bool {
    let is_in =
        |region: Bitboard, mv: &Move| mv.square().is_some_and(|square| region.contains(square));
    let region = regions(position).into_iter().find(|&it| is_in(it, &line[0])).unwrap();
    let last = line.iter().rposition(|mv| is_in(region, mv)).unwrap();
    (last % 2 == 0) == (region.len() % 2 == 1)
}
