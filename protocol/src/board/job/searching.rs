//! Jobs about one position.

use std::time::Duration;

use outflank_board::{Move, Position};
use outflank_engine::{Limits, Report};
use outflank_player::{Clock, Hint, Skill, Valuation};
use outflank_study::{Problem, Reason, balanced_opening};

use super::messages::{ClockText, ExplainedMove, MoveValue, SearchLimits, ValueKind, Values};
use super::{Context, JobProgress, JobResult, Work};
use crate::board::{Error, IS_STARTER};

/// Live values stop deepening after this long, so that a forgotten page does not drain a battery.
const ANALYSIS_TIME: Duration = Duration::from_secs(60);
const REPORT_INTERVAL: Duration = Duration::from_millis(500);

/// Values every move, deeper and deeper.
pub fn analyze(position: Position) -> Work {
    let mut search = ResumableSearch::new(position);
    Box::new(move |Context { player, stop, progress }| {
        let mut limits = player.settings().limits.clone();
        let time = limits.time.unwrap_or(ANALYSIS_TIME).saturating_sub(search.elapsed);
        (limits.lines, limits.time) = (usize::MAX, Some(time));
        let hint = player.hint_within(position, &limits, stop, |hint| {
            search.progress(hint).into_iter().map(JobProgress::Analyze).for_each(&mut *progress);
        });
        Ok(search.end(&hint).filter(|_| !stop.is_stopped()).map(JobResult::Analyze))
    })
}

/// Proves the score, however long that takes.
pub fn solve(position: Position) -> Work {
    let mut search = ResumableSearch::new(position);
    Box::new(move |context| {
        Ok(search.run(Limits::default(), context, JobProgress::Solve).map(JobResult::Solve))
    })
}

/// Searches without the book and without earlier results, so that its answer can be repeated.
pub fn search(position: Position, wanted: SearchLimits) -> Result<Work, Error> {
    if position.is_over() {
        return Err(Error::GameOver);
    }
    let mut search = ResumableSearch::new(position);
    let time = wanted.milliseconds.map(|it| Duration::from_millis(it.into()));
    Ok(Box::new(move |context| {
        if search.nodes == 0 {
            context.player.engine_mut().clear();
        }
        let mut limits = Limits::default();
        (limits.level, limits.depth) = (wanted.level, wanted.depth);
        limits.time = time.map(|time| time.saturating_sub(search.elapsed));
        limits.lines = if wanted.all_moves { usize::MAX } else { 1 };
        Ok(search.run(limits, context, JobProgress::Search).map(JobResult::Search))
    }))
}

/// What a search remembers over a pause, after which it repeats its first iterations.
struct ResumableSearch {
    position: Position,
    /// The depth and confidence of the last iteration that was reported.
    reported: (u32, u32),
    /// The time and nodes before the last pause.
    elapsed: Duration,
    nodes: u64,
}

impl ResumableSearch {
    fn new(position: Position) -> Self {
        Self { position, reported: (0, 0), elapsed: Duration::ZERO, nodes: 0 }
    }

    /// Searches without the book. It returns nothing if it is paused.
    fn run(
        &mut self,
        mut limits: Limits,
        Context { player, stop, progress }: &mut Context,
        to_progress: fn(Values) -> JobProgress,
    ) -> Option<Values> {
        let position = self.position;
        limits.report_every = Some(REPORT_INTERVAL);
        let report = player.engine_mut().search(position, &limits, stop, |report| {
            let values = self.progress(&Hint::new(position, report, None));
            values.into_iter().map(to_progress).for_each(&mut *progress);
        });
        self.end(&Hint::new(position, &report, None)).filter(|_| !stop.is_stopped())
    }

    /// The values after an iteration, unless deeper ones have been reported.
    fn progress(&mut self, hint: &Hint) -> Option<Values> {
        let values = self.values(hint).filter(|it| (it.depth, it.confidence) >= self.reported)?;
        self.reported = (values.depth, values.confidence);
        Some(values)
    }

    /// The values when the search returns, whether it has finished or been paused.
    fn end(&mut self, hint: &Hint) -> Option<Values> {
        let (values, report) = (self.values(hint), hint.report()?);
        (self.elapsed, self.nodes) = (self.elapsed + report.elapsed(), self.nodes + report.nodes());
        values
    }

    fn values(&self, hint: &Hint) -> Option<Values> {
        let (report, line) =
            (hint.report()?, hint.moves().first().map_or(&[][..], Valuation::line));
        Some(Values {
            moves: hint.moves().iter().map(move_value).collect(),
            line: line.iter().map(Move::to_string).collect(),
            proven: report.best().is_exact(),
            depth: report.best().depth(),
            confidence: report.best().confidence(),
            empties: self.position.empties(),
            nodes: self.nodes + report.nodes(),
            seconds: (self.elapsed + report.elapsed()).as_secs_f64(),
            share: report.share_done(),
            seconds_left: report.remaining().map(|remaining| remaining.time.as_secs_f64()),
        })
    }
}

fn move_value(valuation: &Valuation) -> MoveValue {
    let kind = match valuation {
        Valuation::Book { .. } => ValueKind::Book,
        _ if valuation.is_exact() => ValueKind::Exact,
        _ => ValueKind::Estimate,
    };
    MoveValue { r#move: valuation.mv().to_string(), score: valuation.score().discs(), kind }
}

pub fn hint(position: Position) -> Work {
    Box::new(move |Context { player, stop, .. }| {
        let hint = player.hint(position, Reason::HINT_MOVES, stop, |_| {});
        let best = hint.moves().first().ok_or(Error::GameOver)?;
        let reasons =
            if IS_STARTER { Vec::new() } else { Reason::for_move(position, &hint, best.mv()) };
        let line = best.line().iter().map(Move::to_string).collect();
        let hint = ExplainedMove { value: move_value(best), line, reasons };
        Ok((!stop.is_stopped()).then_some(JobResult::Hint(hint)))
    })
}

/// The engine's move in a game.
pub fn choose(
    position: Position,
    skill: Option<u8>,
    level: Option<u32>,
    clock: Option<ClockText>,
) -> Result<Work, Error> {
    let skill = skill.map(|number| Skill::new(number).ok_or(Error::Skill)).transpose()?;
    let mut spent = Duration::ZERO;
    Ok(Box::new(move |Context { player, stop, .. }| {
        let before = spent;
        let clock = clock.map(|ClockText { left, increment }| {
            let [left, increment] = [left, increment].map(|it| Duration::from_millis(it.into()));
            Clock::with_increment(left.saturating_sub(before), increment)
        });
        let usual_skill = player.skill();
        player.set_skill(skill);
        player.set_level(level);
        let count_time = |report: &Report| spent = before + report.elapsed();
        let mv = player.choose_with_progress(position, clock, stop, count_time).mv;
        player.set_skill(usual_skill);
        player.set_level(None);
        Ok((!stop.is_stopped()).then(|| JobResult::Choose(mv.to_string())))
    }))
}

pub fn opening(seed: u64) -> Work {
    Box::new(move |Context { player, .. }| {
        Ok(Some(JobResult::Opening((&balanced_opening(player.engine_mut(), seed)).into())))
    })
}

/// An endgame to count.
pub fn count(empties: u32, seed: u64) -> Work {
    Box::new(move |Context { player, stop, .. }| {
        let problem = Problem::count(empties, seed, player.engine_mut(), stop);
        Ok(problem.map(|problem| JobResult::Count((&problem).into())))
    })
}
