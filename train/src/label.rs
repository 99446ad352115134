//! Labelling positions by search.

use outflank_board::Position;
use outflank_engine::{Engine, Evaluator, Limits, Line, Stop};
use outflank_store::Fingerprint;

use crate::batches::Batches;
use crate::error::Error;
use crate::files::digest_of_games;
use crate::folder::LabellingJob;
use crate::games::{Label, LabelledGame, label_from_search};

/// How hard positions are searched.
pub struct Labeller {
    /// The evaluation to search with.
    pub evaluator: Evaluator,
    /// The depth of the midgame search. Half of all positions are searched one move less deep.
    pub depth: u32,
    /// Positions with fewer empties are solved, and half of those with this many.
    pub exact_from: u32,
}

impl Labeller {
    /// The job that labels this many games: of self-play if it has a `seed`, or else given ones.
    pub(crate) fn job(&self, seed: Option<u64>, games: u64) -> LabellingJob {
        LabellingJob { seed, depth: self.depth, exact_from: self.exact_from, games }
    }

    /// The depth to search a position to, unless it is to be solved.
    ///
    /// The odd-even effect: whoever moves last in a search picks the evaluation's errors in their
    /// favour, and whoever solves first makes one mistake fewer. So that these biases cancel, half
    /// of all positions are searched one move less deep, and solved one move later.
    pub(crate) fn depth_in(&self, position: Position) -> Option<u32> {
        let less = position.discs(position.side()).len() % 2;
        (position.empties() + less > self.exact_from)
            .then(|| self.depth.saturating_sub(less).max(1))
    }

    fn search(&self, engine: &mut Engine, position: Position) -> Line {
        let mut limits = Limits::default();
        limits.depth = self.depth_in(position);
        engine.search(position, &limits, &Stop::default(), |_| {}).best().clone()
    }

    /// Searches all positions of the games again, except those with exact labels. Each game is
    /// taken backwards, so that a search finds the later ones in the table.
    pub fn relabel(&self, games: &[LabelledGame], batches: &Batches<'_>) -> Result<(), Error> {
        let inputs = Fingerprint::default().with("the games", digest_of_games(games));
        batches.make(
            &self.job(None, games.len() as u64),
            inputs,
            &self.evaluator,
            |engine, number| {
                let mut game = games[number as usize].clone();
                let positions: Vec<_> = game.positions().collect();
                for (position, turn) in positions.into_iter().zip(&mut game.turns).rev() {
                    if !matches!(turn.label, Label::Exact(_)) {
                        turn.label = label_from_search(&self.search(engine, position), turn.square);
                    }
                }
                game
            },
        )
    }
}
