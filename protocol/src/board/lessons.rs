//! The course for beginners, as a page shows it.

use outflank_board::{Game, Move};
use outflank_study::{Feedback, Lesson, Problem};
use serde::Serialize;

use super::game::{GameText, squares};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Lesson"))]
pub struct LessonText {
    name: &'static str,
    title: &'static str,
    text: Vec<&'static str>,
    problems: Vec<ProblemText>,
}

pub fn course() -> Vec<LessonText> {
    let text = |lesson: &Lesson| LessonText {
        name: lesson.name,
        title: lesson.title,
        text: lesson.text.into(),
        problems: lesson.problems().iter().map(ProblemText::from).collect(),
    };
    Lesson::COURSE.iter().map(text).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Problem"))]
#[serde(rename_all = "camelCase")]
pub struct ProblemText {
    /// What a page sends back to have an answer judged.
    text: String,
    game: GameText,
    kind: AnswerKind,
    shows_legal_moves: bool,
    question: String,
    hint: String,
    answer: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum AnswerKind {
    Move,
    MoveOrPass,
    Count,
}

impl From<&Problem> for ProblemText {
    fn from(problem: &Problem) -> Self {
        Self {
            text: problem.to_string(),
            game: (&Game::new(problem.position())).into(),
            kind: match problem {
                _ if problem.is_count() => AnswerKind::Count,
                _ if problem.offers_pass() => AnswerKind::MoveOrPass,
                _ => AnswerKind::Move,
            },
            shows_legal_moves: problem.shows_legal_moves(),
            question: problem.question(),
            hint: problem.hint(),
            answer: problem.answer(),
        }
    }
}

/// What is said of an answer to a problem.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Feedback"))]
pub struct FeedbackText {
    passed: bool,
    text: String,
    /// The squares that the text is about.
    squares: Vec<String>,
    /// After a right answer, the moves to show on the board.
    moves: Vec<String>,
}

impl From<Feedback> for FeedbackText {
    fn from(feedback: Feedback) -> Self {
        Self {
            passed: feedback.passed,
            text: feedback.text,
            squares: squares(feedback.squares.into_iter().map(Move::Play)),
            moves: squares(feedback.moves.into_iter()),
        }
    }
}
