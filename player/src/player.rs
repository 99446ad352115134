//! Choosing a move: from the book if it can, and else by a search that fits the clock.

use std::time::Duration;

use outflank_board::{Move, Position};
use outflank_book::{Book, BookMove};
use outflank_engine::{Engine, Limits, Line, Report, Stop};
use rand::rngs::StdRng;

use crate::book_policy::BookPolicy;
use crate::clock::Pace;
use crate::hint::book_moves;
use crate::{Clock, Hint, People, Reach, Settings, Skill};

/// What a move takes on average, and at most, when nothing else limits it.
const DEFAULT_TARGET: Duration = Duration::from_millis(1000);
const DEFAULT_LIMIT: Duration = Duration::from_millis(1400);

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
    /// What a drawn book line is worth to Black, in discs.
    draw_value: f64,
    pace: Pace,
    rng: StdRng,
}

impl Player {
    /// A player that searches with `engine`.
    pub fn new(engine: Engine, settings: Settings) -> Self {
        let rng = settings.rng();
        Self { engine, settings, level: None, draw_value: 0.0, pace: Pace::default(), rng }
    }

    /// How it plays.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes how it plays, from its next search on.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// Its engine, for searches of the caller's own that share its transposition table.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// Sets the level of later searches, as far as [`Settings::limits`] allow.
    pub fn set_level(&mut self, level: Option<u32>) {
        self.level = level;
    }

    /// Sets what a drawn book line is worth to Black, in discs. At 0 neither side seeks a draw.
    /// A value beyond one disc counts as one, and none makes it prefer a lost line to a draw.
    pub fn set_draw_value(&mut self, discs: f64) {
        self.draw_value = discs;
    }

    /// The skill that it plays with, unless it plays as well as it can.
    pub fn skill(&self) -> Option<Skill> {
        self.settings.skill
    }

    /// Changes [`Settings::skill`].
    pub fn set_skill(&mut self, skill: Option<Skill>) {
        self.settings.skill = skill;
    }

    /// Starts its random choices afresh from a seed.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = rand::SeedableRng::seed_from_u64(seed);
    }

    /// Gets ready for a timed game, off the clock: see [`Engine::warm_up`].
    pub fn warm_up(&mut self) {
        self.engine.warm_up();
    }

    /// Chooses a move for the side to move, whose clock the caller keeps.
    pub fn choose(&mut self, position: Position, clock: Option<Clock>, stop: &Stop) -> Choice {
        self.choose_with_progress(position, clock, stop, |_| {})
    }

    /// Like [`Player::choose`]. If it searches at full strength, `progress` is called after each
    /// iteration, and last with the result.
    pub fn choose_with_progress(
        &mut self,
        position: Position,
        clock: Option<Clock>,
        stop: &Stop,
        progress: impl FnMut(&Report),
    ) -> Choice {
        let moves = position.legal_moves();
        if moves.len() <= 1 {
            let mv = moves.first().map_or(Move::Pass, Move::Play);
            return Choice { mv, score: None, nodes: 0 };
        }
        if let Some(known) = self.choose_from_book(position) {
            return Choice { mv: known.mv(), score: Some(known.value().discs()), nodes: 0 };
        }
        let limits = match clock {
            Some(clock) => self.limits_on(clock, position),
            None => self.untimed_limits(position),
        };
        let (line, report) = match self.settings.skill {
            Some(skill) => {
                let report = People::search(&mut self.engine, position, Some(skill), &limits, stop);
                let people = &self.settings.people;
                (
                    people.choose(&self.engine, position, skill, &report, &mut self.rng).clone(),
                    report,
                )
            }
            None => self.search_and_measure(position, &limits, stop, progress),
        };
        log_search(position, &limits, &line, &report);
        let mv = line.first_move().unwrap_or(Move::Pass);
        Choice { mv, score: Some(line.score().discs()), nodes: report.nodes() }
    }

    /// The best `count` moves, whatever the skill. It searches only if the book has too few, and
    /// then calls `progress` after each iteration.
    pub fn hint(
        &mut self,
        position: Position,
        count: usize,
        stop: &Stop,
        progress: impl FnMut(&Hint),
    ) -> Hint {
        let known = book_moves(self.book(), self.book_policy(position), position);
        if known.len() >= count.min(position.successors().count()).max(1) {
            return Hint::merge(&known, None, count);
        }
        let mut limits = self.untimed_limits(position);
        limits.lines = count;
        self.hint_within(position, &limits, stop, progress)
    }

    /// Like [`Player::hint`] for [`Limits::lines`] moves, but it always searches, within `limits`.
    pub fn hint_within(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Hint),
    ) -> Hint {
        let known = book_moves(self.book(), self.book_policy(position), position);
        let hint = |report: &Report| Hint::merge(&known, Some(report), limits.lines);
        hint(&self.engine.search(position, limits, stop, |report| progress(&hint(report))))
    }

    /// The book that it plays from.
    pub fn book(&self) -> Option<&Book> {
        self.settings.book_in_use()
    }

    /// Its engine and its book at once, for a review or an exercise.
    pub fn engine_and_book(&mut self) -> (&mut Engine, Option<&Book>) {
        (&mut self.engine, self.settings.book_in_use())
    }

    /// The tighter of [`Settings::limits`] and the level that was set.
    pub fn limits(&self) -> Limits {
        let mut limits = self.settings.limits.clone();
        limits.level = tighter(limits.level, self.level);
        limits
    }

    /// Adds a game to its book, if it has one. What is learned before `stop` is kept.
    #[cfg(feature = "os")]
    pub fn learn(
        &mut self,
        game: &outflank_board::Game,
        stop: &Stop,
    ) -> Result<(), outflank_book::Error> {
        let Limits { level, depth, .. } = self.limits();
        let level = level.into_iter().chain(depth).fold(outflank_book::DEFAULT_LEVEL, u32::min);
        let Some(file) = &mut self.settings.book else { return Ok(()) };
        file.learn(std::slice::from_ref(game), &mut self.engine, level, stop).map(drop)
    }

    /// Whether [`Player::ponder`] does anything.
    pub fn ponders(&self) -> bool {
        self.settings.ponder && self.settings.skill.is_none()
    }

    /// Searches a position in which the opponent is to move, until `stop` or until it reaches its
    /// limits. The next search finds the results in the engine's table.
    pub fn ponder(&mut self, position: Position, stop: &Stop) {
        if self.ponders() {
            let mut limits = self.limits_in(position);
            (limits.time, limits.target_time) = (None, Some(Duration::MAX));
            self.engine.search(position, &limits, stop, |_| {});
        }
    }

    fn search_and_measure(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> (Line, Report) {
        let mut midgame_nodes = 0;
        let report = self.engine.search(position, limits, stop, |iteration| {
            if iteration.best().depth() < position.empties() {
                midgame_nodes = iteration.nodes();
            }
            progress(iteration);
        });
        progress(&report);
        self.pace.record(&report, midgame_nodes);
        (report.best().clone(), report)
    }

    fn choose_from_book(&mut self, position: Position) -> Option<BookMove> {
        // A skill plays people's openings, which its model knows.
        let book = self.settings.book_in_use().filter(|_| self.settings.skill.is_none())?;
        self.book_policy(position).choose(book, position, &mut self.rng)
    }

    fn book_policy(&self, position: Position) -> BookPolicy {
        BookPolicy::new(position.side(), self.settings.book_margin, self.draw_value)
    }

    fn limits_in(&self, position: Position) -> Limits {
        let mut limits = self.limits();
        if let Some((reach_of, level)) = self.settings.level_reach.zip(limits.level) {
            let Reach { depth, selectivity } = reach_of(level, position.empties());
            limits.level = None;
            limits.depth = tighter(limits.depth, Some(depth));
            limits.selectivity = limits.selectivity.or(Some(selectivity));
        }
        limits
    }

    fn untimed_limits(&self, position: Position) -> Limits {
        let mut limits = self.limits_in(position);
        if is_unlimited(&limits) {
            (limits.target_time, limits.time) = (Some(DEFAULT_TARGET), Some(DEFAULT_LIMIT));
        }
        limits
    }

    fn limits_on(&self, clock: Clock, position: Position) -> Limits {
        let budget = clock.budget(position.empties(), self.pace);
        let mut limits = self.limits_in(position);
        limits.time = tighter(limits.time, Some(budget.limit));
        limits.target_time = tighter(limits.target_time, budget.target);
        limits
    }
}

fn is_unlimited(&Limits { depth, level, nodes, time, target_time, .. }: &Limits) -> bool {
    depth.or(level).is_none() && nodes.is_none() && time.or(target_time).is_none()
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
