//! Measures the rungs that a version of the ladder adds. Each plays the rungs below it, and
//! ratings are fitted to all the games, with those of older rungs held.
//!
//! `cargo run --release --example round_robin VERSION [PERCENT]` plays that share of the games.

use std::error::Error;
use std::thread;

use outflank_board::Color;
use outflank_ladder::{Chance, Ladder, Rung, TrialGame, balanced_opening};

/// A pairing's openings, by the number of its stronger rung, which is what its games cost.
const OPENINGS: [usize; 20] = [
    0, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 1500, 800, 400, 200, 100, 60, 60, 60,
    60, 40,
];
/// Games between rungs farther apart than this tell little, so they get a twentieth of the openings.
const NEAR: usize = 2;

struct Pairing {
    rungs: [usize; 2],
    games: f64,
    /// Those of the first rung.
    points: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (ladder, first_new) = match std::env::args().nth(1).as_deref() {
        Some("1") => (Ladder::V1, 1),
        Some("2") => (Ladder::V2, Ladder::V1.rungs().count()),
        _ => return Err("usage: round_robin 1|2 [PERCENT]".into()),
    };
    let percent: usize = std::env::args().nth(2).map_or(Ok(100), |text| text.parse())?;
    let (mut chance, mut schedules) = (Chance::new(&[]), Vec::new());
    for strong in ladder.rungs().skip(first_new) {
        // Far pairings tell too little to be worth the slower rungs of later versions.
        let rivals = (0..strong.number())
            .filter(|weak| ladder == Ladder::V1 || strong.number() - weak <= NEAR);
        for weak in rivals.filter_map(Rung::new) {
            let share = if strong.number() - weak.number() <= NEAR { 100 } else { 2000 };
            let openings = (OPENINGS[strong.number()] * percent).div_ceil(share);
            schedules.push((strong, weak, schedule(weak, openings, &mut chance)));
        }
    }
    let pairings: Vec<_> = thread::scope(|scope| {
        let start = |(strong, weak, games)| scope.spawn(move || play(strong, weak, games));
        let threads: Vec<_> = schedules.into_iter().map(start).collect();
        threads.into_iter().map(|thread| thread.join().expect("no game panics")).collect()
    });
    println!("rung  rating   games  score against the rung below");
    for (rung, rating) in fit(&pairings, ladder, first_new).into_iter().enumerate().skip(first_new)
    {
        let own = || pairings.iter().filter(|pairing| pairing.rungs.contains(&rung));
        let games: f64 = own().map(|pairing| pairing.games).sum();
        let step = own().find(|pairing| pairing.rungs == [rung, rung - 1]).ok_or("no pairing")?;
        let score = 100.0 * step.points / step.games;
        println!("{rung:4} {rating:7.0} {games:7}  {score:.1}% of {}", step.games);
    }
    Ok(())
}

/// Games against `second`, each with the seed of the rung that plays it.
fn schedule(second: Rung, openings: usize, chance: &mut Chance) -> Vec<(TrialGame, u64)> {
    let mut games = Vec::new();
    for _ in 0..openings {
        let opening = balanced_opening(chance);
        for color in [Color::Black, Color::White] {
            let game = TrialGame::new(opening.clone(), color, second, chance.bits());
            games.push((game, chance.bits()));
        }
    }
    games
}

fn play(first: Rung, second: Rung, games: Vec<(TrialGame, u64)>) -> Pairing {
    let mut pairing = Pairing { rungs: [first.number(), second.number()], games: 0.0, points: 0.0 };
    for (mut game, seed) in games {
        game.advance();
        while let Some(mv) = first.choose(game.game().position(), seed) {
            game.play(mv).expect("a rung plays legal moves");
            game.advance();
        }
        pairing.games += 1.0;
        pairing.points += game.points().expect("the game is over");
    }
    pairing
}

/// The most likely ratings of the rungs from `first_new` on, by Zermelo's iteration.
fn fit(pairings: &[Pairing], ladder: Ladder, first_new: usize) -> Vec<f64> {
    let mut strengths: Vec<_> = ladder.rungs().map(|it| 10f64.powf(it.rating() / 400.0)).collect();
    for _ in 0..200_000 {
        let (mut scored, mut expected) = ([0.0; OPENINGS.len()], [0.0; OPENINGS.len()]);
        for &Pairing { rungs, games, points } in pairings {
            for (rung, points) in rungs.into_iter().zip([points, games - points]) {
                scored[rung] += points;
                expected[rung] += games / (strengths[rungs[0]] + strengths[rungs[1]]);
            }
        }
        for rung in first_new..strengths.len() {
            strengths[rung] = scored[rung] / expected[rung];
        }
    }
    strengths.iter().map(|strength| 400.0 * strength.log10()).collect()
}
