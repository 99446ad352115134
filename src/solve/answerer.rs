//! Answers one position: by search, and with the book or the skill that was asked for.

use std::path::Path;

use anyhow::{Context, Result};
use outflank_board::Position;
use outflank_book::Book;
use outflank_engine::Engine;
use outflank_jobs::{Answer, Variation, split::Job};
use outflank_player::{Appraisal, Skill, Valuation};
use rand::{SeedableRng, rngs::StdRng};

use super::{question::Question, terminal::Terminal};

pub struct Answerer {
    pub question: Question,
    book: Option<Book>,
    seed: u64,
}

impl Answerer {
    pub fn new(question: Question) -> Result<Self> {
        let open = |path: &Path| Book::open(path).with_context(|| path.display().to_string());
        let book = question.book.as_deref().map(open).transpose()?;
        Ok(Self { book, seed: question.seed.unwrap_or_else(rand::random), question })
    }

    /// The answer for the input's position with this number. It does not depend on what the
    /// engine was asked before.
    pub fn answer(
        &self,
        engine: &mut Engine,
        number: u64,
        position: Position,
        terminal: &Terminal,
    ) -> Answer {
        let (limits, stop) = (self.question.limits(), &terminal.stop);
        engine.clear();
        let rng = || StdRng::seed_from_u64(self.seed ^ number.rotate_right(32));
        if let Some(skill) = self.question.skill.and_then(Skill::new) {
            let (choice, report) = skill.choose(engine, position, &limits, stop, &mut rng());
            let mut answer = Answer::new(position, &report);
            // The position may be worth more than the move that was chosen.
            answer.best = (&choice).into();
            answer.best.bounds.upper = report.best().upper();
            return answer;
        }
        let report = engine.search(position, &limits, stop, |it| terminal.show_search(number, it));
        let mut answer = Answer::new(position, &report);
        let appraisal = Appraisal::new(position, &report, self.book.as_ref());
        answer.best = variation(appraisal.best());
        answer.moves = appraisal.moves().iter().map(variation).collect();
        answer
    }

    /// The answer to a job of a split. The table is kept from job to job: neighbours meet many of
    /// the same positions, and only what is proven counts.
    pub fn answer_job(
        &self,
        engine: &mut Engine,
        number: u64,
        job: &Job,
        terminal: &Terminal,
    ) -> Answer {
        let (position, mut limits) = (job.position(), self.question.limits());
        limits.window = job.window();
        let progress = |report: &_| terminal.show_search(number, report);
        let mut answer =
            Answer::new(position, &engine.search(position, &limits, &terminal.stop, progress));
        answer.moves.clear();
        answer
    }
}

fn variation(valuation: &Valuation) -> Variation {
    match valuation {
        Valuation::Search(line) => line.into(),
        Valuation::Book(known) => Variation::from_book(known.mv(), known.score(), known.level()),
    }
}
