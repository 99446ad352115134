//! Checks, before any work begins, that its output will destroy nothing.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use same_file::Handle;

use crate::{atomic, error::Error};

/// How much of an existing file is read to tell who made it.
const HEAD_BYTES: u64 = 4096;

/// Refuses an output file that cannot be written, that is one of the `inputs` under any name, or
/// that has contents which `is_ours` does not recognise by their first 4 KB.
///
/// Among the inputs, `-` is stdin, and text that names no file is ignored.
pub fn check_output(
    path: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
    is_ours: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Error> {
    if let Some(output) = handle(path) {
        if inputs.into_iter().any(|input| is_same(input.as_ref(), &output)) {
            return Err(Error::refused(path, "it is also an input; name another output"));
        }
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        if read.map_err(Error::io(path))? > 0 && !is_ours(&head) {
            return Err(Error::refused(path, "this command did not make it, so it is left alone"));
        }
    }
    atomic::probe(path).map_err(Error::io(path))
}

/// Refuses an output folder that is, or lies within, a folder among the `inputs`. The next run would
/// read the results as input.
pub fn check_output_folder(
    path: &Path,
    inputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), Error> {
    let absolute = std::path::absolute(path).map_err(Error::io(path))?;
    let Some(output) = absolute.ancestors().find_map(|it| it.canonicalize().ok()) else {
        return Ok(());
    };
    let mut inputs = inputs.into_iter().filter_map(|input| input.as_ref().canonicalize().ok());
    match inputs.any(|input| output.starts_with(input)) {
        true => Err(Error::refused(path, "it is within an input; name another output")),
        false => Ok(()),
    }
}

/// Refuses to go on if stdout is redirected to one of the `inputs`, or to a file in a folder among
/// them. The command would read its own output without end.
pub fn check_stdout(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<(), Error> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    let Some(stdout) = Handle::stdout().ok().filter(is_file) else { return Ok(()) };
    inputs.into_iter().try_for_each(|input| check_not_within(input.as_ref(), &stdout))
}

fn check_not_within(input: &Path, stdout: &Handle) -> Result<(), Error> {
    if is_same(input, stdout) {
        return Err(Error::refused(input, "it is both an input and the output"));
    }
    for entry in fs::read_dir(input).into_iter().flatten().flatten() {
        // A link to a folder is not followed, since it can form a loop.
        if !(entry.path().is_symlink() && entry.path().is_dir()) {
            check_not_within(&entry.path(), stdout)?;
        }
    }
    Ok(())
}

fn is_same(input: &Path, output: &Handle) -> bool {
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { handle(input) };
    input.as_ref() == Some(output)
}

/// The identity of a regular file. Opening anything else, such as a named pipe, could block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
