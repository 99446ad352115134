//! Advice in words: hints, what a move does, reviews, and the verdict on an exercise.

use anyhow::{Context, Result, ensure};
use outflank_board::{Game, Move, Position, Square};
use outflank_book::Book;
use outflank_engine::{Engine, Line, Report};
use outflank_records::Record;
use outflank_study::{Review, ReviewOptions, effects};

use super::starts::Exercise;
use crate::analyze::{self, text};
use crate::engine_args::{EngineArgs, all_cores};

/// An engine on all cores, whatever the opponent's strength.
pub struct Coach {
    pub engine: Engine,
    options: ReviewOptions,
}

impl Coach {
    pub fn new(args: &EngineArgs) -> Result<Self> {
        let mut options = ReviewOptions::default();
        options.limits.level = args.level;
        Ok(Self { engine: Engine::new(args.options(all_cores())?)?, options })
    }

    pub fn review(&mut self, record: &Record, book: Option<&Book>) -> Result<String> {
        let has_moves = record.game().history().len() > record.imposed_moves();
        ensure!(has_moves, "No move has been played");
        Ok(text::findings(&self.judge(record, book)?).trim_end().into())
    }

    /// Praises a move that does what the exercise asks. An error says why another does not.
    pub fn check(
        &mut self,
        exercise: &Exercise,
        position: Position,
        mv: Move,
        book: Option<&Book>,
    ) -> Result<String> {
        if let Exercise::Puzzle(puzzle) = exercise {
            ensure!(mv == puzzle.solution(), "{mv} does not win. Try again, or type hint or next");
            let (discs, line) = (puzzle.score().discs(), text::line(puzzle.line()));
            return Ok(format!("Right: only {mv} wins, by {discs}. Best play begins {line}."));
        }
        let mut game = Game::new(position);
        game.play(mv)?;
        let review = self.judge(&game.into(), book)?;
        let verdict = review.moves().first().context("no move was judged")?;
        ensure!(verdict.mark().is_none(), "{}\nTry again, or type next", text::criticism(verdict));
        Ok(match verdict.best() {
            best if best == mv => format!("Right: {mv} is the best move."),
            best => format!("Good: {mv} is nearly as strong as {best}."),
        })
    }

    fn judge(&mut self, record: &Record, book: Option<&Book>) -> Result<Review> {
        analyze::review(&mut self.engine, record, book, &self.options)
    }
}

/// The best moves and their values.
pub fn hints(report: &Report) -> String {
    let lines = report.lines().iter().map(prospect);
    lines.fold("The best moves, and where they lead:".into(), |text, line| text + "\n" + &line)
}

fn prospect(line: &Line) -> String {
    let discs = line.score().discs();
    let size = discs.abs();
    let outlook = match line.is_exact() {
        true if discs == 0.0 => "a draw with best play".into(),
        true if discs > 0.0 => format!("a win by {size} with best play"),
        true => format!("a loss by {size} with best play"),
        false if size < 1.5 => "about even".into(),
        false if discs > 0.0 => format!("about {size:.0} discs ahead"),
        false => format!("about {size:.0} discs behind"),
    };
    format!("  {}  {outlook}", line.first_move().unwrap_or(Move::Pass))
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
