//! The two promises to users of every release: what its manual shows keeps working, and its stored
//! data keeps opening.
//!
//! Release 47adc3a wrote `files/`, and release 51ce4a0 wrote `files/51ce4a0/`, so never regenerate
//! them. If a test here fails, mend the product and not the test.

mod command_line;
#[allow(dead_code, reason = "it serves several test programs")]
#[path = "../solve_support/mod.rs"]
mod solve_support;
mod stored;
mod stored_51ce4a0;

use std::{env, fs, path::Path};

use solve_support::{Folder, Run};

/// The engines of the stored match.
const ENGINES: [&str; 2] = ["outflank gtp --no-book --depth 1", "outflank gtp --no-book --depth 2"];

/// A folder with a copy of the released files.
fn released_files() -> Folder {
    let folder = Folder::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files"), &folder.path(""));
    folder
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        return fs::write(to, fs::read(from).unwrap()).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

/// Runs a match of [`ENGINES`], in which `outflank` is the binary under test.
fn play_match(folder: &Folder, options: &str) -> Run {
    let binaries = Path::new(env!("CARGO_BIN_EXE_outflank")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([binaries].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut command = folder.command(&format!("match --json {options}"));
    command.args(ENGINES).env("PATH", path).output().unwrap().into()
}
