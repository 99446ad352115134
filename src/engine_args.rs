//! The options of every command that runs the engine.

use std::path::{Path, PathBuf};
use std::{num::NonZero, time::Duration};

use anyhow::Context;
use clap::value_parser;
use outflank_board::Cpu;
use outflank_book::BookFile;
use outflank_engine::{Engine, Evaluator, Limits, Options};
use outflank_player::{Player, Settings, Skill};

use crate::output;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// Search about N moves deep, and solve earlier as N rises
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u32).range(0..=64))]
    pub level: Option<u32>,
    /// Look N moves ahead and no further
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Stop after about N positions
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub movetime: Option<Duration>,
    /// Skip only lines that are this sure not to matter; 100 skips none
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u32).range(1..=100))]
    pub selectivity: Option<u32>,
    /// Play like a person, from 1 (a child's first opponent) to 10 (a club champion)
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=10))]
    pub skill: Option<u8>,
    /// Threads [default: all cores, but 1 for GTP and NBoard]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 256)]
    pub hash: usize,
    /// Use, and learn into, this opening book
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    pub book: Option<PathBuf>,
    /// Choose among book moves that are within this many discs of the best [default: 0.5]
    #[arg(long, value_name = "DISCS", value_parser = parse_margin)]
    pub book_margin: Option<f64>,
    /// Use no opening book
    #[arg(long)]
    pub no_book: bool,
    /// The evaluation: learned, classic, or a weights file
    #[arg(long, value_name = "learned|classic|FILE", default_value = "learned")]
    pub eval: PathBuf,
    /// Make random choices repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Instruction set: auto, scalar, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub cpu: Cpu,
}

pub fn parse_seconds(text: &str) -> anyhow::Result<Duration> {
    Duration::try_from_secs_f64(text.parse()?).context("a time must be 0 or more seconds")
}

fn parse_margin(text: &str) -> anyhow::Result<f64> {
    let discs = text.parse()?;
    anyhow::ensure!((0.0..=128.0).contains(&discs), "a margin is 0 to 128 discs");
    Ok(discs)
}

/// The number of threads that this machine can run at once.
pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Loads what `--eval` names.
pub fn evaluator(name: &Path) -> anyhow::Result<Evaluator> {
    match name.to_str() {
        Some("learned") => Ok(Evaluator::learned()),
        Some("classic") => Ok(Evaluator::classic()),
        _ => Evaluator::open(name).with_context(|| name.display().to_string()),
    }
}

/// The book in a file that need not exist yet, or else the user's.
pub fn open_book(path: Option<&Path>) -> anyhow::Result<BookFile> {
    path.map_or_else(BookFile::user, BookFile::open).with_context(|| book_name(path))
}

/// What messages call that book.
pub fn book_name(path: Option<&Path>) -> String {
    let path = path.map(Path::to_owned).or_else(BookFile::user_path);
    path.map_or("the built-in book".into(), |path| path.display().to_string())
}

impl EngineArgs {
    /// The engine's set-up, with `default_threads` unless `--threads` was given.
    pub fn options(&self, default_threads: usize) -> anyhow::Result<Options> {
        let mut options = Options::with_evaluator(evaluator(&self.eval)?);
        options.threads = self.threads.map_or(default_threads, usize::from);
        options.hash_mb = self.hash;
        options.cpu = self.cpu;
        Ok(options)
    }

    /// The player that these options describe, on one thread unless `--threads` was given.
    pub fn player(&self) -> anyhow::Result<Player> {
        let mut settings = self.settings();
        settings.book = self.book()?;
        Ok(Player::new(Engine::new(self.options(1)?)?, settings))
    }

    /// A player's settings, without a book.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.limits = self.limits();
        settings.skill = self.skill.and_then(Skill::new);
        (settings.seed, settings.book_margin) = (self.seed, self.book_margin);
        settings
    }

    /// The book to play from: `--book FILE`, none for `--no-book`, or else the built-in book under
    /// what the user has taught it. No file is created until something is learned.
    pub fn book(&self) -> anyhow::Result<Option<BookFile>> {
        if self.no_book {
            return Ok(None);
        }
        if let Some(path) = self.book.as_ref().filter(|path| !path.exists()) {
            output::warn(&format!("{} does not exist, so the book begins empty", path.display()));
        }
        open_book(self.book.as_deref()).map(Some)
    }

    /// The limits that were given, which may be none.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.level = self.level;
        limits.depth = self.depth;
        limits.nodes = self.nodes;
        limits.time = self.movetime;
        limits.selectivity = self.selectivity;
        limits
    }
}
