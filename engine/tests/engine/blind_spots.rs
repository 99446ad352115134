//! Positions that good play never reaches, and mirror images.

use outflank_board::{FinalScore, Game, Move, Position, Symmetry};
use outflank_engine::Line;
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use crate::{engine, positions, search};

fn after(moves: &str) -> Position {
    let mut game = Game::default();
    for start in (0..moves.len()).step_by(2) {
        game.play_square(moves[start..start + 2].parse().unwrap()).unwrap();
    }
    game.position()
}

/// Whether the side to move takes every disc within so many of its own moves, by plain minimax.
fn wipes_out(position: Position, moves: u32) -> bool {
    let is_lost = |next: Position| match next.outcome() {
        Some(outcome) => outcome.discs(next.side()) == 0,
        None => moves > 1 && next.successors().all(|(_, again)| wipes_out(again, moves - 1)),
    };
    position.successors().any(|(_, next)| is_lost(next))
}

#[track_caller]
fn assert_wipes_out(position: Position, line: &Line) {
    assert_eq!(line.proven(), Some(FinalScore::MAX), "{position}");
    let end = line.moves().iter().fold(position, |position, &mv| position.play(mv).unwrap());
    assert_eq!(end.outcome().unwrap().final_score(position.side()), FinalScore::MAX, "{position}");
}

fn greedy_move(position: Position, rng: &mut StdRng) -> Position {
    let appeal =
        |(_, next): &(Move, Position)| (next.discs(position.side()).len(), rng.random::<u8>());
    position.successors().max_by_key(appeal).unwrap().1
}

#[test]
fn wipe_outs_from_tournament_games_are_proven_and_avoided() {
    for level in [2, 8, 12] {
        let best = |position| search(&mut engine(|_| {}), position, |it| it.level = Some(level));
        for (moves, winner) in
            [("f5d6c3d3c4f4d7e3f2f3", "g3"), ("f5f6c4f4g4c3e6f3g5d6e3h4d3d2c5", "b5")]
        {
            let report = best(after(moves));
            assert_wipes_out(after(moves), report.best());
            assert_eq!(report.best().first_move(), winner.parse().ok());
        }
        let earlier = best(after("f5f6c4f4g4c3e6f3g5d6e3h4d3d2"));
        assert_ne!(earlier.best().first_move(), "c5".parse().ok());
    }
}

/// Here g7 wipes out in 13 moves. The search for that runs out of nodes, as the manual says it can.
#[test]
fn a_wipe_out_that_is_too_long_to_prove_is_played_and_not_ruled_out() {
    let position = after("c4e3f6e6f2e2f3c3b2g3e1d3h3g6");
    for level in [8, 12, 16] {
        let report = search(&mut engine(|_| {}), position, |it| it.level = Some(level));
        assert_eq!(report.best().first_move(), "g7".parse().ok(), "level {level}");
        assert_eq!(report.best().bounds().upper, FinalScore::MAX);
    }
}

#[test]
fn a_move_that_ends_the_game_is_exact_at_any_depth() {
    let position = after("e6f4e3f6g5d6e7f5");
    for (depth, lines) in [(1, 1), (1, usize::MAX), (2, 1), (8, 3)] {
        let report =
            search(&mut engine(|_| {}), position, |it| (it.depth, it.lines) = (Some(depth), lines));
        assert_wipes_out(position, report.best());
        assert_eq!(report.lines().len(), lines.min(position.successors().count()));
    }
}

#[test]
fn a_wipe_out_is_claimed_exactly_when_minimax_finds_one() {
    let (mut rng, mut engine, mut found) = (StdRng::seed_from_u64(1), engine(|_| {}), 0);
    while found < 40 {
        // A greedy player against a random one soon leaves a side with few discs.
        let mut position = Position::START;
        while position.empties() > 40 && !position.is_over() {
            if position.discs(!position.side()).len() <= 3 && position.empties() < 56 {
                let report = search(&mut engine, position, |it| it.depth = Some(3));
                if wipes_out(position, 2) {
                    assert_wipes_out(position, report.best());
                    found += 1;
                } else if report.best().bounds().lower.discs() == 64 {
                    // A pass costs the search no depth, so the attacker may have had three moves.
                    assert!(wipes_out(position, 4), "{position}");
                }
            }
            position = match position.empties() % 2 {
                0 => greedy_move(position, &mut rng),
                _ => position.successors().choose(&mut rng).unwrap().1,
            };
        }
    }
}

#[test]
fn level_four_beats_a_greedy_player() {
    let (mut rng, mut engine) = (StdRng::seed_from_u64(1), engine(|_| {}));
    for start in positions(20, 57).into_iter().chain(positions(20, 56)) {
        let mut position = start;
        while !position.is_over() {
            position = if position.side() == start.side() {
                let report = search(&mut engine, position, |it| it.level = Some(4));
                position.play(report.best().first_move().unwrap()).unwrap()
            } else {
                greedy_move(position, &mut rng)
            };
        }
        assert_eq!(position.outcome().unwrap().winner(), Some(start.side()), "{start}");
    }
}

#[test]
fn the_eight_images_have_one_score_and_corresponding_moves() {
    let mut engine = engine(|_| {});
    for position in positions(20, 50) {
        let results = Symmetry::ALL.map(|symmetry| {
            engine.clear();
            let report =
                search(&mut engine, position.transformed(symmetry), |it| it.level = Some(8));
            let line = report.best().moves().iter().map(|&mv| symmetry.inverse().of_move(mv));
            (report.best().score(), line.collect::<Vec<_>>())
        });
        assert!(results.iter().all(|result| *result == results[0]), "{position}");
    }
}

#[test]
fn moves_that_mirror_each_other_have_one_value_and_lines_of_their_own() {
    let report =
        search(&mut engine(|_| {}), Position::START, |it| (it.level, it.lines) = (Some(8), 4));
    let mut firsts: Vec<_> = report.lines().iter().filter_map(Line::first_move).collect();
    firsts.sort();
    assert!(firsts.into_iter().eq(Position::START.successors().map(|(mv, _)| mv)));
    for line in report.lines() {
        assert_eq!(line.score(), report.best().score());
        assert!(line.moves().iter().try_fold(Position::START, |at, &mv| at.play(mv)).is_ok());
    }
}
