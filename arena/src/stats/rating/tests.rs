use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::stats::tests::simulate_pair;

fn pairing(engines: [usize; 2], pairs: [usize; 5]) -> Pairing {
    let pairs = Pentanomial::from(pairs);
    let points = pairs.outcomes().map(|(count, score)| 2.0 * count * score).sum();
    let games = 2.0 * pairs.count();
    Pairing { engines, games, points, pairs, distinct_games: games as usize }
}

fn simulate(
    rng: &mut StdRng,
    truth: &[f64],
    gauntlet: bool,
    pairs: usize,
    bias: f64,
) -> Vec<Pairing> {
    let schedule = crate::schedule::Schedule::new(truth.len(), gauntlet, 2 * pairs);
    let play = |&[a, b]: &[usize; 2]| {
        let mut counts = [0; 5];
        (0..pairs).for_each(|_| counts[simulate_pair(rng, truth[a] - truth[b], bias)] += 1);
        pairing([a, b], counts)
    };
    schedule.pairings().iter().map(play).collect()
}

fn fitted(rating: Rating) -> (f64, f64) {
    let Rating::Fitted { elo, error } = rating else { panic!("{rating:?}") };
    (elo, error.unwrap())
}

#[test]
fn two_engines_differ_by_the_elo_of_their_score() {
    let duel = pairing([0, 1], [5, 15, 40, 25, 15]);
    let ratings = fit(2, &[duel], "2=1500".parse().ok());
    let (elo, error) = fitted(ratings[0]);
    assert!(
        (elo - 1552.512).abs() < 0.001 && (error - duel.pairs.elo_error().unwrap()).abs() < 1e-6
    );
    assert_eq!(fitted(ratings[1]), (1500.0, 0.0));
}

#[test]
fn the_fit_agrees_with_zermelos_iteration() {
    let mut rng = StdRng::seed_from_u64(1);
    for gauntlet in [false, true] {
        let pairings = simulate(&mut rng, &[0.0, -350.0, 20.0, 150.0, 400.0], gauntlet, 30, 0.02);
        let mut strengths = [1.0_f64; 5];
        for engine in (0..5).cycle().take(20_000) {
            let (mut points, mut exposure) = (0.0, 0.0);
            for it in pairings.iter().filter(|it| it.engines.contains(&engine)) {
                points += if it.engines[0] == engine { it.points } else { it.games - it.points };
                exposure += it.games / (strengths[it.engines[0]] + strengths[it.engines[1]]);
            }
            strengths[engine] = points / exposure;
        }
        let elos = strengths.map(|strength| 400.0 * strength.log10());
        let mean = elos.iter().sum::<f64>() / 5.0;
        for (rating, elo) in fit(5, &pairings, None).into_iter().zip(elos) {
            assert!((fitted(rating).0 - (elo - mean)).abs() < 0.001, "{rating:?} {elo}");
        }
    }
}

#[test]
fn intervals_hold_the_true_rating_95_times_in_100() {
    let mut rng = StdRng::seed_from_u64(2);
    for (truth, gauntlet, pairs, bias, anchor) in [
        (&[-30.0, 0.0, 30.0][..], false, 30, 0.38, None),
        (&[-300.0, -100.0, 50.0, 350.0], false, 30, 0.0, None),
        (&[0.0, 80.0, 160.0, 200.0, -50.0], false, 50, 0.15, "1=0".parse().ok()),
        (&[0.0, 100.0, -100.0, 40.0], true, 50, 0.3, "1=0".parse().ok()),
    ] {
        let (mut held, mut tried) = (0, 0);
        for _ in 0..1000 {
            let ratings =
                fit(truth.len(), &simulate(&mut rng, truth, gauntlet, pairs, bias), anchor);
            for (&rating, truth) in ratings.iter().zip(truth).skip(usize::from(anchor.is_some())) {
                let (elo, error) = fitted(rating);
                (held, tried) = (held + u32::from((elo - truth).abs() <= error), tried + 1);
            }
        }
        let coverage = f64::from(held) / f64::from(tried);
        println!("{truth:?}, {pairs} pairs, bias {bias}: coverage {coverage:.3}");
        assert!((0.93..=0.97).contains(&coverage));
    }
}

#[test]
fn a_clean_sweep_gives_a_bound() {
    let (won, even) = ([0, 0, 0, 0, 10], [3, 0, 4, 0, 3]);
    let near = |rating, expected: f64| match rating {
        Rating::AtLeast(elo) => expected > 0.0 && (elo - expected).abs() < 0.1,
        Rating::AtMost(elo) => expected < 0.0 && (elo - expected).abs() < 0.1,
        _ => false,
    };
    // 20 wins have a chance of 5% at a score of 0.8609, and 40 at 0.9278.
    let ladder = fit(3, &[pairing([0, 1], won), pairing([0, 2], won), pairing([1, 2], won)], None);
    assert!(near(ladder[0], 316.6) && near(ladder[2], -316.6), "{ladder:?}");
    assert_eq!(fitted(ladder[1]).0, 0.0);

    let top = fit(3, &[pairing([0, 1], won), pairing([0, 2], won), pairing([1, 2], even)], None);
    assert!(near(top[0], 443.7) && fitted(top[1]).0.abs() < 1e-9, "{top:?}");

    let duel = fit(2, &[pairing([0, 1], won)], None);
    assert!(near(duel[0], 158.3) && near(duel[1], -158.3), "{duel:?}");
    assert_eq!(fit(2, &[pairing([0, 1], [0; 5])], None), [Rating::Unknown; 2]);
}

#[test]
fn senseless_anchors_are_refused() {
    for text in ["", "1500", "0=1500", "a=1", "1=", "1=nan", "1=inf"] {
        assert!(text.parse::<Anchor>().is_err(), "{text}");
    }
}
