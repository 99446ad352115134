//! What becomes of one record of the input, and the check against the scores in its file.

use outflank_jobs::{Answer, Bounds, Variation};
use outflank_records::Expected;
use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::input::Input;

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    /// There is none for a bad record.
    pub answer: Option<Answer>,
    /// Why the record is bad, or how the answer differs from its file.
    pub errors: Vec<String>,
    /// Whether the file has a score, and the answer proves all that was asked about it.
    pub is_checked: bool,
}

impl Outcome {
    pub fn bad_record(error: &anyhow::Error) -> Self {
        Self { errors: vec![format!("{error:#}")], ..Self::default() }
    }

    pub fn new(input: &Input, mut answer: Answer, question: &Question) -> Self {
        let expected = &input.record.expected;
        let errors = differences(&answer, expected).map(|it| format!("{}: {it}", input.place));
        let errors = errors.collect();
        let is_proven = answer.best.bounds.settle(question.limits().window);
        if !question.all_moves {
            answer.moves.clear();
        }
        if question.wld {
            answer.moves.iter_mut().chain([&mut answer.best]).for_each(keep_only_the_winner);
        }
        Self { answer: Some(answer), errors, is_checked: is_proven && expected.score.is_some() }
    }
}

/// The answer to a job, which has nothing to be checked against.
impl From<Answer> for Outcome {
    fn from(answer: Answer) -> Self {
        Self { answer: Some(answer), ..Self::default() }
    }
}

/// The scores in the file that are proven wrong.
fn differences(answer: &Answer, expected: &Expected) -> impl Iterator<Item = String> {
    let bounds = answer.best.bounds;
    let of_position = expected.score.filter(|&score| !bounds.contains(score));
    let of_position =
        of_position.map(|score| format!("the score is {bounds}, but the file says {score:+}"));
    let of_moves = expected.moves.iter().filter_map(|&(mv, score)| {
        let bounds = answer.moves.iter().find(|it| it.first_move() == Some(mv))?.bounds;
        let is_wrong = !bounds.contains(score);
        is_wrong.then(|| format!("{mv} scores {bounds}, but the file says {score:+}"))
    });
    of_position.into_iter().chain(of_moves)
}

/// By how much a proof overshoots depends on chance, so it is not shown.
fn keep_only_the_winner(variation: &mut Variation) {
    variation.bounds = match variation.bounds {
        exact if exact.is_exact() => exact,
        Bounds { lower: 1.., .. } => Bounds::WIN,
        Bounds { upper: ..0, .. } => -Bounds::WIN,
        undecided => undecided,
    };
}
