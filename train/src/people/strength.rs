//! Each player's strength, measured from the discs that they lost in their other games.

use std::collections::HashMap;

use super::games::{Decision, HumanGame};

/// Players improve, so only games within this many years count.
const YEARS_EITHER_WAY: u16 = 2;
/// One disaster must not outweigh a game of good moves.
const LARGEST_LOSS: f32 = 10.0;
/// Each player is credited with this many moves of average quality, so that few games say little.
const PRIOR_MOVES: f32 = 40.0;

/// Discs lost, and the moves that they were lost in.
#[derive(Clone, Copy, Default)]
struct Losses {
    discs: f32,
    moves: f32,
}

impl Losses {
    fn plus(self, other: Self) -> Self {
        Self { discs: self.discs + other.discs, moves: self.moves + other.moves }
    }
}

/// The strengths of Black and White in each game, in standard deviations above the average. A
/// game has no part in its own players' strengths, which would give away the moves to predict.
pub fn strengths(games: &[HumanGame], decisions: &[Vec<Decision>]) -> Vec<[f32; 2]> {
    let losses = Vec::from_iter(decisions.iter().map(|decisions| {
        let mut sides = [Losses::default(); 2];
        for decision in decisions {
            let lost = Losses { discs: decision.loss().min(LARGEST_LOSS), moves: 1.0 };
            sides[decision.side()] = sides[decision.side()].plus(lost);
        }
        sides
    }));
    let all = losses.as_flattened().iter().fold(Losses::default(), |sum, &it| sum.plus(it));
    let prior =
        Losses { discs: (PRIOR_MOVES * all.discs / all.moves).max(1.0), moves: PRIOR_MOVES };

    let mut by_player_and_year = HashMap::<_, Losses>::new();
    for (game, losses) in games.iter().zip(&losses) {
        for (player, &lost) in game.players.iter().zip(losses) {
            let sum = by_player_and_year.entry((player, game.year)).or_default();
            *sum = sum.plus(lost);
        }
    }
    let accuracy = |game: &HumanGame, player: &Option<u32>, own: Losses| {
        let years = game.year.saturating_sub(YEARS_EITHER_WAY)..=game.year + YEARS_EITHER_WAY;
        let known = years.filter_map(|year| by_player_and_year.get(&(player, year)).copied());
        let sum = if player.is_some() { known.fold(prior, Losses::plus) } else { prior.plus(own) };
        ((sum.moves - own.moves) / (sum.discs - own.discs)).ln()
    };
    let both = |(game, losses): (&HumanGame, &[Losses; 2])| {
        [0, 1].map(|side| accuracy(game, &game.players[side], losses[side]))
    };
    let mut strengths = Vec::from_iter(games.iter().zip(&losses).map(both));
    standardise(strengths.as_flattened_mut());
    strengths
}

/// Gives the values a mean of 0 and, unless they hardly differ, a standard deviation of 1.
fn standardise(values: &mut [f32]) {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    let deviation = (values.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / count).sqrt();
    values.iter_mut().for_each(|value| *value = (*value - mean) / deviation.max(0.01));
}
