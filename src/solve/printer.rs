//! Prints outcomes as they come, and sums them up.

use std::io::{self, BufWriter, Stdout, Write};
use std::process::ExitCode;

use indicatif::HumanCount;
use outflank_jobs::Answer;

use super::{json, outcome::Outcome, question::Question, table};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Json,
    Table,
    /// The table under a drawing of its only position.
    Board,
}

pub struct Printer {
    out: BufWriter<Stdout>,
    style: Style,
    question: Question,
    answers: u64,
    nodes: u64,
    seconds: f64,
    checked: u64,
    differing: u64,
    has_failed: bool,
}

impl Printer {
    pub fn new(question: &Question, json: bool, is_single: bool) -> Self {
        let style = match (json, is_single) {
            (true, _) => Style::Json,
            (false, true) => Style::Board,
            (false, false) => Style::Table,
        };
        Self {
            out: BufWriter::new(io::stdout()),
            style,
            question: question.clone(),
            answers: 0,
            nodes: 0,
            seconds: 0.0,
            checked: 0,
            differing: 0,
            has_failed: false,
        }
    }

    /// Prints what became of the record with this number, counted from 1.
    pub fn print(&mut self, number: u64, outcome: &Outcome) -> io::Result<()> {
        if let Some(answer) = &outcome.answer {
            self.write(number, answer)?;
            self.out.flush()?;
            let differs = !outcome.errors.is_empty();
            self.answers += 1;
            self.nodes += answer.nodes;
            self.seconds += answer.seconds;
            self.checked += u64::from(outcome.is_checked || differs);
            self.differing += u64::from(differs);
        }
        self.has_failed |= !outcome.errors.is_empty();
        outcome.errors.iter().try_for_each(|error| writeln!(io::stderr(), "error: {error}"))
    }

    fn write(&mut self, number: u64, answer: &Answer) -> io::Result<()> {
        match self.style {
            Style::Json => return json::write(&mut self.out, answer, &self.question),
            Style::Board => table::write_board(&mut self.out, answer.position)?,
            Style::Table => {}
        }
        if self.answers == 0 || self.question.explain {
            table::write_heading(&mut self.out)?;
        }
        table::write_rows(&mut self.out, number, answer)?;
        if self.question.explain {
            table::write_terms(&mut self.out, answer.position)?;
        }
        Ok(())
    }

    /// Prints the totals. The status is a failure if any outcome had an error.
    pub fn finish(mut self) -> io::Result<ExitCode> {
        let Self { answers, checked, seconds, .. } = self;
        if self.style != Style::Json && answers > 1 {
            let (nodes, speed) = (HumanCount(self.nodes), self.nodes as f64 / seconds.max(1e-9));
            write!(self.out, "\n{answers} positions, {nodes} nodes, ")?;
            writeln!(self.out, "{seconds:.3} s of search, {:.1} M nodes/s", speed / 1e6)?;
        }
        if self.style != Style::Json && checked > 0 {
            let agreeing = checked - self.differing;
            writeln!(self.out, "Scores that agree with the input: {agreeing} of {checked}")?;
        }
        self.out.flush()?;
        Ok(if self.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
