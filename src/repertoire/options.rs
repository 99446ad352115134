//! The options that several of the repertoire's commands share.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use outflank_board::Color;
use outflank_engine::{Engine, Options};
use outflank_player::{Player, Settings};
use outflank_records::{NameQuery, Years};
use outflank_study::{BuildOptions, Forecaster, Opponents};

use crate::engine_args::open_book;
use crate::input::{Inputs, Selection};
use crate::output;

/// The searches are short, and each begins with an empty table.
const HASH_MB: usize = 4;
pub const NEVER_STOPPED: &str = "nothing signals this stop";

#[derive(clap::Args)]
pub struct GamesArgs {
    /// Expect the replies of the games in these files or folders [default: the model of people]
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    pub games: Vec<OsString>,
    /// Only the games of this year, or of these years: 2020-2025
    #[arg(long, value_name = "YEARS", requires = "games")]
    year: Option<Years>,
}

#[derive(clap::Args)]
pub struct OpponentArgs {
    #[command(flatten)]
    pub games: GamesArgs,
    /// Expect the replies of this player, who must be in --games
    #[arg(long, value_name = "NAME", requires = "games")]
    against: Option<NameQuery>,
}

#[derive(clap::Args)]
pub struct LossArgs {
    /// The most discs that one move of yours may lose
    #[arg(long, value_name = "DISCS", value_parser = parse_discs)]
    #[arg(default_value_t = BuildOptions::default().move_loss)]
    move_loss: f64,
    /// The most discs that your moves may lose in one line [default: twice --move-loss]
    #[arg(long, value_name = "DISCS", value_parser = parse_discs)]
    line_loss: Option<f64>,
}

fn parse_discs(text: &str) -> Result<f64> {
    let discs = text.parse()?;
    ensure!((0.0..=128.0).contains(&discs), "a loss is 0 to 128 discs");
    Ok(discs)
}

impl LossArgs {
    pub fn options(&self) -> BuildOptions {
        let mut options = BuildOptions::default();
        options.move_loss = self.move_loss;
        options.line_loss = self.line_loss.unwrap_or(2.0 * self.move_loss);
        options
    }
}

impl GamesArgs {
    /// Reads the games. A bad one is reported and left out, but there must be a good one.
    pub fn forecaster(&self, rival: Option<(&NameQuery, Color)>) -> Result<Forecaster> {
        if self.games.is_empty() {
            return Ok(Forecaster::default());
        }
        let mut selection = Selection::default();
        selection.year = self.year;
        let inputs = Inputs { arguments: self.games.clone(), selection };
        let records = inputs.records().filter_map(|input| input.map_err(output::report).ok());
        let mut records = records.map(|input| input.record).peekable();
        ensure!(records.peek().is_some(), "--games gave no game");
        Ok(Forecaster::new(match rival {
            Some((name, color)) => Opponents::one_player(records, name, color)?,
            None => Opponents::new(records),
        }))
    }
}

impl OpponentArgs {
    /// The forecaster for a player of `color`.
    pub fn forecaster(&self, color: Color) -> Result<Forecaster> {
        self.games.forecaster(self.against.as_ref().map(|name| (name, !color)))
    }
}

/// The engine, the user's book and the model of people, on one thread so that results repeat.
pub fn player() -> Result<Player> {
    let (mut options, mut settings) = (Options::default(), Settings::default());
    (options.threads, options.hash_mb) = (1, HASH_MB);
    settings.book = Some(open_book(None)?);
    Ok(Player::new(Engine::new(options)?, settings))
}
