//! Advice in words: hints, why a move is good or bad, reviews, and the verdict on an exercise.

use std::cmp::Ordering::{Equal, Greater, Less};

use anyhow::{Context, Result, bail, ensure};
use outflank_board::{Color, Move, Position, Square};
use outflank_book::Book;
use outflank_engine::{Engine, Stop};
use outflank_player::{Hint, Valuation};
use outflank_records::Record;
use outflank_study::{Attempt, Goal, Reason, ReviewOptions, Reviewer};

use crate::engine_args::{EngineArgs, all_cores};
use crate::{reviewing, text};

/// An engine on all cores, whatever the opponent's strength.
pub struct Coach {
    pub engine: Engine,
}

impl Coach {
    pub fn new(args: &EngineArgs) -> Result<Self> {
        Ok(Self { engine: Engine::new(args.options(all_cores())?)? })
    }

    /// Every mistake of a game or, for a `beginner`, only their three that matter most.
    pub fn review(
        &mut self,
        record: &Record,
        book: Option<&Book>,
        beginner: Option<Color>,
        stop: &Stop,
    ) -> Result<String> {
        let has_moves = record.game().history().len() > record.imposed_moves();
        ensure!(has_moves, "No move has been played");
        let reviewer = Reviewer::new(record, book, &ReviewOptions::default());
        let review = reviewing::run(reviewer, &mut self.engine, stop);
        let review = review.context("The review was stopped")?;
        let text =
            beginner.map_or_else(|| text::findings(&review), |it| text::key_findings(&review, it));
        Ok(text.trim_end().into())
    }

    /// Praises a move that achieves the goal. An error says why another does not.
    pub fn check(
        &mut self,
        goal: Goal,
        position: Position,
        mv: Move,
        book: Option<&Book>,
        stop: &Stop,
    ) -> Result<String> {
        let attempt = goal.judge(position, mv, &mut self.engine, book, stop)?;
        let Attempt { passed, is_repeat, verdict } = attempt.context("The judge was stopped")?;
        let (line, best) = (text::line(verdict.played_line()), verdict.best());
        let again = "Try again, or type hint or next";
        Ok(match (goal, passed) {
            (Goal::Win, true) => {
                let discs = verdict.score().discs();
                format!("Right: only {mv} wins, by {discs}. Best play begins {line}.")
            }
            (Goal::Win, false) => bail!("{mv} does not win: best play goes {line}. {again}"),
            (_, true) if best == mv => format!("Right: {mv} is the best move."),
            (_, true) => format!("Good: {mv} is nearly as strong as {best}."),
            (_, false) if is_repeat => bail!("{mv} is the mistake that was played here. {again}"),
            (_, false) => bail!("{}\n{again}", text::criticism(&verdict)),
        })
    }
}

/// Why the first move is best, and the value of every move that this may compare it with.
pub fn hints(position: Position, hint: &Hint) -> String {
    let moves = hint.moves().iter();
    let list: String = moves.map(|it| format!("\n  {}  {}", it.mv(), prospect(it))).collect();
    let why = hint.moves().first().map_or(String::new(), |best| reasons(position, hint, best));
    format!("The best moves, and where they lead:{list}{why}")
}

fn prospect(valuation: &Valuation) -> String {
    let size = valuation.score().discs().abs();
    let discs = text::count(size.round() as u32, "disc");
    let outlook = match (valuation.is_exact(), valuation.score().expected_result()) {
        (true, Equal) => "a draw with best play".into(),
        (true, Greater) => format!("a win by {size} with best play"),
        (true, Less) => format!("a loss by {size} with best play"),
        (false, Equal) => "about even".into(),
        (false, Greater) => format!("about {discs} ahead"),
        (false, Less) => format!("about {discs} behind"),
    };
    let source = if matches!(valuation, Valuation::Book { .. }) { ", says the book" } else { "" };
    format!("{outlook}{source}")
}

/// How a move compares with the best, and why. The hint must value every move.
pub fn explain(position: Position, square: Square, hint: &Hint) -> Result<String> {
    let own = hint.moves().iter().find(|it| it.mv() == square.into());
    let (own, best) = own.zip(hint.moves().first()).context("That move was not searched")?;
    let (side, flips) = (position.side(), text::count(position.flips(square).len(), "disc"));
    let rank = match own.score() < best.score() {
        true => format!("The best move is {}: {}", best.mv(), prospect(best)),
        false => "No move is better".into(),
    };
    let why = reasons(position, hint, own);
    Ok(format!("{side}'s {square} flips {flips}: {}. {rank}.{why}", prospect(own)))
}

/// A move's reasons and then its line, each after a line end.
fn reasons(position: Position, hint: &Hint, valuation: &Valuation) -> String {
    let reasons = Reason::for_move(position, hint, valuation.mv());
    let reasons: String = reasons.iter().map(|it| format!("\n{}: {it}", it.topic())).collect();
    format!("{reasons}\nBest line: {}", text::line(valuation.line()))
}
