//! An argument that is a position, a game or the name of an opening.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, bail};
use outflank_records::Record;

use super::{Input, Inputs, Selection, named_opening};

/// The one record that some words stand for, or the start if there are none. A name or a move list
/// may come as several words.
pub fn record(words: &[OsString]) -> Result<Record> {
    let mut records = records(words, Selection::default())?;
    let first = records.next().unwrap_or_else(|| Ok(Record::default()))?;
    if records.next().transpose()?.is_some() {
        let name = words.join(OsStr::new(" "));
        bail!("{}: this holds several games or positions, but one is wanted", name.display());
    }
    Ok(first)
}

/// Every record that some words stand for. A file that exists wins over a name.
pub fn records(
    words: &[OsString],
    selection: Selection,
) -> Result<Box<dyn Iterator<Item = Result<Record>>>> {
    let whole = words.join(OsStr::new(" "));
    let exists = |word: &OsString| Path::new(word).exists();
    let are_files = exists(&whole) || words.iter().all(exists);
    if !are_files && let Some(game) = whole.to_str().and_then(named_opening) {
        return Ok(Box::new([Ok(game?.into())].into_iter()));
    }
    let arguments = if words.iter().all(exists) { words.to_vec() } else { vec![whole] };
    let inputs = Inputs { arguments, selection };
    Ok(Box::new(inputs.records().map(|input| input.map(|Input { record, .. }| record))))
}
