//! What is asked of every position in a batch.

use std::{path::PathBuf, time::Duration};

use outflank_engine::{Evaluator, Limits, internal::Weights};
use outflank_player::People;
use outflank_store::{Digest, Fingerprint};
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The window that proves win, draw or loss: only a draw lies inside it.
pub const WLD_WINDOW: (i32, i32) = (-1, 1);

/// The options that decide a batch's results, each named as on the command line. Journals store
/// it, so a new field needs a default that means "not given".
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "the fields are the options of `outflank solve`")]
pub struct Question {
    pub all_moves: bool,
    pub wld: bool,
    pub explain: bool,
    pub people: bool,
    pub level: Option<u32>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub selectivity: Option<u32>,
    pub eval: String,
    pub book: Option<PathBuf>,
    pub skill: Option<u8>,
    pub seed: Option<u64>,
    /// The model of people. A journal has only its checksum.
    #[serde(skip)]
    pub model: People,
    /// The options that chose from the input, as flags and values.
    pub selection: Vec<(String, String)>,
    /// How often a search reports its progress. It changes no result, and so is not stored.
    #[serde(skip)]
    pub report_every: Option<Duration>,
}

impl Question {
    /// The limits of each search.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.level, limits.depth) = (self.level, self.depth);
        (limits.nodes, limits.time) = (self.nodes, self.movetime);
        (limits.selectivity, limits.report_every) = (self.selectivity, self.report_every);
        if self.all_moves {
            limits.lines = usize::MAX;
        }
        if self.wld {
            limits.window = WLD_WINDOW;
        }
        limits
    }

    /// Whether a search ends before the end of the game, however far off that is.
    pub fn has_limit(&self) -> bool {
        self.level.or(self.depth).is_some() || self.nodes.is_some() || self.movetime.is_some()
    }

    /// Whether answers may be estimates, and on one thread are the same on every run.
    pub(super) fn has_repeatable_estimates(&self) -> bool {
        self.level.or(self.depth).or(self.selectivity).is_some() || self.nodes.is_some()
    }

    /// Adds every option that names no file.
    pub(super) fn add_options(&self, files: Fingerprint) -> Fingerprint {
        let selection = self.selection.iter();
        selection
            .fold(files, |so_far, (flag, value)| so_far.with(flag, value))
            .with_flag("--all-moves", self.all_moves)
            .with_flag("--wld", self.wld)
            .with_flag("--explain", self.explain)
            .with_flag("--people", self.people)
            .with_option("--level", self.level)
            .with_option("--depth", self.depth)
            .with_option("--nodes", self.nodes)
            .with_option("--movetime", self.movetime.map(|time| time.as_secs_f64()))
            .with_option("--selectivity", self.selectivity)
            .with_option("--skill", self.skill)
            .with_option("--seed", self.seed)
    }

    /// The weights and the book, by name.
    pub(super) fn file_names(&self) -> Fingerprint {
        let book = self.book.as_ref().map(|path| path.display());
        Fingerprint::default().with("--eval", &self.eval).with_option("--book", book)
    }

    /// The weights, the book and the model of people, by contents.
    pub(super) fn file_contents(&self, evaluator: &Evaluator) -> Result<Fingerprint, Error> {
        let book = self.book.as_deref().map(Digest::of_file).transpose()?;
        let files = self.file_names().with_option("--book", book);
        let model = (self.people || self.skill.is_some()).then(|| self.model.checksum());
        let files = files.with_option("the model of people", model);
        // Built-in weights change between releases, which must not strand a folder of proofs.
        let asks_for_proofs =
            !self.has_limit() && self.selectivity.is_none() && self.skill.is_none();
        if asks_for_proofs && self.eval == "learned" {
            return Ok(files);
        }
        let weights = <&Weights>::from(evaluator).to_bytes().unwrap_or_default();
        Ok(files.with("--eval", Digest::of(&weights)))
    }
}
