//! `outflank explore`: the moves of a position, with their values and their results in games.

pub mod start;
mod text;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use outflank_board::{Color, Game};
use outflank_engine::{Engine, Stop};
use outflank_records::{Record, transcript};
use outflank_study::Explorer;
use serde::Serialize;

use crate::engine_args::{EngineArgs, all_cores};
use crate::input::{Inputs, Selection};
use crate::output;

/// The level of the search for moves that the book lacks, unless limits are given.
const DEFAULT_LEVEL: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A board, a move list, a file with one game, or an opening's name [default: the start]
    #[arg(value_name = "POSITION|OPENING-NAME")]
    position: Vec<OsString>,
    /// Count the games in these files or folders
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    games: Vec<OsString>,
    /// Only the games in which --player had this colour
    #[arg(long, alias = "colour", requires = "player", ignore_case = true)]
    color: Option<Side>,
    /// How many of the games that reach the position to list, the last in the input first
    #[arg(long, value_name = "N", default_value_t = 10)]
    list: usize,
    /// List the named openings instead
    #[arg(long, exclusive = true)]
    names: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
}

#[derive(Serialize)]
struct Exploration {
    #[serde(flatten)]
    explorer: Explorer,
    list: Vec<ListedGame>,
}

/// A game that reaches the position.
#[derive(Serialize)]
struct ListedGame {
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    /// Black's lead in discs.
    score: Option<i32>,
    winner: Option<char>,
    moves: String,
}

impl From<Record> for ListedGame {
    fn from(record: Record) -> Self {
        let (result, moves) = (record.result(), transcript::display(record.game()).to_string());
        Self {
            score: result.and_then(|result| result.score(Color::Black)),
            winner: result.and_then(|result| result.winner()).map(Color::symbol),
            moves,
            black: record.black.name,
            white: record.white.name,
            event: record.event,
            date: record.date,
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let text = if args.names { text::names() } else { explore(&args)? };
    io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}

fn explore(args: &Args) -> Result<String> {
    let has_filters = !args.selection.given()?.is_empty();
    ensure!(
        !has_filters || !args.games.is_empty(),
        "there are no games to choose from: give --games"
    );
    let line = start::record(&args.position)?.into_game();
    let book = crate::book::open(&args.engine)?;
    let mut explorer = Explorer::new(&line, book.as_ref().map(|file| file.book()));
    estimate(&mut explorer, &line, &args.engine)?;
    let list = count_games(&mut explorer, args);
    let exploration = Exploration { explorer, list };
    Ok(match args.json {
        true => serde_json::to_string(&exploration)? + "\n",
        false => text::exploration(&exploration, &line, !args.games.is_empty()),
    })
}

fn estimate(explorer: &mut Explorer, line: &Game, args: &EngineArgs) -> Result<()> {
    let mut engine = Engine::new(args.options(all_cores())?)?;
    let mut limits = args.limits();
    if (limits.level, limits.depth, limits.nodes, limits.time) == (None, None, None, None) {
        limits.level = Some(DEFAULT_LEVEL);
    }
    limits.lines = usize::MAX;
    if explorer.moves().iter().any(|next| next.score.is_none()) {
        explorer.estimate(&engine.try_search(
            line.position(),
            &limits,
            &Stop::default(),
            |_| {},
        )?);
    }
    Ok(())
}

/// Returns the games to list.
fn count_games(explorer: &mut Explorer, args: &Args) -> Vec<ListedGame> {
    let mut inputs = Inputs { arguments: args.games.clone(), selection: args.selection.clone() };
    inputs.selection.compares_moves = true;
    let has_color = |record: &Record| {
        let color = args.selection.player.as_ref().and_then(|player| player.color_in(record));
        match args.color {
            Some(Side::Black) => color == Some(Color::Black),
            Some(Side::White) => color == Some(Color::White),
            None => true,
        }
    };
    let mut latest = VecDeque::new();
    for input in inputs.records().filter_map(|input| input.map_err(output::report).ok()) {
        if has_color(&input.record) && explorer.add(&input.record).is_some() {
            latest.push_front(input.record);
            latest.truncate(args.list);
        }
    }
    latest.into_iter().map(ListedGame::from).collect()
}
