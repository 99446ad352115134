//! Puzzles and drills: a position, what its move must achieve, and the judge of an attempt.

use outflank_board::{Game, IllegalMove, Move, Position};
use outflank_book::Book;
use outflank_engine::{Engine, Score, Stop};
use outflank_records::Record;
use serde::{Deserialize, Serialize};

use crate::{PuzzleFinder, ReviewOptions, Reviewer, Verdict};

/// What a move must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// It keeps a proven win.
    Win,
    /// A review would not mark it.
    Sound,
    /// It corrects a move that a review marked. That review may have looked deeper than the judge
    /// does, so its `best` move always passes and its `mistake` never does. Any other move must not
    /// be clearly worse than `best`.
    Correct {
        /// The move that was marked.
        #[cfg_attr(feature = "typescript", ts(type = "string"))]
        mistake: Move,
        /// The move that the review preferred.
        #[cfg_attr(feature = "typescript", ts(type = "string"))]
        best: Move,
    },
}

/// The judgement of one move in an exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// Whether the move achieves the goal.
    pub passed: bool,
    /// Whether it is the mistake that the drill was made from, or a mirror image of that.
    pub is_repeat: bool,
    /// Its value and the better line. After a wrong move, `played_line` is the refutation.
    pub verdict: Verdict,
}

impl Goal {
    /// Judges a move, always at the same strength. Returns `None` if `stop` was signalled.
    pub fn judge(
        self,
        position: Position,
        mv: Move,
        engine: &mut Engine,
        book: Option<&Book>,
        stop: &Stop,
    ) -> Result<Option<Attempt>, IllegalMove> {
        let mut game = Game::new(position);
        game.play(mv)?;
        let (record, mut options) = (Record::from(game), ReviewOptions::default());
        let mut is_repeat = false;
        let mut reviewer = match self {
            Self::Win => {
                // This level solves every puzzle exactly.
                options.limits.level = Some(*PuzzleFinder::SIZES.end());
                Reviewer::new(&record, None, &options)
            }
            Self::Sound => Reviewer::new(&record, book, &options),
            Self::Correct { mistake, best } => {
                let image = |mv| position.play(mv).map(|after| after.canonical().0);
                is_repeat = image(mv)? == image(mistake)?;
                position.play(best)?;
                Reviewer::new(&record, None, &options).compared_with(best)
            }
        };
        Ok(reviewer.run(engine, stop, |_| {}).map(|review| {
            let verdict = review.moves()[0].clone();
            let passed = match self {
                Self::Win => verdict.score() > Score::default(),
                _ => verdict.mark().is_none() && !is_repeat,
            };
            Attempt { passed, is_repeat, verdict }
        }))
    }
}

/// A position to practise: the end of a game that is cut short, and what the next move must achieve.
#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    /// The game up to the move that is wanted.
    pub record: Record,
    /// What that move must achieve.
    pub goal: Goal,
}

impl Exercise {
    /// How the comment of a stored drill begins. In version 1 it says no more. In version 2 it goes
    /// on as `Outflank drill 2: f5 was played, d3 is best`.
    pub const DRILL_COMMENT: &str = "Outflank drill";

    /// The drill for a move of `game` that was marked.
    pub fn drill(game: &Record, verdict: &Verdict) -> Self {
        let goal = Goal::Correct { mistake: verdict.played(), best: verdict.best() };
        Self { record: game.truncated(verdict.ply()), goal }
    }

    /// Reads a stored drill. The last position of any other record asks for a sound move.
    pub fn from_record(mut record: Record) -> Self {
        let comment = record.comment.take_if(|text| text.starts_with(Self::DRILL_COMMENT));
        let legal = |name: &str| name.parse().ok().filter(|&mv| record.position().play(mv).is_ok());
        let goal = comment.and_then(|comment| {
            let verdict = comment[Self::DRILL_COMMENT.len()..].strip_prefix(" 2: ")?;
            let (mistake, best) = verdict.strip_suffix(" is best")?.split_once(" was played, ")?;
            Some(Goal::Correct { mistake: legal(mistake)?, best: legal(best)? })
        });
        Self { record, goal: goal.unwrap_or(Goal::Sound) }
    }

    /// The record to store for a drill.
    pub fn to_record(&self) -> Record {
        let verdict = match self.goal {
            Goal::Correct { mistake, best } => format!(" 2: {mistake} was played, {best} is best"),
            Goal::Win | Goal::Sound => String::new(),
        };
        let mut record = self.record.clone();
        record.comment = Some(format!("{}{verdict}", Self::DRILL_COMMENT));
        record
    }
}
