//! Judging a game: one round over all moves, and then deeper searches where a verdict is close,
//! that is, where its loss is near the threshold of a mark.

use std::time::Duration;

use outflank_board::{Move, Position};
use outflank_book::Book;
use outflank_engine::{Engine, Limits, Report, Stop};
use outflank_records::Record;

use super::valuer::{Search, ValuedLine, Valuer};
use super::verdict::{Source, Verdict};
use super::{Review, proofs};

const DEFAULT_LEVEL: u32 = 12;
/// The book judges a move unless its searches were more than this many levels below the review's.
/// Its values are worth more than their level, because they are backed up along its lines.
const BOOK_ALLOWANCE: u32 = 2;

/// How often progress is reported during one long search.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// A close verdict is searched again this many levels deeper, up to a limit. Smaller steps would
/// tell little: until it reaches the end of the game, a deeper search repeats most of a shallower
/// one's error.
const LEVEL_STEP: u32 = 6;
const MAX_EXTRA_LEVELS: u32 = 12;
/// The factor by which changing a mark becomes more expensive after each such step.
const COST_PER_STEP: f64 = 3.0;
/// The budget for deepening is counted in solver nodes. A midgame node takes this many times as
/// long.
const MIDGAME_NODE_COST: u64 = 5;
/// What each move adds to that budget at the default level. The budget is not a multiple of the
/// first round's cost, because a few solves of uneven size make up most of that.
const BUDGET_PER_MOVE: f64 = 2.5e6;
const BUDGET_GROWTH_PER_LEVEL: f64 = 1.65;
/// The typical cost of the first round, as a share of the budget.
const FIRST_ROUND_SHARE: f64 = 0.1;
/// The reported progress slows down beyond this share, because the last search may run far over the
/// budget.
const STEADY_PROGRESS: f64 = 0.7;
/// A verdict is final once its searches have cost the budget divided by this. In a lopsided
/// endgame, its next step could take ten times as long again.
const BUDGET_PARTS: u64 = 16;
/// A verdict is also final if it needs a proof whose forecast exceeds the budget divided by this.
const PROOF_PARTS: u64 = 2;
/// How much a deeper search typically changes a loss, in discs, and the factor by which that
/// shrinks with each step.
const DRIFT: f64 = 2.5;
const DRIFT_PER_STEP: f64 = 0.85;
/// With more empties than this, the typical change is only `OPENING_DRIFT_SHARE` of `DRIFT`.
const OPENING_EMPTIES: u32 = 42;
const OPENING_DRIFT_SHARE: f64 = 0.6;
/// It matters less whether a mistake is a blunder than whether it is a mistake at all.
const BLUNDER_WEIGHT: f64 = 0.4;

/// How a [`Reviewer`] works.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The limits of each search, whose `lines` and `window` are ignored. With no limit, which is
    /// the default, the level is 12. Close verdicts are searched deeper if a level is the only
    /// limit.
    pub limits: Limits,
    /// The number of the first move to judge, from 1. The opening of an XOT game is never judged.
    pub from_move: u32,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self { limits: Limits::default(), from_move: 1 }
    }
}

/// A review in progress. A [`Stop`] pauses it, and it keeps every search that it has finished.
#[derive(Clone, Debug)]
pub struct Reviewer {
    record: Record,
    limits: Limits,
    valuer: Valuer,
    moves: Vec<GameMove>,
    /// The level of the first round, if close verdicts may be searched deeper.
    deepen_from: Option<u32>,
    /// The cost of all searches so far, in solver nodes.
    spent: u64,
    /// The cost at which deepening ends. It is known once every move has a verdict.
    budget: Option<u64>,
    /// The index of the move that is being judged, until all is done.
    current: Option<usize>,
}

/// One move of the game, and how far it has been judged.
#[derive(Clone, Debug)]
struct GameMove {
    ply: usize,
    number: Option<u32>,
    position: Position,
    played: Move,
    is_imposed: bool,
    /// The only move to compare it with, if the search is not to look for one.
    rival: Option<Move>,
    extra_levels: u32,
    /// The cost of the searches that were made for this move.
    spent: u64,
    /// Whether a deeper search was given up, because its proof would take too long.
    is_final: bool,
    verdict: Option<Verdict>,
}

impl Reviewer {
    /// Prepares to judge a game, whose opening is judged from `book` as far as that goes.
    pub fn new(record: &Record, book: Option<&Book>, options: &ReviewOptions) -> Self {
        let mut limits = options.limits.clone();
        (limits.lines, limits.window) = (1, Limits::default().window);
        limits.report_every = Some(PROGRESS_INTERVAL);
        let may_deepen = (limits.depth, limits.nodes) == (None, None)
            && limits.time.or(limits.target_time).is_none();
        limits.level = limits.level.or(may_deepen.then_some(DEFAULT_LEVEL));
        let level = limits.level.unwrap_or(DEFAULT_LEVEL);

        let game = record.game();
        let entry = |(ply, &(position, played)): (usize, &(Position, Move))| {
            let number = game.start().empties() - position.empties() + 1;
            let mut entry = GameMove {
                ply,
                number: played.square().map(|_| number),
                position,
                played,
                is_imposed: number < options.from_move || ply < record.imposed_moves(),
                rival: None,
                extra_levels: 0,
                spent: 0,
                is_final: false,
                verdict: None,
            };
            entry.verdict = book.and_then(|book| entry.judge_from_book(book, level));
            entry
        };
        let mut reviewer = Self {
            record: record.clone(),
            limits,
            valuer: Valuer::default(),
            moves: game.history().iter().enumerate().map(entry).collect(),
            deepen_from: may_deepen.then_some(level),
            spent: 0,
            budget: None,
            current: None,
        };
        reviewer.choose_next();
        reviewer
    }

    /// Compares the game's last move with `rival` alone.
    pub(crate) fn compared_with(mut self, rival: Move) -> Self {
        self.moves.last_mut().expect("the game has a move").rival = Some(rival);
        self
    }

    /// Does the searches that are left, and calls `progress` during and after each. Returns `None`
    /// if `stop` was signalled first, and can then be called again.
    ///
    /// The first call clears the engine, so that no earlier game changes the verdicts.
    pub fn run(
        &mut self,
        engine: &mut Engine,
        stop: &Stop,
        mut progress: impl FnMut(&Self),
    ) -> Option<Review> {
        if self.spent == 0 {
            engine.clear();
        }
        while let (Some(search), Some(ply)) = (self.next_search(), self.current) {
            let (mut limits, before) = (self.limits.clone(), self.spent);
            limits.level = limits.level.map(|level| level.saturating_add(search.extra_levels));
            let (stop_search, max_nodes) = (stop.child(), self.max_proof_nodes());
            let report = engine.search(search.position, &limits, &stop_search, |iteration| {
                // Interim reports come by the clock, so they must not decide anything.
                let forecast = iteration.remaining().filter(|_| !iteration.is_interim());
                if forecast.is_some_and(|rest| rest.nodes > max_nodes) {
                    stop_search.stop();
                }
                // Until the search ends, it is not known whether these are midgame nodes.
                self.spent = before + iteration.nodes();
                progress(self);
            });
            if stop.is_stopped() {
                self.spent = before;
                return None;
            }
            self.spent = before + cost(search.position, &report);
            self.moves[ply].spent += self.spent - before;
            if stop_search.is_stopped() {
                self.moves[ply].is_final = true;
                self.choose_next();
            } else {
                self.valuer.insert(search, report.best().clone());
            }
            progress(self);
        }
        self.review()
    }

    /// About what share of the review is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let Some(ply) = self.current else { return 1.0 };
        let unjudged = (ply + 1) as f64 / self.moves.len() as f64;
        let Some(level) = self.deepen_from else { return 1.0 - unjudged };
        let (spent, deepening) = (self.spent as f64, deepening_budget(self.moves.len(), level));
        let expected = spent + deepening as f64 * (1.0 + FIRST_ROUND_SHARE * unjudged);
        let share = spent / self.budget.map_or(expected, |budget| budget as f64);
        let (rest, excess) = (1.0 - STEADY_PROGRESS, (share - STEADY_PROGRESS).max(0.0));
        share.min(STEADY_PROGRESS) + rest * excess / (rest + excess)
    }

    /// The review as it stands, once every move has a verdict. Later searches refine it.
    pub fn review(&self) -> Option<Review> {
        let is_whole = self.moves.iter().all(|entry| entry.verdict.is_some());
        is_whole.then(|| Review { record: self.record.clone(), moves: self.verdicts() })
    }

    /// The verdicts so far, in the order of the game. They begin at its end and grow backwards.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let mut verdicts: Vec<_> =
            self.moves.iter().rev().map_while(|entry| entry.verdict.clone()).collect();
        verdicts.reverse();
        proofs::share(&mut verdicts);
        verdicts
    }

    /// The largest proof that may be begun. Only the first round makes every one.
    fn max_proof_nodes(&self) -> u64 {
        self.budget.map_or(u64::MAX, |budget| budget / PROOF_PARTS)
    }

    /// Judges moves as far as the finished searches allow, and returns the search that is needed
    /// next.
    fn next_search(&mut self) -> Option<Search> {
        loop {
            let entry = &mut self.moves[self.current?];
            match entry.judge(&self.valuer) {
                Ok(verdict) => entry.verdict = Some(verdict),
                Err(search) => return Some(search),
            }
            self.choose_next();
        }
    }

    /// Chooses the move to judge next. The first round goes backwards, so that each search finds
    /// the game's continuation in the transposition table. After it, the verdict with the highest
    /// priority is deepened while the budget lasts.
    fn choose_next(&mut self) {
        self.current = self.moves.iter().rposition(|entry| entry.verdict.is_none());
        let (None, Some(level)) = (self.current, self.deepen_from) else { return };
        let deepening = deepening_budget(self.moves.len(), level);
        let budget = *self.budget.get_or_insert(self.spent.saturating_add(deepening));
        if self.spent < budget {
            let affordable = self.moves.iter().filter(|entry| entry.spent < budget / BUDGET_PARTS);
            let open = affordable.filter_map(|entry| Some((entry.priority(level)?, entry.ply)));
            self.current = open.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ply)| ply);
        }
        if let Some(ply) = self.current {
            self.moves[ply].extra_levels += LEVEL_STEP;
        }
    }
}

impl GameMove {
    /// A search of the position names the best move. The positions after it and after the move
    /// played are then searched within the same limits, and their values compared. `Err` is no
    /// failure: it names a search that must be run first.
    fn judge(&self, valuer: &Valuer) -> Result<Verdict, Search> {
        let value_of = |mv| {
            let after = self.position.play(mv).expect("games and searches hold only legal moves");
            Ok(ValuedLine::from_reply(mv, valuer.best_line(after, self.extra_levels)?))
        };
        let mut played = value_of(self.played)?;
        if self.is_imposed || self.position.legal_moves().len() <= 1 {
            let is_best_proven = !self.is_imposed;
            return Ok(self.verdict(played.clone(), played, Source::Search, is_best_proven));
        }
        if let Some(rival) = self.rival {
            return Ok(self.verdict(played, value_of(rival)?, Source::Search, false));
        }
        let found = valuer.best_line(self.position, self.extra_levels)?;
        let is_proven = found.is_exact;
        // Under a limit on time or nodes, the search of the position can end in a proof although
        // the search after the played move did not. The proof then overrules that estimate.
        if is_proven && (found.moves[0] == self.played || found.score < played.score) {
            let is_exact = found.moves[0] == self.played;
            played =
                if is_exact { found.clone() } else { ValuedLine { score: found.score, ..played } };
        }
        let mut best = if is_proven { found } else { value_of(found.moves[0])? };
        // The best move of the earlier, shallower verdict may still be the best.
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
        let value = |mv| ValuedLine::from_book(book, self.position, mv);
        is_book_as_good(played.level().min(best.level()), level)
            .then(|| self.verdict(value(played), value(best), Source::Book, false))
    }

    fn verdict(
        &self,
        played: ValuedLine,
        best: ValuedLine,
        source: Source,
        is_best_proven: bool,
    ) -> Verdict {
        Verdict {
            ply: self.ply,
            number: self.number,
            position: self.position,
            best: if best.score > played.score { best } else { played.clone() },
            played,
            source: if self.is_imposed { Source::Imposed } else { source },
            is_best_proven,
            share: None,
        }
    }

    /// The chance that a deeper search changes the mark, for each unit of its cost, after a first
    /// round at `level`. `None` if the verdict is final.
    fn priority(&self, level: u32) -> Option<f64> {
        let verdict = self.verdict.as_ref()?;
        let can_improve = match verdict.source {
            Source::Imposed => false,
            Source::Book => !is_book_as_good(verdict.depth(), level.saturating_add(LEVEL_STEP)),
            Source::Search if self.rival.is_some() => {
                verdict.uncertainty() > 0.0 && self.rival != Some(self.played)
            }
            Source::Search => !verdict.is_exact(),
        };
        let is_open = can_improve
            && !self.is_final
            && self.position.legal_moves().len() > 1
            && self.extra_levels < MAX_EXTRA_LEVELS;
        let steps = (self.extra_levels / LEVEL_STEP) as i32;
        let share =
            if self.position.empties() > OPENING_EMPTIES { OPENING_DRIFT_SHARE } else { 1.0 };
        let drift = DRIFT * share * DRIFT_PER_STEP.powi(steps);
        let chance = |threshold: f64| (-(verdict.loss().discs() - threshold).abs() / drift).exp();
        let [mistake, blunder] = verdict.thresholds().map(chance);
        is_open.then(|| (mistake + BLUNDER_WEIGHT * blunder) / COST_PER_STEP.powi(steps))
    }
}

/// What a search of `position` has cost, in solver nodes.
fn cost(position: Position, report: &Report) -> u64 {
    let is_solve = report.best().depth() >= position.empties();
    report.nodes() * if is_solve { 1 } else { MIDGAME_NODE_COST }
}

fn deepening_budget(moves: usize, level: u32) -> u64 {
    let growth = BUDGET_GROWTH_PER_LEVEL.powf(f64::from(level) - f64::from(DEFAULT_LEVEL));
    (moves as f64 * BUDGET_PER_MOVE * growth) as u64
}

fn is_book_as_good(book_level: u32, search_level: u32) -> bool {
    book_level >= search_level.saturating_sub(BOOK_ALLOWANCE)
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Evaluator, Options};
    use outflank_records::transcript;

    use super::*;

    const GAME_TO_20_EMPTIES: &str =
        "f5d6c5f4d7b6b4c6a6b5c4a5e3d3c2c3a4b3g5d2d1e6b2c1f7a1f6e2f3e1b1a2f1a3g1a7c7b8f2b7";

    #[test]
    fn a_verdict_that_has_had_its_share_of_the_budget_is_not_deepened() {
        let mut options = ReviewOptions::default();
        options.limits.level = Some(2);
        let record = transcript::parse("f5f6d3e3f2g5h5e2f7c4").unwrap();
        let mut reviewer = Reviewer::new(&record, None, &options);
        let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic())).unwrap();
        let stop = Stop::default();
        let stop_after_first_round = |reviewer: &Reviewer| {
            if reviewer.budget.is_some() {
                stop.stop();
            }
        };
        reviewer.run(&mut engine, &stop, stop_after_first_round);
        let close = reviewer.current.unwrap();
        reviewer.moves[close].extra_levels = 0;
        reviewer.moves[close].spent = reviewer.budget.unwrap() / BUDGET_PARTS;
        reviewer.choose_next();
        assert!(reviewer.current.is_some_and(|ply| ply != close));
    }

    #[test]
    fn deepening_gives_up_a_proof_that_is_forecast_to_exceed_the_budget() {
        let mut options = ReviewOptions { from_move: 40, ..ReviewOptions::default() };
        options.limits.level = Some(1);
        let record = transcript::parse(GAME_TO_20_EMPTIES).unwrap();
        let mut reviewer = Reviewer::new(&record, None, &options);
        let mut engine = Engine::new(Options::default()).unwrap();
        reviewer.run(&mut engine, &Stop::default(), |_| {});
        let mut is_proven_within = |budget| {
            let mut reviewer = reviewer.clone();
            let last = reviewer.moves.len() - 1;
            reviewer.moves.iter_mut().for_each(|entry| entry.is_final = true);
            reviewer.moves[last].extra_levels = 20;
            (reviewer.current, reviewer.budget) = (Some(last), Some(budget));
            reviewer.run(&mut engine, &Stop::default(), |_| {}).unwrap().moves()[last].is_exact()
        };
        assert!(!is_proven_within(10_000));
        assert!(is_proven_within(u64::MAX));
    }

    #[test]
    fn a_verdict_from_the_book_is_searched_only_if_the_next_step_looks_deeper() {
        let (record, book) = (transcript::parse("f5f4").unwrap(), Book::built_in());
        let reviewer = Reviewer::new(&record, Some(&book), &ReviewOptions::default());
        let entry = &reviewer.moves[1];
        let verdict = entry.verdict.as_ref().unwrap();
        assert_eq!(verdict.source, Source::Book);
        let level = verdict.depth() + BOOK_ALLOWANCE - LEVEL_STEP;
        assert!(entry.priority(level).is_none() && entry.priority(level + 1).is_some());
    }
}
