//! An engine's command line: its words, its program, and the files that it names.

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::{Entrant, Error};

impl Entrant {
    pub(crate) fn to_command(&self) -> Result<Command, Error> {
        let words = self.words().map_err(|error| self.cannot_start(error))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| self.cannot_start("the command is empty"))?;
        if let Some(dir) = self.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(self.cannot_start(format!("there is no folder {}", dir.display())));
        }
        let mut command = Command::new(self.locate(Path::new(program)));
        command.args(arguments);
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        Ok(command)
    }

    /// The program, and each argument that is a file: its word in the command, and its path.
    pub(crate) fn files(&self) -> Vec<(String, PathBuf)> {
        let mut words = self.words().unwrap_or_default().into_iter();
        let program = words.next().and_then(|word| {
            let program = self.locate(Path::new(&word));
            Some((word, find_program(&program)?))
        });
        let arguments = words.filter_map(|word| {
            let name = word.split_once('=').map_or(&*word, |(_, value)| value);
            let path = self.dir.clone().unwrap_or_default().join(name);
            path.is_file().then(|| (name.into(), path))
        });
        program.into_iter().chain(arguments).collect()
    }

    /// The level or depth that the command gives, in the flags that Outflank and Edax have for it.
    pub(crate) fn depth_in_command(&self) -> Option<u32> {
        let words = self.words().ok()?;
        let words: Vec<_> = words.iter().flat_map(|word| word.split('=')).collect();
        let is_flag = |word: &str| ["l", "level", "depth"].contains(&word.trim_start_matches('-'));
        words.windows(2).filter(|pair| is_flag(pair[0])).filter_map(|it| it[1].parse().ok()).max()
    }

    fn words(&self) -> Result<Vec<String>, shell_words::ParseError> {
        split(self.protocol_and_line().1, cfg!(windows))
    }

    /// Systems disagree on where a relative program is found once the working folder changes, so
    /// paths are made absolute. A bare name that is not in that folder is left to `PATH`.
    fn locate(&self, program: &Path) -> PathBuf {
        let Some(dir) = &self.dir else { return program.into() };
        let as_typed = (program.components().count() > 1).then(|| program.into());
        let found = executable(dir.join(program)).or(as_typed);
        found.and_then(|path| path::absolute(path).ok()).unwrap_or(program.into())
    }
}

/// Splits as a Unix shell does, except that on Windows a backslash is part of a path.
fn split(line: &str, keeps_backslashes: bool) -> Result<Vec<String>, shell_words::ParseError> {
    if !keeps_backslashes {
        return shell_words::split(line);
    }
    // No command can hold a NUL, so that is free to stand in for the backslash.
    let words = shell_words::split(&line.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// The file at `path`, whose `.exe` may be left out on Windows.
fn executable(path: PathBuf) -> Option<PathBuf> {
    [path.with_added_extension(env::consts::EXE_EXTENSION), path]
        .into_iter()
        .find(|it| it.is_file())
}

fn find_program(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 {
        return executable(program.into());
    }
    env::split_paths(&env::var_os("PATH")?).find_map(|dir| executable(dir.join(program)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let line = r#""C:\My Engines\edax.exe" -eval-file \\host\data\ 'a b\'"#;
        let words = [r"C:\My Engines\edax.exe", "-eval-file", r"\\host\data\", r"a b\"];
        assert_eq!(split(line, true).unwrap(), words);
        assert_eq!(split(r"my\ engine", false).unwrap(), ["my engine"]);
    }

    #[test]
    fn a_depth_is_found_in_any_spelling() {
        let depth = |command| Entrant::new(command).depth_in_command();
        assert_eq!(depth("nboard:edax -nboard -l 3"), Some(3));
        assert_eq!(depth("nboard:outflank --level=20 -t 2"), Some(20));
        assert_eq!(depth("nboard:ntest x 4"), None);
    }
}
