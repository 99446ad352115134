//! The record behind `outflank.Tree`.

use outflank_board::{IllegalMove, Move};
use outflank_records::{Format, Mark, Node, Omissions, Record};
use pyo3::exceptions::{PyKeyError, PyValueError};
use pyo3::prelude::*;

use crate::games::GameFields;
use crate::position::IllegalMoveError;

const FORMATS: [(&str, Format); 6] = [
    ("sgf", Format::Sgf),
    ("pgn", Format::Pgn),
    ("ggf", Format::Ggf),
    ("csv", Format::Csv),
    ("obf", Format::Obf),
    ("transcript", Format::Transcript),
];

/// Each method takes a line as the names of its moves.
#[pyclass(name = "Record", module = "outflank._native")]
pub struct PyRecord(pub Record);

#[pymethods]
impl PyRecord {
    #[new]
    fn new(game: GameFields) -> PyResult<Self> {
        game.into_record().map(Self)
    }

    fn fields(&self) -> GameFields {
        self.0.clone().into()
    }

    fn lines(&self) -> Vec<GameFields> {
        self.0.lines().map(GameFields::from).collect()
    }

    /// The continuations, the comment and the marks at the end of a line.
    fn node(&self, line: Vec<String>) -> PyResult<(Vec<String>, Option<String>, Vec<String>)> {
        let node = self.0.node(&parse(&line)?).ok_or_else(|| missing(&line))?;
        let moves = node.children().filter_map(Node::mv).map(|mv| mv.to_string());
        let marks = node.note().marks.iter().map(Mark::to_string);
        Ok((moves.collect(), node.note().comment.clone(), marks.collect()))
    }

    fn annotate(
        &mut self,
        line: Vec<String>,
        comment: Option<&str>,
        marks: Option<Vec<String>>,
    ) -> PyResult<()> {
        let parse_mark = |text: &String| {
            let cause =
                || format!("{text:?} is not one of !, ?, !!, ??, !? and ?!, or $ and a number");
            Mark::parse(text).ok_or_else(|| PyValueError::new_err(cause()))
        };
        let marks = marks.map(|it| it.iter().map(parse_mark).collect::<PyResult<Vec<_>>>());
        let marks = marks.transpose()?;
        if line.is_empty() && marks.as_ref().is_some_and(|marks| !marks.is_empty()) {
            return Err(PyValueError::new_err("the start position is no move, and takes no mark"));
        }
        let annotated = self.0.annotate(&parse(&line)?, |note| {
            if let Some(comment) = comment {
                note.comment = None;
                note.add_comment(comment);
            }
            if let Some(marks) = marks {
                note.marks = marks;
            }
        });
        annotated.map_err(|cause| illegal(&line, cause))
    }

    fn delete(&mut self, line: Vec<String>) -> PyResult<()> {
        self.0.delete(&parse(&line)?).then_some(()).ok_or_else(|| missing(&line))
    }

    fn promote(&mut self, line: Vec<String>) -> PyResult<()> {
        self.0.promote(&parse(&line)?).then_some(()).ok_or_else(|| missing(&line))
    }

    fn make_main_line(&mut self, line: Vec<String>) -> PyResult<()> {
        self.0.make_main_line(&parse(&line)?).map_err(|cause| illegal(&line, cause))
    }

    fn merge(&mut self, other: PyRef<Self>) -> PyResult<()> {
        self.0.merge(&other.0).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn tags(&self) -> Vec<(&str, &str)> {
        self.0.tags.iter().map(|tag| (&*tag.name, &*tag.value)).collect()
    }

    fn set_tag(&mut self, name: &str, value: Option<&str>) -> PyResult<()> {
        if !Record::is_tag_name(name) {
            let cause = "is a field of the game, or has more than letters, digits and _";
            return Err(PyValueError::new_err(format!("{name:?} {cause}")));
        }
        self.0.set_tag(name, value);
        Ok(())
    }
}

/// The text of a file, and a warning if the format cannot hold all of the records.
#[pyfunction]
pub fn format_records(
    records: Vec<PyRef<PyRecord>>,
    format: &str,
) -> PyResult<(String, Option<String>)> {
    let Some(&(_, format)) = FORMATS.iter().find(|(name, _)| format.eq_ignore_ascii_case(name))
    else {
        let names = FORMATS.map(|(name, _)| name).join(", ");
        return Err(PyValueError::new_err(format!("the format {format:?} is not one of {names}")));
    };
    let mut text = format.header().map_or(String::new(), |header| format!("{header}\n"));
    let mut losses = Omissions::default();
    for record in records {
        text += &format!("{}\n", format.display(&record.0));
        format.count_losses(&record.0, &mut losses);
    }
    Ok((text, format.warning(&losses)))
}

fn parse(line: &[String]) -> PyResult<Vec<Move>> {
    let moves = line.iter().map(|name| name.parse::<Move>());
    moves.collect::<Result<_, _>>().map_err(|error| PyValueError::new_err(error.to_string()))
}

fn missing(line: &[String]) -> PyErr {
    PyKeyError::new_err(format!("the tree has no move at the end of '{}'", line.concat()))
}

fn illegal(line: &[String], cause: IllegalMove) -> PyErr {
    IllegalMoveError::new_err(format!("'{}' is illegal: {cause}", line.concat()))
}
