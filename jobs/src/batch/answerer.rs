//! Answers one item: by search, and with the book or the skill that was asked for.

use std::path::Path;

use outflank_board::Position;
use outflank_book::Book;
use outflank_engine::{Engine, Report, Stop};
use outflank_player::{Hint, People, Shares, Skill, Valuation};
use rand::{SeedableRng, rngs::StdRng};

use super::{item::Item, outcome::Outcome, question::Question};
use crate::answer::{Answer, Variation};
use crate::{error::Error, split::Job};

pub struct Answerer {
    question: Question,
    book: Option<Book>,
    seed: u64,
    stop: Stop,
}

impl Answerer {
    pub fn new(question: &Question, stop: &Stop) -> Result<Self, Error> {
        let open = |path: &Path| Book::open(path).map_err(|why| Error::Book(path.into(), why));
        let book = question.book.as_deref().map(open).transpose()?;
        let seed = question.seed.unwrap_or_else(rand::random);
        Ok(Self { question: question.clone(), book, seed, stop: stop.clone() })
    }

    pub fn answer(
        &self,
        engine: &mut Engine,
        item: &Item,
        progress: impl FnMut(&Report),
    ) -> Result<Outcome, Error> {
        let index = item.input.index;
        let position = match &item.input.record {
            Ok((record, _)) => record.position(),
            Err(why) => return Ok(Outcome::bad_record(index, why)),
        };
        if let Some(job) = &item.job {
            return Ok(Outcome::unchecked(index, self.solve_job(engine, job, progress)?));
        }
        // An estimate must not depend on what this engine searched before.
        engine.clear();
        let answer = match self.question.skill.and_then(Skill::new) {
            Some(skill) => self.choose(engine, position, skill, item.mark.count()),
            None if self.question.people => {
                let answer = self.search(engine, position, progress)?;
                with_shares(answer, &self.question.model.shares(engine, position, None))
            }
            None => self.search(engine, position, progress)?,
        };
        Ok(Outcome::checked(&item.input, answer, &self.question))
    }

    fn search(
        &self,
        engine: &mut Engine,
        position: Position,
        progress: impl FnMut(&Report),
    ) -> Result<Answer, Error> {
        let report = engine.try_search(position, &self.question.limits(), &self.stop, progress)?;
        let hint = Hint::new(position, &report, self.book.as_ref());
        let mut answer = Answer::new(position, &report);
        answer.moves = hint.moves().iter().map(variation).collect();
        // Unless the book leads, the report's best line stays: it has the position's own bounds.
        if let Some(known @ Valuation::Book { .. }) = hint.moves().first() {
            answer.best = variation(known);
        }
        Ok(answer)
    }

    /// The item's `number` enters the seed, so its choice is the same on any thread or shard.
    fn choose(&self, engine: &mut Engine, position: Position, skill: Skill, number: u64) -> Answer {
        let mut rng = StdRng::seed_from_u64(self.seed ^ number.rotate_right(32));
        let limits = self.question.limits();
        let (model, report) = (
            &self.question.model,
            People::search(engine, position, Some(skill), &limits, &self.stop),
        );
        let mut answer = Answer::new(position, &report);
        answer.best = model.choose(engine, position, skill, &report, &mut rng).into();
        // The position may be worth more than the move that was chosen.
        answer.best.bounds.upper = report.best().bounds().upper;
        match self.question.people {
            true => {
                with_shares(answer, &model.shares_given(engine, position, Some(skill), &report))
            }
            false => answer,
        }
    }

    /// The transposition table is kept from job to job: neighbours in a split's tree meet many of
    /// the same positions, and a proof does not depend on what the table holds.
    fn solve_job(
        &self,
        engine: &mut Engine,
        job: &Job,
        progress: impl FnMut(&Report),
    ) -> Result<Answer, Error> {
        let mut limits = self.question.limits();
        limits.window = job.window();
        let report = engine.try_search(job.position(), &limits, &self.stop, progress)?;
        Ok(Answer { moves: Vec::new(), ..Answer::new(job.position(), &report) })
    }
}

fn with_shares(answer: Answer, shares: &Shares) -> Answer {
    let moves = answer.moves.iter().filter_map(Variation::first_move);
    Answer { shares: moves.map(|mv| shares.of(mv)).collect(), ..answer }
}

fn variation(valuation: &Valuation) -> Variation {
    match valuation {
        Valuation::Search(line) => line.into(),
        Valuation::Book { line, score, level } => {
            Variation::from_book(line[0], score.discs(), *level)
        }
    }
}
