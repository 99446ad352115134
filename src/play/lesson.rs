//! `play --lesson` and `play --count`: one problem after another, with no opponent.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser};
use outflank_board::Bitboard;
use outflank_engine::{Engine, Stop};
use outflank_records::Record;
use outflank_study::{CasualGame, Lesson, Problem};

use super::command::{define, parse_move};
use crate::draw::Style;

const HELP: &str = "\
f5, pass or 33   answer with a move, or with a count
hint             get some help
answer           see the answer
next             skip this problem
board            draw the board again
help TERM        explain a term, such as parity
quit             leave";
/// Paragraphs are broken into lines of at most this many characters.
const WIDTH: usize = 78;

/// The lessons' names for the command line.
pub fn names() -> PossibleValuesParser {
    Lesson::COURSE.map(|lesson| PossibleValue::new(lesson.name).help(lesson.title)).into()
}

/// A problem, and what is said before it.
struct Page {
    introduction: String,
    problem: Problem,
}

/// Sets problems, and judges the lines that are typed.
pub struct Tutor {
    pages: Box<dyn Iterator<Item = Page>>,
    problem: Problem,
    style: Style,
}

impl Tutor {
    /// The course from the lesson of this name to its end.
    pub fn course(name: &str, style: Style) -> Result<Self> {
        let lessons = Lesson::COURSE.into_iter().zip(1..);
        let pages = lessons.skip_while(|(it, _)| !it.name.eq_ignore_ascii_case(name)).flat_map(
            |(lesson, number)| {
                let (problems, total) = (lesson.problems(), Lesson::COURSE.len());
                let heading = format!(
                    "Lesson {number} of {total}: {} (--lesson {})",
                    lesson.title, lesson.name
                );
                let mut text = Some(format!("{heading}\n\n{}\n\n", lesson.text.join("\n\n")));
                let count = problems.len();
                problems.into_iter().zip(1..).map(move |(problem, number)| {
                    let introduction =
                        format!("{}Problem {number} of {count}.", text.take().unwrap_or_default());
                    Page { introduction, problem }
                })
            },
        );
        Self::begin(Vec::from_iter(pages).into_iter(), style)
    }

    /// Endgames to count, without end.
    pub fn counting(empties: u32, mut engine: Engine, seed: u64, style: Style) -> Result<Self> {
        let pages = (1..).map_while(move |number| {
            let problem =
                Problem::count(empties, seed.wrapping_add(number), &mut engine, &Stop::default())?;
            Some(Page { introduction: format!("Endgame {number}."), problem })
        });
        Self::begin(pages, style)
    }

    fn begin(mut pages: impl Iterator<Item = Page> + 'static, style: Style) -> Result<Self> {
        let Page { introduction, problem } = pages.next().context("there is no problem to set")?;
        let tutor = Self { pages: Box::new(pages), problem, style };
        say("Type your answer, or hint, answer, next, help or quit.")?;
        tutor.ask(&introduction)?;
        Ok(tutor)
    }

    /// Acts on a typed line, and returns whether there is more to do.
    pub fn execute(&mut self, line: &str) -> Result<bool> {
        let line = line.trim_start_matches('\u{feff}').trim().to_lowercase();
        match line.as_str() {
            "quit" | "exit" | "q" => return Ok(false),
            "next" => return self.advance(),
            "" | "board" => self.ask("")?,
            "help" | "?" => say(HELP)?,
            "hint" => say(&self.problem.hint())?,
            "answer" => say(&format!("The answer is {}.", self.problem.answer()))?,
            _ if line.starts_with("help ") => say(&define(&line["help ".len()..])?)?,
            _ => return self.judge(&parse_move(&line).map_or(line, |mv| mv.to_string())),
        }
        Ok(true)
    }

    fn judge(&mut self, answer: &str) -> Result<bool> {
        let feedback = self.problem.judge(answer);
        if !feedback.passed {
            return say(&format!("{} Try again.", feedback.text)).map(|()| true);
        }
        let mut game = self.game();
        feedback.moves.iter().try_for_each(|&mv| game.play(mv))?;
        self.draw(&game, Bitboard::EMPTY)?;
        say(&format!("Right: {}", feedback.text))?;
        self.advance()
    }

    fn advance(&mut self) -> Result<bool> {
        let Some(Page { introduction, problem }) = self.pages.next() else {
            say("\nThat is the end of the course. For a first game: outflank play --skill 1")?;
            return Ok(false);
        };
        self.problem = problem;
        self.ask(&introduction).map(|()| true)
    }

    fn ask(&self, introduction: &str) -> Result<()> {
        let game = self.game();
        say(&format!("\n{introduction}"))?;
        let shows_moves = self.problem.shows_legal_moves();
        self.draw(&game, if shows_moves { game.legal_moves() } else { Bitboard::EMPTY })?;
        say(&self.problem.question())
    }

    fn game(&self) -> CasualGame {
        Record::from(self.problem.position()).into()
    }

    fn draw(&self, game: &CasualGame, marked: Bitboard) -> Result<()> {
        Ok(writeln!(io::stdout(), "{}", self.style.board(game, marked, |_| String::new()))?)
    }
}

fn say(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", textwrap::fill(text, WIDTH))?)
}
