//! Judging a game: one round over all moves, and then deeper searches where a verdict is close.

use std::{ops::Range, time::Duration};

use outflank_board::{Move, Position};
use outflank_book::Book;
use outflank_engine::{Engine, Limits, Stop};
use outflank_records::Record;

use super::valuer::{Request, Value, Valuer};
use super::{Review, Source, Verdict};

const DEFAULT_LEVEL: u32 = 12;
/// The book judges a move unless its searches were more than this many levels below the review's.
/// Its values are worth more than their level, because they are backed up along its lines.
const BOOK_ALLOWANCE: u32 = 2;

/// A close verdict is searched again this many levels deeper, up to a limit. Small steps tell
/// little: before the solves begin, a deeper search repeats most of a shallower one's error.
const LEVEL_STEP: u32 = 6;
const MOST_EXTRA_LEVELS: u32 = 12;
/// How many times more a changed mark costs after each such step.
const COST_PER_STEP: f64 = 3.0;
/// The work that each move adds to the budget for deepening, in solver nodes at the default level.
/// The first round's work is no guide to it, because a few solves of uneven size make up most of that.
const WORK_PER_MOVE: f64 = 2.5e6;
const WORK_GROWTH_PER_LEVEL: f64 = 1.65;
/// The typical share of the first round in all the work.
const FIRST_ROUND_SHARE: f64 = 0.1;
/// A verdict is final once it has taken one of this many parts of the budget. In a lopsided
/// endgame, its next step could take ten times as long again.
const BUDGET_PARTS: u64 = 16;
/// How far a deeper search may well move a loss, in discs, and the share of that which is left
/// after each step.
const DRIFT: f64 = 2.5;
const DRIFT_PER_STEP: f64 = 0.85;
/// With more empties than this, a loss moves only by this share as far.
const OPENING_EMPTIES: u32 = 42;
const OPENING_DRIFT_SHARE: f64 = 0.6;
/// It matters less whether a mistake is a blunder than whether it is a mistake at all.
const BLUNDER_WEIGHT: f64 = 0.4;

/// How a [`Reviewer`] works.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The limits of each search, whose `lines` and `window` are ignored. With no limit, which is
    /// the default, the level is 12. Close verdicts are searched deeper if a level is the only limit.
    pub limits: Limits,
    /// The number of the first move to judge, from 1. The opening of an XOT game is never judged.
    pub from_move: u32,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { limits: Limits::default(), from_move: 1 }
    }
}

/// A review in progress.
#[derive(Clone, Debug)]
pub struct Reviewer {
    record: Record,
    valuer: Valuer,
    moves: Vec<Case>,
    /// The level of the first round, if close verdicts may be searched deeper.
    deepen_from: Option<u32>,
    /// The work at which deepening begins and ends. It is known once every move has a verdict.
    budget: Option<Range<u64>>,
    /// The index of the move that is being judged, until all is done.
    current: Option<usize>,
}

/// One move of the game.
#[derive(Clone, Debug)]
struct Case {
    ply: usize,
    number: Option<u32>,
    position: Position,
    played: Move,
    is_imposed: bool,
    extra_levels: u32,
    /// The work of the searches that were made for this move.
    work: u64,
    verdict: Option<Verdict>,
}

impl Reviewer {
    /// Prepares to judge a game, whose opening is judged from `book` as far as that goes.
    pub fn new(record: &Record, book: Option<&Book>, options: &ReviewOptions) -> Self {
        let mut limits = options.limits.clone();
        (limits.lines, limits.window) = (1, Limits::default().window);
        let may_deepen = (limits.depth, limits.nodes) == (None, None)
            && limits.time.or(limits.target_time).is_none();
        limits.level = limits.level.or(may_deepen.then_some(DEFAULT_LEVEL));
        let level = limits.level.unwrap_or(DEFAULT_LEVEL);

        let game = record.game();
        let case = |(ply, &(position, played)): (usize, &(Position, Move))| {
            let number = game.start().empties() - position.empties() + 1;
            let mut case = Case {
                ply,
                number: played.square().map(|_| number),
                position,
                played,
                is_imposed: number < options.from_move || ply < record.imposed_moves(),
                extra_levels: 0,
                work: 0,
                verdict: None,
            };
            case.verdict = book.and_then(|book| case.judge_from_book(book, level));
            case
        };
        let moves = game.history().iter().enumerate().map(case).collect();
        let valuer = Valuer::new(limits);
        let (record, deepen_from) = (record.clone(), may_deepen.then_some(level));
        let mut reviewer = Self { record, valuer, moves, deepen_from, budget: None, current: None };
        reviewer.choose_next();
        reviewer
    }

    /// Does all the work that is left. Returns `None` if `stop` was signalled.
    pub fn run(mut self, engine: &mut Engine, stop: &Stop) -> Option<Review> {
        while !stop.is_stopped() && self.step(engine, None, stop) {}
        self.review().filter(|_| !stop.is_stopped())
    }

    /// Makes one search, or as much of it as fits in about `slice`. Returns whether work remains.
    /// The work is least if the same engine makes every step. No verdict comes from a search that
    /// was cut short.
    pub fn step(&mut self, engine: &mut Engine, slice: Option<Duration>, stop: &Stop) -> bool {
        if let (Some(request), Some(ply)) = (self.next_request(), self.current) {
            let work_before = self.valuer.work();
            self.valuer.search(request, engine, slice, stop);
            self.moves[ply].work += self.valuer.work() - work_before;
        }
        self.next_request().is_some()
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let first_round = if self.deepen_from.is_some() { FIRST_ROUND_SHARE } else { 1.0 };
        match (self.current, &self.budget) {
            (None, _) => 1.0,
            (Some(_), Some(Range { start, end })) => {
                let spent = (self.valuer.work() - start) as f64 / (end - start) as f64;
                first_round + (1.0 - first_round) * spent.min(1.0)
            }
            (Some(ply), None) => first_round * (1.0 - (ply + 1) as f64 / self.moves.len() as f64),
        }
    }

    /// The review as it stands, once every move has a verdict. Later steps refine it.
    pub fn review(&self) -> Option<Review> {
        let moves = self.moves.iter().map(|case| case.verdict.clone()).collect::<Option<_>>()?;
        Some(Review { record: self.record.clone(), moves })
    }

    /// Gives every verdict that needs no further search, and returns the search that is due.
    fn next_request(&mut self) -> Option<Request> {
        loop {
            let case = &mut self.moves[self.current?];
            match case.judge(&self.valuer) {
                Ok(verdict) => case.verdict = Some(verdict),
                Err(request) => return Some(request),
            }
            self.choose_next();
        }
    }

    /// The first round goes backwards, so that each search finds the game's continuation in the
    /// transposition table.
    fn choose_next(&mut self) {
        self.current = self.moves.iter().rposition(|case| case.verdict.is_none());
        let (None, Some(level)) = (self.current, self.deepen_from) else { return };
        let work = self.valuer.work();
        let allowance = deepening_work(self.moves.len(), level);
        let budget = self.budget.get_or_insert(work..work.saturating_add(allowance)).end;
        if work < budget {
            let affordable = self.moves.iter().filter(|case| case.work < budget / BUDGET_PARTS);
            let doubts = affordable.filter_map(|case| Some((case.doubt(level)?, case.ply)));
            self.current = doubts.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ply)| ply);
        }
        if let Some(ply) = self.current {
            self.moves[ply].extra_levels += LEVEL_STEP;
        }
    }
}

impl Case {
    /// A search of the position names the best move. The positions after it and after the move
    /// played are then searched within the same limits, and their values compared.
    fn judge(&self, valuer: &Valuer) -> Result<Verdict, Request> {
        let value_of = |mv| {
            let after = self.position.play(mv).expect("games and searches hold only legal moves");
            Ok(Value::from_reply(mv, valuer.best_line(after, self.extra_levels)?))
        };
        let mut played = value_of(self.played)?;
        if self.is_imposed || self.position.legal_moves().len() <= 1 {
            let is_best_proven = !self.is_imposed;
            return Ok(self.verdict(played.clone(), played, Source::Search, is_best_proven));
        }
        let found = valuer.best_line(self.position, self.extra_levels)?;
        let is_proven = found.is_exact;
        // Within a limit on time or nodes, this search can prove what the last only estimated.
        if is_proven && (found.line[0] == self.played || found.score < played.score) {
            let is_exact = found.line[0] == self.played;
            played = if is_exact { found.clone() } else { Value { score: found.score, ..played } };
        }
        let mut best = if is_proven { found } else { value_of(found.line[0])? };
        // A move that looked best to a shallower search may still be.
        let earlier = self.verdict.as_ref().map(Verdict::best).filter(|_| !is_proven);
        if let Some(earlier) = earlier.map(value_of).transpose()? {
            best = if earlier.score > best.score { earlier } else { best };
        }
        Ok(self.verdict(played, best, Source::Search, is_proven))
    }

    /// Book values are compared only with each other, so that leaving the book costs nothing.
    fn judge_from_book(&self, book: &Book, level: u32) -> Option<Verdict> {
        let moves = book.moves(self.position);
        let played = *moves.iter().find(|it| it.mv() == self.played)?;
        let best = if self.is_imposed { played } else { moves[0] };
        let value = |mv| Value::from_book(book, self.position, mv);
        is_book_as_good(played.level().min(best.level()), level)
            .then(|| self.verdict(value(played), value(best), Source::Book, false))
    }

    fn verdict(&self, played: Value, best: Value, source: Source, is_best_proven: bool) -> Verdict {
        Verdict {
            ply: self.ply,
            number: self.number,
            position: self.position,
            best: if best.score > played.score { best } else { played.clone() },
            played,
            source: if self.is_imposed { Source::Imposed } else { source },
            is_best_proven,
        }
    }

    /// The chance that a deeper search changes the mark, for each unit of its cost, after a first
    /// round at `level`. `None` if the verdict is final.
    fn doubt(&self, level: u32) -> Option<f64> {
        let verdict = self.verdict.as_ref()?;
        let can_improve = match verdict.source {
            Source::Imposed => false,
            Source::Book => !is_book_as_good(verdict.depth(), level.saturating_add(LEVEL_STEP)),
            Source::Search => !verdict.is_exact(),
        };
        let is_open = can_improve
            && self.position.legal_moves().len() > 1
            && self.extra_levels < MOST_EXTRA_LEVELS;
        let steps = (self.extra_levels / LEVEL_STEP) as i32;
        let share =
            if self.position.empties() > OPENING_EMPTIES { OPENING_DRIFT_SHARE } else { 1.0 };
        let drift = DRIFT * share * DRIFT_PER_STEP.powi(steps);
        let chance = |threshold: f64| (-(verdict.loss().discs() - threshold).abs() / drift).exp();
        let [mistake, blunder] = verdict.thresholds().map(chance);
        is_open.then(|| (mistake + BLUNDER_WEIGHT * blunder) / COST_PER_STEP.powi(steps))
    }
}

fn deepening_work(moves: usize, level: u32) -> u64 {
    let growth = WORK_GROWTH_PER_LEVEL.powf(f64::from(level) - f64::from(DEFAULT_LEVEL));
    (moves as f64 * WORK_PER_MOVE * growth) as u64
}

fn is_book_as_good(book_level: u32, search_level: u32) -> bool {
    book_level >= search_level.saturating_sub(BOOK_ALLOWANCE)
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Evaluator, Options};
    use outflank_records::transcript;

    use super::*;

    #[test]
    fn a_verdict_that_has_had_its_share_of_the_work_is_not_deepened() {
        let mut options = ReviewOptions::default();
        options.limits.level = Some(2);
        let record = transcript::parse("f5f6d3e3f2g5h5e2f7c4").unwrap();
        let mut reviewer = Reviewer::new(&record, None, &options);
        let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic())).unwrap();
        while reviewer.budget.is_none() {
            reviewer.step(&mut engine, None, &Stop::default());
        }
        let doubtful = reviewer.current.unwrap();
        reviewer.moves[doubtful].extra_levels = 0;
        reviewer.moves[doubtful].work = reviewer.budget.clone().unwrap().end / BUDGET_PARTS;
        reviewer.choose_next();
        assert!(reviewer.current.is_some_and(|ply| ply != doubtful));
    }

    #[test]
    fn a_verdict_from_the_book_is_searched_only_if_the_next_step_looks_deeper() {
        let (record, book) = (transcript::parse("f5f4").unwrap(), Book::built_in());
        let reviewer = Reviewer::new(&record, Some(&book), &ReviewOptions::default());
        let case = &reviewer.moves[1];
        let verdict = case.verdict.as_ref().unwrap();
        assert_eq!(verdict.source, Source::Book);
        let level = verdict.depth() + BOOK_ALLOWANCE - LEVEL_STEP;
        assert!(case.doubt(level).is_none() && case.doubt(level + 1).is_some());
    }
}
