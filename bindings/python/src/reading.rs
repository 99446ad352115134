//! Reading files of games.

use std::io::Read;
use std::path::PathBuf;

use outflank_records::{Encoding, Error, Filter, NameQuery, Reader, ReadingReport};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::position::PyPosition;
use crate::tree::PyRecord;

#[pyfunction]
pub fn files_in(folder: PathBuf) -> PyResult<Vec<PathBuf>> {
    Ok(outflank_records::files_in(folder)?)
}

#[derive(FromPyObject)]
pub enum Source {
    Contents(PyBackedBytes),
    Path(PathBuf),
}

/// What a file holds.
#[derive(Default, IntoPyObject)]
pub struct Reading {
    /// The games that passed the filter.
    records: Vec<PyRecord>,
    /// Each bad record's place and fault.
    faults: Vec<String>,
    /// What was left out of the good records, or by the filter.
    warnings: Vec<String>,
    /// Whether anything in the file was meant as a game or a position.
    has_records: bool,
}

#[pyfunction]
pub fn read_games(
    py: Python<'_>,
    source: Source,
    player: Option<&str>,
    event: Option<&str>,
    years: Option<&str>,
    through: Option<PyPosition>,
    encoding: Option<&str>,
) -> PyResult<Reading> {
    let mut filter = Filter::default();
    (filter.player, filter.event) = (player.map(NameQuery::new), event.map(NameQuery::new));
    let years = years.map(str::parse).transpose();
    filter.years = years.map_err(|error| PyValueError::new_err(format!("year: {error}")))?;
    filter.through = through.map(|position| position.0);
    let encoding = encoding.map_or(Ok(Encoding::default()), str::parse);
    let encoding = encoding.map_err(|error| PyValueError::new_err(format!("encoding: {error}")))?;
    match source {
        Source::Contents(bytes) => read(py, Reader::from_bytes_in(bytes, encoding), &filter),
        Source::Path(path) => read(py, Reader::open_in(path, encoding), &filter),
    }
}

fn read(
    py: Python<'_>,
    reader: Result<Reader<impl Read>, Error>,
    filter: &Filter,
) -> PyResult<Reading> {
    let (reader, failure) = match reader {
        Ok(reader) => (Some(reader), None),
        Err(error) => (None, Some((Default::default(), Err(error)))),
    };
    let (mut reading, mut report) = (Reading::default(), ReadingReport::default());
    for (place, record) in reader.into_iter().flatten().chain(failure) {
        py.check_signals()?;
        reading.has_records |= !matches!(record, Err(Error::NotRecords(_)));
        let line = place.line().map(|line| format!("line {line}"));
        let place = line.or(place.game().map(|game| format!("game {game}"))).unwrap_or_default();
        match record {
            Ok(record) if report.admits(filter, &record, &place) => {
                reading.records.push(PyRecord(record))
            }
            Ok(_) => {}
            Err(Error::Io(error)) => return Err(error.into()),
            Err(Error::Encoding(name)) => reading.faults.push(format!(
                "{place}: the text is not {name}: name its encoding, as in encoding=\"latin1\""
            )),
            Err(error) if place.is_empty() => reading.faults.push(error.to_string()),
            Err(error) => reading.faults.push(format!("{place}: {error}")),
        }
    }
    reading.warnings = report.warnings().collect();
    Ok(reading)
}
