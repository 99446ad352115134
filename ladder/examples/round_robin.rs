//! Measures the rungs: every one plays every other, and ratings are fitted to all the games.
//!
//! `cargo run --example round_robin [PERCENT]` plays that share of the full number of games.

use std::error::Error;

use outflank_board::Color;
use outflank_ladder::Rung;
use outflank_ladder::{Chance, TrialGame, balanced_opening};

/// A pairing's openings, by the number of its stronger rung, which is what its games cost.
const OPENINGS: [usize; 16] =
    [0, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 2000, 1500, 800, 400, 200, 100, 60];
/// Games between rungs farther apart than this tell little, so they get a twentieth of the openings.
const NEAR: usize = 2;

struct Pairing {
    rungs: [usize; 2],
    games: f64,
    /// Those of the first rung.
    points: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let percent: usize = std::env::args().nth(1).map_or(Ok(100), |text| text.parse())?;
    let (mut chance, mut pairings) = (Chance::new(&[]), Vec::new());
    for strong in Rung::all() {
        for weak in Rung::all().take(strong.number()) {
            let share = if strong.number() - weak.number() <= NEAR { 100 } else { 2000 };
            let openings = (OPENINGS[strong.number()] * percent).div_ceil(share);
            pairings.push(play(strong, weak, openings, &mut chance));
        }
    }
    println!("rung  rating   games  score against the rung below");
    for (rung, rating) in fit(&pairings).into_iter().enumerate().skip(1) {
        let own = || pairings.iter().filter(|pairing| pairing.rungs.contains(&rung));
        let games: f64 = own().map(|pairing| pairing.games).sum();
        let step = own().find(|pairing| pairing.rungs == [rung, rung - 1]).ok_or("no pairing")?;
        let score = 100.0 * step.points / step.games;
        println!("{rung:4} {rating:7.0} {games:7}  {score:.1}% of {}", step.games);
    }
    Ok(())
}

fn play(first: Rung, second: Rung, openings: usize, chance: &mut Chance) -> Pairing {
    let mut points = 0.0;
    for _ in 0..openings {
        let opening = balanced_opening(chance);
        for color in [Color::Black, Color::White] {
            let mut game = TrialGame::new(opening.clone(), color, second, chance.bits());
            let seed = chance.bits();
            game.advance();
            while let Some(mv) = first.choose(game.game().position(), seed) {
                game.play(mv).expect("a rung plays legal moves");
                game.advance();
            }
            points += game.points().expect("the game is over");
        }
    }
    Pairing { rungs: [first.number(), second.number()], games: 2.0 * openings as f64, points }
}

/// The most likely ratings with rung 0 at 0, by Zermelo's iteration.
fn fit(pairings: &[Pairing]) -> Vec<f64> {
    let mut strengths = [1.0f64; OPENINGS.len()];
    for _ in 0..200_000 {
        let (mut scored, mut expected) = ([0.0; OPENINGS.len()], [0.0; OPENINGS.len()]);
        for &Pairing { rungs, games, points } in pairings {
            for (rung, points) in rungs.into_iter().zip([points, games - points]) {
                scored[rung] += points;
                expected[rung] += games / (strengths[rungs[0]] + strengths[rungs[1]]);
            }
        }
        strengths = std::array::from_fn(|rung| scored[rung] / expected[rung]);
    }
    strengths.iter().map(|strength| 400.0 * (strength / strengths[0]).log10()).collect()
}
