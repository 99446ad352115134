//! What a repertoire is worth, what it leaves unanswered, and where it is unsound.

use std::collections::HashMap;

use outflank_board::{Move, Position};
use outflank_engine::Stop;
use outflank_player::Player;
use serde::Serialize;

use super::build::BuildOptions;
use super::forecast::{Forecaster, move_to};
use super::tree::{Repertoire, extend};

const HOLES: usize = 10;

/// A repertoire's strengths and weaknesses. Its lines begin where the tree does.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// The opponent whose replies the gain and the holes assume, unless it is people in general.
    pub against: Option<String>,
    /// In how many positions the player must know a move.
    pub positions: usize,
    /// The discs that opponents are expected to lose while a game stays within the repertoire, at
    /// most 8 a move, less what the player loses.
    pub gain: f64,
    /// The ten likeliest replies that have no answer.
    pub holes: Vec<Hole>,
    /// The player's moves that lose too much, the worst first.
    pub unsound: Vec<Unsound>,
}

/// A position that a repertoire leads to, and has no move for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hole {
    /// The moves that lead there.
    pub line: Vec<Move>,
    /// The share of all games that come there.
    pub reach: f64,
    /// The best move there.
    pub best: Move,
}

/// A move of the player's that loses too much, alone or with their earlier moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unsound {
    /// The line that ends with the move.
    pub line: Vec<Move>,
    /// What the move loses, in discs.
    pub loss: f64,
    /// What all the player's moves in the line lose.
    pub line_loss: f64,
    /// The best move in its place.
    pub best: Move,
}

impl Repertoire {
    /// Surveys the repertoire. A move is unsound if `limits` would not let a builder add it.
    pub fn survey(
        &self,
        limits: &BuildOptions,
        forecaster: &mut Forecaster,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<Survey> {
        let against = forecaster.opponents().name().map(Into::into);
        let mut survey =
            Survey { against, positions: self.positions().count(), ..Survey::default() };
        // Each position's share of the games, and the most that the player has lost on the way.
        let mut arrivals = HashMap::from([(self.root(), (1.0, 0.0))]);
        // The positions without a move, with the position before each that the tree lacks.
        let mut gaps: Vec<(Position, Position)> = Vec::new();
        for &position in self.order() {
            let (reach, lost): (f64, f64) = arrivals.get(&position).copied().unwrap_or_default();
            let mut arrive = |after, share: f64, lost: f64| {
                let (games, most_lost) = arrivals.entry(after).or_insert((0.0, 0.0));
                let is_first = *games == 0.0;
                (*games, *most_lost) = (*games + reach * share, lost.max(*most_lost));
                is_first
            };
            if position.side() != self.color() {
                for reply in forecaster.moves(position, player, stop)?.iter() {
                    survey.gain += reach * reply.share * reply.gain();
                    if arrive(reply.after, reply.share, lost) && !self.contains(reply.after) {
                        gaps.push((reply.after, position));
                    }
                }
                continue;
            }
            let afters = Vec::from_iter(self.afters(position));
            gaps.extend(afters.is_empty().then_some((position, position)));
            for &after in &afters {
                let share = 1.0 / afters.len() as f64;
                let loss = forecaster.loss(position, after, player, stop)?;
                survey.gain -= reach * share * loss;
                arrive(after, share, lost + loss);
                if loss > limits.move_loss.min((limits.line_loss - lost).max(0.0)) {
                    let before = self.line(position);
                    let best = forecaster.best(before.position(), player, stop)?;
                    let line = before.moves().chain([move_to(before.position(), after)]).collect();
                    let unsound = |best| Unsound { line, loss, line_loss: lost + loss, best };
                    survey.unsound.extend(best.map(unsound));
                }
            }
        }
        survey.unsound.sort_by(|a, b| b.loss.total_cmp(&a.loss));

        let reach = |gap: &Position| arrivals.get(gap).map_or(0.0, |&(reach, _)| reach);
        gaps.retain(|(gap, _)| !gap.legal_moves().is_empty());
        gaps.sort_by(|a, b| reach(&b.0).total_cmp(&reach(&a.0)));
        for (gap, before) in gaps.into_iter().take(HOLES) {
            let mut line = self.line(before);
            if gap != before {
                extend(&mut line, gap);
            }
            let best = forecaster.best(line.position(), player, stop)?;
            let hole = |best| Hole { line: line.moves().collect(), reach: reach(&gap), best };
            survey.holes.extend(best.map(hole));
        }
        Some(survey)
    }
}
