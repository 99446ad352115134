//! What becomes of one record of the input, and the check against the scores in its file.

use outflank_board::{Bounds, FinalScore};
use outflank_records::Expected;
use serde::{Deserialize, Serialize};

use super::{item::Input, question::Question};
use crate::answer::{Answer, Variation};

/// The answer for a record, or the reason why there is none.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The record's number in the input, from 1. It is 0 in a folder of release 47adc3a.
    #[serde(default)]
    pub index: u64,
    /// There is none for a bad record.
    pub answer: Option<Answer>,
    /// Why the record is bad, or how the answer differs from its file.
    pub errors: Vec<String>,
    /// Whether the file has a score, and the answer proves all that was asked about it.
    pub is_checked: bool,
}

impl Outcome {
    /// Holds an answer against the input's scores, and trims it to what the question asks.
    pub fn checked(input: &Input, mut answer: Answer, question: &Question) -> Self {
        let (record, place) = match &input.record {
            Ok(found) => found,
            Err(why) => return Self::bad_record(input.index, why),
        };
        let errors = differences(&answer, &record.expected).map(|it| format!("{place}: {it}"));
        let errors = errors.collect();
        let is_proven = answer.best.bounds.settle(question.limits().window);
        if !question.all_moves {
            answer.moves.clear();
        }
        if question.wld {
            answer.moves.iter_mut().chain([&mut answer.best]).for_each(keep_only_the_winner);
        }
        let is_checked = is_proven && record.expected.score.is_some();
        Self { index: input.index, answer: Some(answer), errors, is_checked }
    }

    /// The answer to a job of a split, which has no score to be held against.
    pub(super) fn unchecked(index: u64, answer: Answer) -> Self {
        Self { index, answer: Some(answer), ..Self::default() }
    }

    /// The outcome for a record that cannot be read.
    pub fn bad_record(index: u64, why: &str) -> Self {
        Self { index, errors: vec![why.into()], ..Self::default() }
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

/// A fail-soft search proves some margin beyond the win, but which one depends on chance.
fn keep_only_the_winner(variation: &mut Variation) {
    variation.bounds = match variation.bounds {
        exact if exact.is_exact() => exact,
        won if won.lower > FinalScore::DRAW => Bounds::WIN,
        lost if lost.upper < FinalScore::DRAW => -Bounds::WIN,
        undecided => undecided,
    };
}
