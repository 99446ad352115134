use std::fs;
use std::path::{Path, PathBuf};

use outflank_records::TimeControl;
use serde::{Deserialize, Serialize};

use crate::Error;

/// How an engine is spoken to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protocol {
    Gtp,
    Nboard,
    Edax,
}

/// How to start one engine, and the terms on which it plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entrant {
    /// A command line, split into words as a shell would but never passed to one. The engine is
    /// spoken to in GTP, in NBoard if this starts with `nboard:`, or as Edax's console after `edax:`.
    pub command: String,
    /// The name in results; by default the command.
    pub name: Option<String>,
    /// The working folder, where the program is also looked for first.
    pub dir: Option<PathBuf>,
    /// The engine's clock. Without one it keeps to its own limits.
    #[serde(rename = "tc")]
    pub time_control: Option<TimeControl>,
    /// For NBoard and Edax's console: the depth or level to set.
    pub depth: Option<u32>,
    /// For GTP: the engine alternates strictly, as in Go, and must be told of every pass.
    #[serde(default)]
    pub passes: bool,
}

impl Entrant {
    /// An engine with nothing set but its command line.
    pub fn new(command: impl Into<String>) -> Self {
        Self { command: command.into(), ..Self::default() }
    }

    /// Reads the `[[engine]]` tables of a TOML file. A relative `dir` starts at the file's folder.
    pub fn read_list(path: &Path) -> Result<Vec<Self>, Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct List {
            engine: Vec<Entrant>,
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

    /// Whether the engine's protocol can set [`Entrant::depth`].
    pub fn takes_depth(&self) -> bool {
        self.protocol_and_line().0 != Protocol::Gtp
    }

    pub(crate) fn cannot_start(&self, why: impl ToString) -> Error {
        Error::Start { engine: self.name().into(), why: why.to_string() }
    }

    /// The protocol that the command's prefix picks, and the command line after that.
    pub(crate) fn protocol_and_line(&self) -> (Protocol, &str) {
        match self.command.split_once(':') {
            Some(("nboard", line)) => (Protocol::Nboard, line),
            Some(("edax", line)) => (Protocol::Edax, line),
            _ => (Protocol::Gtp, &self.command),
        }
    }
}
