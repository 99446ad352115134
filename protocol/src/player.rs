//! Everything between "it is your move" and a move.

use std::time::Duration;

use outflank_board::{Move, Position};
use outflank_engine::{Engine, Limits, Line, Report, Stop};
use rand::{SeedableRng, rngs::StdRng};

use crate::clock::Pace;
use crate::{Clock, Skill};

/// What a move takes on average, and at most, when nothing else limits it.
const DEFAULT_TARGET: Duration = Duration::from_millis(1000);
const DEFAULT_LIMIT: Duration = Duration::from_millis(1400);

/// How a [`Player`] plays.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Caps every search, whatever the clock or a client allows. With no limit and no clock, a
    /// move takes about a second.
    pub limits: Limits,
    /// Makes its moves, but not its hints, those of a person.
    pub skill: Option<Skill>,
    /// Makes its random choices repeatable.
    pub seed: Option<u64>,
    /// Lets it think on the opponent's time.
    pub ponder: bool,
}

/// A move, and what its player thinks of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// A pass if there is no move, even once the game is over.
    pub mv: Move,
    /// The expected result for the mover, in discs. A forced move is played unvalued.
    pub score: Option<f64>,
    /// The positions searched.
    pub nodes: u64,
}

/// An engine that knows how long to think and how well to play. It keeps no game of its own.
pub struct Player {
    engine: Engine,
    settings: Settings,
    /// The level that a client asked for.
    level: Option<u32>,
    pace: Pace,
    rng: StdRng,
}

impl Player {
    /// A player that searches with `engine`.
    pub fn new(engine: Engine, settings: Settings) -> Self {
        let rng = settings.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64);
        Self { engine, settings, level: None, pace: Pace::default(), rng }
    }

    /// Searches at this level from now on, as far as [`Settings::limits`] allow.
    pub fn set_level(&mut self, level: Option<u32>) {
        self.level = level;
    }

    /// The skill that it plays with, unless it plays as well as it can.
    pub fn skill(&self) -> Option<Skill> {
        self.settings.skill
    }

    /// Changes [`Settings::skill`].
    pub fn set_skill(&mut self, skill: Option<Skill>) {
        self.settings.skill = skill;
    }

    /// Chooses a move for the side to move, whose clock the caller keeps.
    pub fn choose(&mut self, position: Position, clock: Option<Clock>, stop: &Stop) -> Choice {
        let moves = position.legal_moves();
        if moves.len() <= 1 {
            let mv = moves.first().map_or(Move::Pass, Move::Play);
            return Choice { mv, score: None, nodes: 0 };
        }
        let limits = match clock {
            Some(clock) => self.limits_on(clock, position),
            None => self.untimed_limits(),
        };
        let (line, report) = match self.settings.skill {
            Some(skill) => skill.choose(&mut self.engine, position, &limits, stop, &mut self.rng),
            None => {
                let report = self.engine.search(position, &limits, stop, |_| {});
                (report.best().clone(), report)
            }
        };
        self.pace.record(&report, position.empties());
        log_search(position, &limits, &line, &report);
        let mv = line.first_move().unwrap_or(Move::Pass);
        Choice { mv, score: Some(line.score().discs()), nodes: report.nodes() }
    }

    /// Values the best `count` moves, whatever the skill. `progress` hears of each finished pass.
    pub fn hint(
        &mut self,
        position: Position,
        count: usize,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Report {
        let mut limits = self.untimed_limits();
        limits.lines = count;
        self.engine.search(position, &limits, stop, progress)
    }

    /// Whether [`Player::ponder`] does anything.
    pub fn ponders(&self) -> bool {
        self.settings.ponder && self.settings.skill.is_none()
    }

    /// Studies a position in which the opponent is to move, until `stop` or until there is no more
    /// to learn. The next search finds the results in the engine's table.
    pub fn ponder(&mut self, position: Position, stop: &Stop) {
        if self.ponders() {
            let mut limits = self.limits();
            (limits.time, limits.target_time) = (None, Some(Duration::MAX));
            self.engine.search(position, &limits, stop, |_| {});
        }
    }

    fn limits(&self) -> Limits {
        let mut limits = self.settings.limits.clone();
        limits.level = tighter(limits.level, self.level);
        limits
    }

    fn untimed_limits(&self) -> Limits {
        let mut limits = self.limits();
        let Limits { depth, level, nodes, time, target_time, .. } = limits;
        if depth.or(level).is_none() && nodes.is_none() && time.or(target_time).is_none() {
            (limits.target_time, limits.time) = (Some(DEFAULT_TARGET), Some(DEFAULT_LIMIT));
        }
        limits
    }

    fn limits_on(&self, clock: Clock, position: Position) -> Limits {
        let budget = clock.budget(position.empties(), self.pace);
        let mut limits = self.limits();
        limits.time = tighter(limits.time, Some(budget.limit));
        limits.target_time = tighter(limits.target_time, Some(budget.target));
        limits
    }
}

fn tighter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}

fn log_search(position: Position, limits: &Limits, line: &Line, report: &Report) {
    log::info!(
        "{} empties: {} at depth {} ({}%), {} nodes in {:.3?}; target {:.3?}, limit {:.3?}",
        position.empties(),
        line.score(),
        line.depth(),
        line.confidence(),
        report.nodes(),
        report.elapsed(),
        limits.target_time,
        limits.time,
    );
}
