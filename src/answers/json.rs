//! An answer as one line of JSON. Fields may be added, but never changed.

use std::io::{self, Write};

use outflank_board::Move;
use outflank_engine::explain;
use outflank_jobs::{Answer, Question, Variation};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Object<'a> {
    board: String,
    side: char,
    empties: u32,
    #[serde(flatten)]
    best: Valued<'a>,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<Valued<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Vec<Term>>,
    index: u64,
}

#[derive(Serialize)]
struct Valued<'a> {
    r#move: Option<String>,
    #[serde(serialize_with = "discs")]
    score: f64,
    exact: bool,
    lower: i32,
    upper: i32,
    confidence: u32,
    depth: u32,
    #[serde(serialize_with = "names")]
    pv: &'a [Move],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    book: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<f64>,
}

#[derive(Serialize)]
struct Term {
    name: &'static str,
    mover: u32,
    opponent: u32,
    #[serde(serialize_with = "discs")]
    value: f64,
}

impl<'a> Valued<'a> {
    fn new(variation: &'a Variation, answer: &Answer) -> Self {
        Self {
            r#move: variation.first_move().map(|mv| mv.to_string()),
            score: variation.score,
            exact: variation.bounds.is_exact(),
            lower: variation.bounds.lower.discs(),
            upper: variation.bounds.upper.discs(),
            confidence: variation.confidence,
            depth: variation.depth,
            pv: &variation.line,
            book: variation.is_from_book,
            share: answer.share_of(variation),
        }
    }
}

/// A whole score has no decimal point, for readers that want an integer.
fn discs<S: Serializer>(&discs: &f64, to: S) -> Result<S::Ok, S::Error> {
    if discs.fract() == 0.0 { to.serialize_i32(discs as i32) } else { to.serialize_f64(discs) }
}

fn names<S: Serializer>(moves: &[Move], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(moves.iter().map(Move::to_string))
}

pub fn write(
    out: &mut impl Write,
    index: u64,
    answer: &Answer,
    question: &Question,
) -> io::Result<()> {
    let position = answer.position;
    let term = |term: outflank_engine::ClassicTerm| Term {
        name: term.name,
        mover: term.mover,
        opponent: term.opponent,
        value: term.value.discs(),
    };
    let object = Object {
        board: position.squares_text(),
        side: position.side().symbol(),
        empties: position.empties(),
        best: Valued::new(&answer.best, answer),
        nodes: answer.nodes,
        seconds: (answer.seconds * 1e6).round() / 1e6,
        moves: question
            .all_moves
            .then(|| answer.moves.iter().map(|it| Valued::new(it, answer)).collect()),
        terms: question.explain.then(|| explain(position).into_iter().map(term).collect()),
        index,
    };
    serde_json::to_writer(&mut *out, &object)?;
    writeln!(out)
}

/// The row that stands for a bad record.
pub fn write_error(out: &mut impl Write, index: u64, error: &str) -> io::Result<()> {
    writeln!(out, r#"{{"index":{index},"error":{}}}"#, serde_json::to_string(error)?)
}
