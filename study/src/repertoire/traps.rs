//! Where people go wrong: the reply that tempts them, and the moves that invite such replies.

use outflank_board::{Move, Position};
use outflank_engine::Stop;
use outflank_player::Player;
use serde::Serialize;

use super::forecast::{Forecaster, move_to};

/// A temptation loses at least so many discs, and has at least this share of the replies.
const LEAST_LOSS: f64 = 1.5;
const LEAST_SHARE: f64 = 0.05;
/// A trap may cost its setter so many discs.
const LARGEST_STAKE: f64 = 2.0;
const PUNISHMENT_LENGTH: usize = 3;

/// The losing move that costs people the most in a position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Temptation {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The share of people who play it.
    pub share: f64,
    /// What it loses, in discs.
    pub loss: f64,
    /// The first moves of the best play after it.
    pub punishment: Vec<Move>,
}

/// A sound move that invites a mistake.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trap {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// What it loses against the best reply, in discs.
    pub loss: f64,
    /// What people's replies lose on average, less `loss`.
    pub gain: f64,
    /// The reply that it invites.
    pub temptation: Temptation,
}

impl Forecaster {
    /// The traps that the side to move can set, the most rewarding first.
    pub fn traps(
        &mut self,
        position: Position,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<Vec<Trap>> {
        let (moves, mut traps) = (self.moves(position, player, stop)?, Vec::new());
        for sound in moves.iter().filter(|it| it.loses_at_most(LARGEST_STAKE)) {
            let (mv, loss) = (move_to(position, sound.after), sound.loss);
            let after = position.play(mv).expect("the move is legal");
            let replies = self.moves(after, player, stop)?;
            let gain = replies.iter().map(|it| it.share * it.gain()).sum::<f64>() - loss;
            let temptation = self.temptation(after, player, stop)?.filter(|_| gain > 0.0);
            traps.extend(temptation.map(|temptation| Trap { mv, loss, gain, temptation }));
        }
        traps.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        Some(traps)
    }

    pub(super) fn temptation(
        &mut self,
        position: Position,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<Option<Temptation>> {
        let moves = self.moves(position, player, stop)?;
        let losing = moves.iter().filter(|it| it.loss >= LEAST_LOSS && it.share >= LEAST_SHARE);
        let costliest = losing.max_by(|a, b| (a.share * a.gain()).total_cmp(&(b.share * b.gain())));
        let Some(worst) = costliest else { return Some(None) };
        let mv = move_to(position, worst.after);
        let (mut after, mut punishment) = (position.play(mv).expect("it is legal"), Vec::new());
        while punishment.len() < PUNISHMENT_LENGTH
            && let Some(best) = self.best(after, player, stop)?
        {
            punishment.push(best);
            after = after.play(best).expect("the best move is legal");
        }
        Some(Some(Temptation { mv, share: worst.share, loss: worst.loss, punishment }))
    }
}
