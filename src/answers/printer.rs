//! Prints outcomes as they come, and sums them up.

use std::io::{self, BufWriter, Stdout, Write};

use indicatif::HumanCount;
use outflank_jobs::Answer;
use outflank_jobs::{Outcome, Question};

use super::{json, table};
use crate::output;

/// The options that choose how results are printed.
#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// With --json, print {"index":3,"error":"..."} for a bad record
    #[arg(long, requires = "json")]
    error_rows: bool,
}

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
    has_error_rows: bool,
    question: Question,
    answers: u64,
    nodes: u64,
    seconds: f64,
    checked: u64,
    differing: u64,
}

impl Printer {
    pub fn new(question: &Question, format: Format, is_single: bool) -> Self {
        let style = match (format.json, is_single) {
            (true, _) => Style::Json,
            (false, true) => Style::Board,
            (false, false) => Style::Table,
        };
        Self {
            out: BufWriter::new(io::stdout()),
            style,
            has_error_rows: format.error_rows,
            question: question.clone(),
            answers: 0,
            nodes: 0,
            seconds: 0.0,
            checked: 0,
            differing: 0,
        }
    }

    /// Prints what became of a record. Its errors are reported even if stdout fails.
    pub fn print(&mut self, outcome: &Outcome) -> io::Result<()> {
        let printed = match &outcome.answer {
            Some(answer) => {
                let printed = self.write(outcome.index, answer);
                self.count(outcome, answer);
                printed
            }
            None if self.has_error_rows => {
                json::write_error(&mut self.out, outcome.index, &outcome.errors.join("; "))
            }
            None => Ok(()),
        };
        let printed = printed.and_then(|()| self.out.flush());
        outcome.errors.iter().for_each(output::report);
        printed
    }

    fn count(&mut self, outcome: &Outcome, answer: &Answer) {
        let differs = !outcome.errors.is_empty();
        self.answers += 1;
        self.nodes += answer.nodes;
        self.seconds += answer.seconds;
        self.checked += u64::from(outcome.is_checked || differs);
        self.differing += u64::from(differs);
    }

    fn write(&mut self, index: u64, answer: &Answer) -> io::Result<()> {
        match self.style {
            Style::Json => return json::write(&mut self.out, index, answer, &self.question),
            Style::Board => table::write_board(&mut self.out, answer.position)?,
            Style::Table => {}
        }
        if self.answers == 0 || self.question.explain {
            table::write_heading(&mut self.out, self.question.people)?;
        }
        table::write_rows(&mut self.out, index, answer)?;
        if self.question.explain {
            table::write_terms(&mut self.out, answer.position)?;
        }
        Ok(())
    }

    /// Prints the totals.
    pub fn finish(mut self) -> io::Result<()> {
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
        self.out.flush()
    }
}
