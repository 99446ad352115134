//! The options of the commands in which a skill plays.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use outflank_engine::Engine;
use outflank_player::{People, Settings};
use outflank_records::NameQuery;
use outflank_study::Likeness;

use crate::engine_args::EngineArgs;
use crate::input::{Inputs, Selection};
use crate::text::{count, printable};

/// Far above the size of any model.
const MAX_MODEL_BYTES: u64 = 16 << 20;

#[derive(clap::Args, Clone, Default)]
pub struct PeopleArgs {
    /// Play this person's openings, and at their strength unless --skill is given
    #[arg(long, value_name = "NAME", requires = "games", help_heading = HEADING)]
    like: Option<NameQuery>,
    /// The files or folders with the games of --like
    #[arg(long, value_name = "INPUT", num_args = 1.., requires = "like", help_heading = HEADING)]
    games: Vec<OsString>,
    /// Use a model of people from `train people`, and not the built-in one
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    people_model: Option<PathBuf>,
}

const HEADING: &str = "Playing like people";

impl PeopleArgs {
    /// Sets the model of people and, unless there is one already, the skill of `--like`.
    pub fn apply(&self, settings: &mut Settings, engine: &EngineArgs) -> Result<()> {
        if let Some(path) = &self.people_model {
            settings.people = open(path).with_context(|| path.display().to_string())?;
        }
        let Some(name) = &self.like else { return Ok(()) };
        let inputs = Inputs { arguments: self.games.clone(), selection: Selection::default() };
        let mut records = Vec::new();
        for input in inputs.records() {
            records.extend(Some(input?.record).filter(|record| name.color_in(record).is_some()));
        }
        let mut options = engine.options(1)?;
        (options.threads, options.hash_mb) = (1, 1);
        let likeness = Likeness::new(&settings.people, &mut Engine::new(options)?, name, &records);
        let Likeness { name, games, people, skill, .. } = likeness.context("--like")?;
        let (name, games) = (printable(&name), count(games as u32, "game"));
        let _ = writeln!(io::stderr(), "In {games}, {name} played at about skill {skill}.");
        settings.people = people;
        settings.skill.get_or_insert(skill);
        Ok(())
    }
}

fn open(path: &Path) -> Result<People> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_MODEL_BYTES).read_to_end(&mut bytes)?;
    Ok(People::from_bytes(&bytes)?)
}
