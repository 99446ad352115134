//! Advice in words: hints, what a move does, reviews, and the verdict on an exercise.

use std::cmp::Ordering::{Equal, Greater, Less};

use anyhow::{Context, Result, bail, ensure};
use outflank_board::{Move, Position, Square};
use outflank_book::Book;
use outflank_engine::{Engine, Stop};
use outflank_player::{Hint, Valuation};
use outflank_records::Record;
use outflank_study::{Attempt, Goal, ReviewOptions, Reviewer, effects};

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

    pub fn review(&mut self, record: &Record, book: Option<&Book>) -> Result<String> {
        let has_moves = record.game().history().len() > record.imposed_moves();
        ensure!(has_moves, "No move has been played");
        let reviewer = Reviewer::new(record, book, &ReviewOptions::default());
        let review = reviewing::run(reviewer, &mut self.engine, &Stop::default());
        Ok(text::findings(&review.context("The review was stopped")?).trim_end().into())
    }

    /// Praises a move that achieves the goal. An error says why another does not.
    pub fn check(
        &mut self,
        goal: Goal,
        position: Position,
        mv: Move,
        book: Option<&Book>,
    ) -> Result<String> {
        let attempt = goal.judge(position, mv, &mut self.engine, book, &Stop::default())?;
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

/// The best moves and their values.
pub fn hints(hint: &Hint) -> String {
    let lines = hint.moves().iter().map(prospect);
    lines.fold("The best moves, and where they lead:".into(), |text, line| text + "\n" + &line)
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
    format!("  {}  {outlook}{source}", valuation.mv())
}

/// What a legal move does, one sentence a line under its topic.
pub fn explain(before: Position, square: Square) -> String {
    let flips = text::count(before.flips(square).len(), "disc");
    let mut text = format!("{}'s {square} flips {flips}.", before.side());
    for on_topic in effects(before, square).chunk_by(|a, b| a.topic() == b.topic()) {
        let mut heading = format!("{}:", on_topic[0].topic());
        for effect in on_topic {
            text += &format!("\n  {:10}{effect}", std::mem::take(&mut heading));
        }
    }
    text
}
