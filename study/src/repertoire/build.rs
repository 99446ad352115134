//! Builds a repertoire, or extends one: explores the likely positions, and plans among them.

use std::collections::{BinaryHeap, HashMap, HashSet};

use outflank_board::{Game, Position};
use outflank_engine::Stop;
use outflank_player::Player;

use super::error::RepertoireError;
use super::forecast::{Forecaster, MoveForecast, ValueSource};
use super::opponents::FEWEST_EMPTIES;
use super::plan::{Fork, Graph, Step, Turn, Visit};
use super::tree::Repertoire;
use super::write::write;

/// Each round explores further around the plan of the last.
const ROUNDS: usize = 4;
/// The work for each position that is wanted. Exploring a position within the book is one unit.
const WORK_PER_POSITION: usize = 100;
const WORK_PER_SEARCH: usize = 6;
/// How eagerly a move is explored that the last plan passed over, beside the one that it chose.
const PASSED_OVER: f64 = 0.25;

/// What to build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildOptions {
    /// In how many positions the player can learn a move, those that the tree has included.
    pub positions: usize,
    /// The most discs that one new move may lose.
    pub move_loss: f64,
    /// The most discs that the player's moves may lose in one line.
    pub line_loss: f64,
    /// Adds this line, and builds only from its end.
    pub from: Option<Game>,
}

impl BuildOptions {
    /// More than anybody learns. It takes some minutes.
    pub const MOST_POSITIONS: usize = 2000;
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self { positions: 80, move_loss: 1.0, line_loss: 2.0, from: None }
    }
}

/// Finds the sound lines in which the opponents are expected to lose the most. It only adds to a
/// tree, and gives the same tree every time.
///
/// ```
/// use outflank_board::Color;
/// use outflank_book::Book;
/// use outflank_engine::{Engine, Options, Stop};
/// use outflank_player::{Player, Settings};
/// use outflank_study::{BuildOptions, Builder, Forecaster, Repertoire};
///
/// let (mut settings, mut options) = (Settings::default(), BuildOptions::default());
/// (settings.fixed_book, options.positions) = (Some(Book::built_in()), 3);
/// let mut player = Player::new(Engine::new(Options::default())?, settings);
/// let mut builder = Builder::new(Repertoire::new(Default::default(), Color::White), options)?;
/// let built = builder.run(&mut Forecaster::default(), &mut player, &Stop::default(), |_| {});
/// assert_eq!(built.unwrap().positions().count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    repertoire: Repertoire,
    options: BuildOptions,
    root: Position,
    /// How many positions to add.
    wanted: usize,
    explored: HashMap<Position, Fork>,
    work: usize,
    rounds_done: usize,
    plan: Vec<Visit>,
}

impl Builder {
    /// A builder that will extend `repertoire`, which may be empty.
    pub fn new(mut repertoire: Repertoire, options: BuildOptions) -> Result<Self, RepertoireError> {
        let mut root = repertoire.root();
        if let Some(line) = &options.from {
            repertoire.add(line)?;
            root = line.position().canonical().0;
        }
        let positions = options.positions.min(BuildOptions::MOST_POSITIONS);
        let wanted = positions.saturating_sub(repertoire.positions().count());
        let (explored, work, rounds_done, plan) = Default::default();
        Ok(Self { repertoire, options, root, wanted, explored, work, rounds_done, plan })
    }

    /// Builds, and reports the share that is done. After a stop, running again resumes.
    pub fn run(
        &mut self,
        forecaster: &mut Forecaster,
        player: &mut Player,
        stop: &Stop,
        mut progress: impl FnMut(f64),
    ) -> Option<Repertoire> {
        let chosen = |plan: &[Visit]| plan.iter().filter(|it| it.turn == Turn::Open).count();
        let mut may_go_on = self.wanted > 0;
        // Outside the book, the usual rounds may not find enough positions.
        while may_go_on && (self.rounds_done < ROUNDS || chosen(&self.plan) < self.wanted) {
            let has_more = self.explore(forecaster, player, stop, &mut progress)?;
            self.plan = Graph::new(&self.explored, self.options.line_loss).plan(self.wanted);
            self.rounds_done += 1;
            may_go_on = has_more && self.rounds_done < 4 * ROUNDS;
        }
        self.repertoire.name_if_unnamed(forecaster.opponents().name());
        write(&self.repertoire, &self.plan, forecaster, player, stop)
    }

    /// Explores the likeliest positions for one round, and says whether any are left.
    fn explore(
        &mut self,
        forecaster: &mut Forecaster,
        player: &mut Player,
        stop: &Stop,
        progress: &mut impl FnMut(f64),
    ) -> Option<bool> {
        // A small addition to a large tree must still look at all of its ends.
        let size = self.wanted + self.repertoire.positions().count() / 4;
        let all_work = WORK_PER_POSITION * size.max(10);
        let planned = self.plan.iter().filter(|visit| visit.turn == Turn::Open);
        let chosen: HashMap<_, _> = planned.map(|it| (it.position, it.steps[0].after)).collect();
        // Each entry is a position, its urgency, and what the player has lost on the way to it.
        let mut entries = vec![(self.root, 1.0, 0.0)];
        // The bits of positive floats are ordered as the floats are.
        let (mut queue, mut seen) = (BinaryHeap::from([(1f64.to_bits(), 0)]), HashSet::new());
        while let Some((_, entry)) = queue.pop() {
            let (position, urgency, lost): (Position, f64, f64) = entries[entry];
            if !seen.insert(position) {
                continue;
            }
            if !self.explored.contains_key(&position) {
                if self.work >= all_work * (self.rounds_done + 1) / ROUNDS {
                    return Some(true);
                }
                let moves = forecaster.moves(position, player, stop)?;
                let searches = moves.iter().filter(|it| it.source == ValueSource::Search).count();
                self.work += 1 + WORK_PER_SEARCH * searches;
                self.explored.insert(position, self.fork(position, &moves));
                progress((self.work as f64 / all_work as f64).min(1.0));
            }
            let Fork { turn, steps } = &self.explored[&position];
            for step in steps {
                let loss = -step.gain.min(0.0);
                let eagerness = match (turn, chosen.get(&position)) {
                    (Turn::Opponent | Turn::Settled, _) => step.share,
                    _ if loss > (self.options.line_loss - lost).max(0.0) => continue,
                    (_, Some(&after)) if after == step.after => 1.0,
                    (_, Some(_)) => PASSED_OVER * (-loss).exp(),
                    (_, None) => (-loss).exp(),
                };
                queue.push(((urgency * eagerness).to_bits(), entries.len()));
                entries.push((step.after, urgency * eagerness, lost + loss));
            }
        }
        Some(false)
    }

    fn fork(&self, position: Position, moves: &[MoveForecast]) -> Fork {
        let own = |it: &MoveForecast, share| Step { after: it.after, share, gain: -it.loss };
        let settled = Vec::from_iter(self.repertoire.afters(position));
        let (turn, steps) = if position.side() != self.repertoire.color() {
            let reply =
                |it: &MoveForecast| Step { after: it.after, share: it.share, gain: it.gain() };
            (Turn::Opponent, moves.iter().map(reply).collect())
        } else if position.must_pass() {
            (Turn::Settled, moves.iter().map(|it| own(it, 1.0)).collect())
        } else if settled.is_empty() {
            let is_opening = position.empties() >= FEWEST_EMPTIES;
            let sound =
                moves.iter().filter(|it| is_opening && it.loses_at_most(self.options.move_loss));
            (Turn::Open, sound.map(|it| own(it, 1.0)).collect())
        } else {
            let known = moves.iter().filter(|it| settled.contains(&it.after));
            (Turn::Settled, known.map(|it| own(it, 1.0 / settled.len() as f64)).collect())
        };
        Fork { turn, steps }
    }
}
