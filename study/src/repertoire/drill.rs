//! Practising a repertoire: which line comes next, and whether a move was the player's own.

use std::collections::HashSet;

use outflank_board::{Game, IllegalMove, Move, Position};
use outflank_engine::Stop;
use outflank_player::Player;
use rand::{Rng, seq::IndexedRandom, seq::IteratorRandom};

use super::build::BuildOptions;
use super::forecast::{Forecaster, moves_to};
use super::tree::Repertoire;
use crate::schedule::Schedule;

/// The judgement of a move in a drill.
#[derive(Clone, Debug, PartialEq)]
pub enum Recall {
    /// It is the player's own move.
    Right,
    /// It is sound, but not theirs. They may try again, and it counts neither way.
    Good(Move),
    /// It is unsound.
    Wrong {
        /// The move that was tried.
        played: Move,
        /// What it loses, in discs.
        loss: f64,
        /// The repertoire's move.
        own: Move,
    },
}

impl Recall {
    /// What to tell the schedule, if anything.
    pub fn passed(&self) -> Option<bool> {
        match self {
            Self::Right => Some(true),
            Self::Good(_) => None,
            Self::Wrong { .. } => Some(false),
        }
    }
}

/// Leads a game to the positions that are to be asked.
#[derive(Clone, Debug)]
pub struct Drill<'a> {
    repertoire: &'a Repertoire,
    asked: HashSet<Position>,
    /// The asked positions, and all that lead to one.
    on_the_way: HashSet<Position>,
}

impl<'a> Drill<'a> {
    /// A drill of the positions that are new or due.
    pub fn new(repertoire: &'a Repertoire, schedule: &Schedule, now: u64) -> Self {
        let wanted = repertoire.positions().filter(|&position| schedule.is_wanted(position, now));
        Self::asking(repertoire, wanted.collect())
    }

    /// A drill of every position.
    pub fn of_all(repertoire: &'a Repertoire) -> Self {
        Self::asking(repertoire, repertoire.positions().collect())
    }

    fn asking(repertoire: &'a Repertoire, asked: HashSet<Position>) -> Self {
        let mut on_the_way = asked.clone();
        for &position in repertoire.order().iter().rev() {
            if repertoire.afters(position).any(|after| on_the_way.contains(&after)) {
                on_the_way.insert(position);
            }
        }
        Self { repertoire, asked, on_the_way }
    }

    /// Plays on to the next position that is asked, and says whether there is one. Replies come as
    /// often as the opponents play them, each as any of its mirror images. The player's moves that
    /// are not asked are played for them.
    pub fn advance(
        &self,
        game: &mut Game,
        rng: &mut impl Rng,
        forecaster: &mut Forecaster,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<bool> {
        loop {
            let position = game.position().canonical().0;
            if self.asked.contains(&position) {
                return Some(true);
            }
            let afters = Vec::from_iter(self.repertoire.afters(position));
            let mut moves = forecaster.moves(position, player, stop)?.to_vec();
            moves.retain(|it| afters.contains(&it.after) && self.on_the_way.contains(&it.after));
            let Ok(drawn) = moves.choose_weighted(rng, |it| it.share) else { return Some(false) };
            let mv = moves_to(game.position(), drawn.after).choose(rng);
            game.play(mv.expect("a move leads there")).expect("the move is legal");
        }
    }
}

impl Repertoire {
    /// Judges a move. Where the repertoire has none, any move is right.
    pub fn judge(
        &self,
        position: Position,
        played: Move,
        forecaster: &mut Forecaster,
        player: &mut Player,
        stop: &Stop,
    ) -> Result<Option<Recall>, IllegalMove> {
        let after = position.play(played)?.canonical().0;
        let is_own = self.afters(position.canonical().0).any(|own| own == after);
        let Some(&own) = self.moves(position).first().filter(|_| !is_own) else {
            return Ok(Some(Recall::Right));
        };
        Ok(forecaster.loss(position, after, player, stop).map(|loss| {
            match loss <= BuildOptions::default().move_loss {
                true => Recall::Good(played),
                false => Recall::Wrong { played, loss, own },
            }
        }))
    }
}
