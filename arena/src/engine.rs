use std::{
    fs,
    path::{self, Path, PathBuf},
    process::Command,
};

use serde::{Deserialize, Serialize};

use crate::{Error, TimeControl};

const NBOARD_PREFIX: &str = "nboard:";

/// How to start one engine, and the terms on which it plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Engine {
    /// A command line, split into words as a shell would but never passed to one. The engine is
    /// spoken to in GTP, or in NBoard if this starts with `nboard:`.
    pub command: String,
    /// The name in results; by default the command.
    pub name: Option<String>,
    /// The working folder, where the program is also looked for first.
    pub dir: Option<PathBuf>,
    /// The engine's clock. Without one it keeps to its own limits.
    #[serde(rename = "tc")]
    pub time_control: Option<TimeControl>,
    /// For NBoard: the depth to set.
    pub depth: Option<u32>,
    /// For GTP: the engine alternates strictly, as in Go, and must be told of every pass.
    #[serde(default)]
    pub passes: bool,
}

impl Engine {
    /// An engine with nothing set but its command line.
    pub fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), ..Self::default() }
    }

    /// Reads the `[[engine]]` tables of a TOML file. A relative `dir` starts at the file's folder.
    pub fn read_list(path: &Path) -> Result<Vec<Self>, Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct List {
            engine: Vec<Engine>,
        }

        let text = fs::read_to_string(path).map_err(Error::io(path))?;
        let mut list: List = toml::from_str(&text)
            .map_err(|error| Error::Setting(format!("{}: {error}", path.display())))?;
        for dir in list.engine.iter_mut().filter_map(|engine| engine.dir.as_mut()) {
            *dir = path.parent().unwrap_or(path).join(&dir);
        }
        Ok(list.engine)
    }

    /// The name in results.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.command)
    }

    /// Whether the engine is spoken to in NBoard rather than GTP.
    pub fn speaks_nboard(&self) -> bool {
        self.command.starts_with(NBOARD_PREFIX)
    }

    pub(crate) fn cannot_start(&self, why: impl ToString) -> Error {
        Error::Start { engine: self.name().into(), why: why.to_string() }
    }

    pub(crate) fn to_command(&self) -> Result<Command, Error> {
        let line = self.command.strip_prefix(NBOARD_PREFIX).unwrap_or(&self.command);
        let words = shell_words::split(line).map_err(|error| self.cannot_start(error))?;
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

    /// Systems disagree on where a relative program is found once the working folder changes, so
    /// paths are made absolute. A bare name that is not in that folder is left to `PATH`.
    fn locate(&self, program: &Path) -> PathBuf {
        let Some(dir) = &self.dir else { return program.into() };
        let in_dir = Some(dir.join(program)).filter(|path| path.is_file());
        let as_typed = (program.components().count() > 1).then(|| program.into());
        in_dir.or(as_typed).and_then(|path| path::absolute(path).ok()).unwrap_or(program.into())
    }
}
