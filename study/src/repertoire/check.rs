//! Where a game left a repertoire.

use outflank_board::{Color, Game, Move, Position};
use outflank_engine::Stop;
use outflank_player::Player;
use serde::Serialize;

use super::error::RepertoireError;
use super::forecast::Forecaster;
use super::tree::Repertoire;
use crate::schedule::{Schedule, Trial};

/// Who took a game out of a repertoire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Leaver {
    /// The player had a move to play, and played another.
    Player,
    /// The opponent chose a reply that the repertoire does not have.
    Opponent,
    /// The game followed a line to its end.
    Nobody,
}

/// The move with which a game left a repertoire for good. Its moves are in the game's orientation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Departure {
    /// Who left.
    #[serde(rename = "left")]
    pub leaver: Leaver,
    /// The side that made the move.
    pub color: Color,
    /// The move's number, from 1. Passes have none.
    pub number: usize,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// What it loses against the best move, in discs.
    pub loss: f64,
    /// The moves that the repertoire has in its place.
    pub expected: Vec<Move>,
    /// The player's best move where the repertoire has none: after the move if it is the
    /// opponent's, and otherwise in its place.
    pub answer: Option<Move>,
    /// The game before the move.
    #[serde(skip)]
    pub before: Game,
    /// The game up to and with `answer`.
    #[serde(skip)]
    pub addition: Option<Game>,
}

impl Repertoire {
    /// The result of [`Self::check`] in words.
    pub fn describe(&self, game: &Game, departure: Option<&Departure>) -> String {
        match departure {
            Some(departure) => departure.to_string(),
            None if self.contains(game.position().canonical().0) => {
                "The game stays within the repertoire.".into()
            }
            None => "The game has no position of the repertoire.".into(),
        }
    }

    /// Where a game left the repertoire, unless it ends within it or never enters it. A game that
    /// transposes back has not left.
    pub fn check(
        &self,
        game: &Game,
        forecaster: &mut Forecaster,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<Option<Departure>> {
        let is_known = |position: Position| self.contains(position.canonical().0);
        let (mut before, mut last) = (game.clone(), None);
        while !is_known(before.position()) {
            let after = before.position();
            let Some(mv) = before.undo() else { return Some(None) };
            last = Some((mv, after));
        }
        let Some((mv, after)) = last else { return Some(None) };
        let (position, expected) = (before.position(), self.moves(before.position()));
        let leaver = match position.side() == self.color() {
            _ if expected.is_empty() => Leaver::Nobody,
            true => Leaver::Player,
            false => Leaver::Opponent,
        };
        let loss = forecaster.loss(position, after, player, stop)?;
        let (mut line, mut answer) = (before.clone(), None);
        if leaver != Leaver::Player {
            if position.side() != self.color() {
                line.play(mv).expect("the game has this move");
            }
            answer = forecaster.best(line.position(), player, stop)?;
        }
        let addition = answer.and_then(|answer| line.play(answer).ok()).map(|()| line);
        let (color, number) =
            (position.side(), 1 + before.moves().filter_map(Move::square).count());
        Some(Some(Departure {
            leaver,
            color,
            number,
            mv,
            loss,
            expected,
            answer,
            before,
            addition,
        }))
    }

    /// Learns from a departure: adds the answer that was lacking, or makes a forgotten move due.
    /// Returns what the schedule must store.
    pub fn learn(
        &mut self,
        departure: &Departure,
        schedule: &mut Schedule,
        now: u64,
    ) -> Result<Option<Trial>, RepertoireError> {
        if departure.leaver == Leaver::Player {
            return Ok(schedule.record(departure.before.position(), now, false));
        }
        if let Some(line) = &departure.addition {
            let asked = line.history().last().map(|&(position, _)| position.canonical().0);
            // An earlier game, or the player, may have answered it since.
            if !asked.is_some_and(|position| self.asks(position)) {
                self.add(line)?;
            }
        }
        Ok(None)
    }
}
