//! Edax's options. A flag, a line of `edax.ini` and a console command all set them alike.

use std::ffi::OsStr;
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::{thread, time::Duration};

use outflank_board::Color;
use outflank_player::{Reach, Settings};

use super::level;

/// What an entry of Edax's table takes, so that `-h` gives the same memory here.
const BYTES_PER_ENTRY: u64 = 27;

/// Receives each line that belongs on stderr.
pub type Notify<'a> = &'a mut dyn FnMut(&str);

/// Why an option was not set.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum OptionError {
    #[error("Edax's `{0}` is not supported")]
    Unsupported(String),
    #[error("`{0}` needs a value")]
    NoValue(String),
    #[error("`{name}` takes {expected}, not `{value}`")]
    BadValue { name: String, value: String, expected: &'static str },
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
}

#[derive(Clone, Debug)]
pub struct Options {
    pub level: Option<u32>,
    depth: Option<u32>,
    selectivity: Option<u32>,
    threads: usize,
    hash_bits: u32,
    pub game_time: Option<Duration>,
    pub move_time: Option<Duration>,
    pub verbosity: u32,
    pub alpha: i32,
    pub beta: i32,
    pub width: usize,
    uses_book: bool,
    pub book_file: PathBuf,
    book_randomness: u32,
    pub mode: Mode,
    ponder: bool,
    pub echo: bool,
    /// The games to play, including the one in progress.
    pub repeat: u32,
    pub auto_quit: bool,
    pub auto_start: bool,
    pub auto_swap: bool,
}

/// The colours for which the console moves without being asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Only(Color),
    Both,
    Neither,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: None,
            depth: None,
            selectivity: None,
            threads: cores(),
            hash_bits: 21,
            game_time: None,
            move_time: None,
            verbosity: 1,
            alpha: -64,
            beta: 64,
            width: 80,
            uses_book: true,
            book_file: "data/book.dat".into(),
            book_randomness: 0,
            mode: Mode::Neither,
            ponder: false,
            echo: false,
            repeat: 1,
            auto_quit: false,
            auto_start: false,
            auto_swap: false,
        }
    }
}

impl Options {
    /// Sets the option `name`, which has no dashes in front.
    pub fn set(
        &mut self,
        name: &str,
        value: Option<&OsStr>,
        notify: Notify<'_>,
    ) -> Result<(), OptionError> {
        let mut value = Argument { name, text: value, notify };
        match name {
            "l" | "level" => self.level = Some(value.count(0..=level::HIGHEST)?),
            "d" | "depth" => self.depth = Some(value.count(0..=64)?),
            "selectivity" => {
                self.selectivity = Some(level::SELECTIVITIES[value.count(0..=5)? as usize]);
            }
            // More threads than cores would only slow the search down.
            "n" | "n-tasks" => self.threads = cores().min(value.count(1..=1024)? as usize),
            "h" | "hash-table-size" => self.hash_bits = value.count(10..=30)?,
            "t" | "game-time" => (self.game_time, self.move_time) = (Some(value.time()?), None),
            "move-time" => (self.game_time, self.move_time) = (None, Some(value.time()?)),
            "verbose" => self.verbosity = value.count(0..=4)?,
            "alpha" => self.alpha = value.number(-64..=64)?,
            "beta" => self.beta = value.number(-64..=64)?,
            "width" => self.width = value.count(0..=1000)? as usize,
            "book-usage" => self.uses_book = value.switch()?,
            "book-file" => self.book_file = value.raw()?.into(),
            "book-randomness" => self.book_randomness = value.count(0..=128)?,
            "m" | "mode" => {
                let modes =
                    [Mode::Only(Color::White), Mode::Only(Color::Black), Mode::Both, Mode::Neither];
                self.mode = modes[value.count(0..=3)? as usize];
            }
            "ponder" => self.ponder = value.switch()?,
            "echo" => self.echo = value.switch()?,
            "repeat" => self.repeat = value.count(0..=1_000_000_000)?,
            "auto-quit" => self.auto_quit = value.switch()?,
            "auto-start" => self.auto_start = value.switch()?,
            "auto-swap" => self.auto_swap = value.switch()?,
            // Outflank has its own weights and its own name.
            "eval-file" | "name" => _ = value.raw()?,
            "auto-store" => {
                if value.switch()? {
                    value.ignore()?;
                }
            }
            "noise" | "game-file" | "search-log-file" | "ui-log-file" => value.ignore()?,
            _ => return Err(OptionError::Unsupported(name.into())),
        }
        Ok(())
    }

    /// Sets an option from a line such as `level 12` or `set level = 12`.
    pub fn set_from_line(&mut self, line: &str, notify: Notify<'_>) -> Result<(), OptionError> {
        let (name, value) = match split_word(line) {
            (set, rest) if set.eq_ignore_ascii_case("set") => split_word(rest),
            words => words,
        };
        let value = Some(value).filter(|value| !value.is_empty()).map(OsStr::new);
        self.set(&name.to_ascii_lowercase(), value, notify)
    }

    pub fn engine(&self) -> outflank_engine::Options {
        let mut options = outflank_engine::Options::default();
        options.threads = self.threads;
        options.hash_mb = (BYTES_PER_ENTRY << self.hash_bits).div_ceil(1 << 20) as usize;
        options
    }

    /// Whether an engine that was made for `other` also suits these options.
    pub fn has_same_engine(&self, other: &Self) -> bool {
        (self.threads, self.hash_bits) == (other.threads, other.hash_bits)
    }

    /// The book's file, unless the book is switched off.
    pub fn book(&self) -> Option<&Path> {
        self.uses_book.then_some(&self.book_file)
    }

    /// Applies all that a player needs to know, except its engine and its book.
    pub fn configure(&self, settings: &mut Settings) {
        settings.limits.level = Some(self.level.unwrap_or(level::DEFAULT));
        settings.limits.time = self.move_time;
        settings.level_reach = Some(level::reach);
        settings.book_margin = Some(self.book_randomness.into());
        settings.ponder = self.ponder;
    }

    /// The search that the level asks for.
    pub fn reach(&self, empties: u32) -> Reach {
        level::reach(self.level.unwrap_or(level::DEFAULT), empties)
    }

    /// The search for a problem of `-solve`, where `-depth` and `-selectivity` override the level.
    pub fn reach_in_problem(&self, empties: u32) -> Reach {
        let Reach { depth, selectivity } = self.reach(empties);
        Reach {
            depth: self.depth.unwrap_or(depth).min(empties),
            selectivity: self.selectivity.unwrap_or(selectivity),
        }
    }

    /// The window as the engine takes it. A bound at the end of the scale is no bound.
    pub fn window(&self) -> (i32, i32) {
        let open = |bound: i32| if bound.abs() == 64 { bound + bound.signum() } else { bound };
        (open(self.alpha), open(self.beta))
    }
}

/// The first word, and the rest without the spaces or `=` before it.
pub fn split_word(line: &str) -> (&str, &str) {
    let is_gap = |symbol: char| symbol.is_whitespace() || symbol == '=';
    let (word, rest) = line.trim().split_once(is_gap).unwrap_or((line.trim(), ""));
    (word, rest.trim_start_matches(is_gap))
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The text that is given for an option.
struct Argument<'a, 'b> {
    name: &'a str,
    text: Option<&'a OsStr>,
    notify: Notify<'b>,
}

impl Argument<'_, '_> {
    fn raw(&self) -> Result<&OsStr, OptionError> {
        self.text.ok_or_else(|| OptionError::NoValue(self.name.into()))
    }

    fn parse<T>(
        &self,
        expected: &'static str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, OptionError> {
        let value = self.raw()?.to_string_lossy();
        parse(value.trim()).ok_or_else(|| OptionError::BadValue {
            name: self.name.into(),
            value: value.escape_debug().to_string(),
            expected,
        })
    }

    /// As in Edax, a number that is out of range becomes the nearest one in range.
    fn number(&mut self, range: RangeInclusive<i32>) -> Result<i32, OptionError> {
        let given: i32 = self.parse("a whole number", |text| text.parse().ok())?;
        let taken = given.clamp(*range.start(), *range.end());
        if taken != given {
            let name = self.name;
            (self.notify)(&format!("warning: `{name}` {given} is out of range, so it is {taken}"));
        }
        Ok(taken)
    }

    fn count(&mut self, range: RangeInclusive<u32>) -> Result<u32, OptionError> {
        self.number(range.start().cast_signed()..=range.end().cast_signed()).map(i32::cast_unsigned)
    }

    fn switch(&self) -> Result<bool, OptionError> {
        self.parse("on or off", |text| match text.to_ascii_lowercase().as_str() {
            "on" | "true" | "yes" | "1" => Some(true),
            "off" | "false" | "no" | "0" => Some(false),
            _ => None,
        })
    }

    fn time(&self) -> Result<Duration, OptionError> {
        self.parse("seconds, m:ss or h:mm:ss", |text| {
            let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
            Duration::try_from_secs_f64(text.splitn(3, ':').try_fold(0.0, add)?).ok()
        })
    }

    /// For an option that changes no result.
    fn ignore(&mut self) -> Result<(), OptionError> {
        self.raw()?;
        let unsupported = OptionError::Unsupported(self.name.into());
        (self.notify)(&format!("warning: {unsupported}, and has no effect"));
        Ok(())
    }
}
