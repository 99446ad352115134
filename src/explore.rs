//! `outflank explore`: the moves of a position, with their values and their results in games.

mod text;

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use outflank_board::{Color, Game};
use outflank_engine::{Engine, Stop};
use outflank_records::{GameResult, Record, transcript};
use outflank_study::Explorer;
use serde::Serialize;

use crate::engine_args::{EngineArgs, all_cores};
use crate::input::{Inputs, Selection, Side, is_unquoted_game, named_opening, start};
use crate::output;

/// The level of the search for moves that the book lacks, unless limits are given.
const DEFAULT_LEVEL: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A board, a move list, a file with one game, or an opening's name, which moves may follow
    /// [default: the start]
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

#[derive(Serialize)]
struct Exploration {
    #[serde(flatten)]
    explorer: Explorer,
    list: Vec<ListedGame>,
    #[serde(skip)]
    colors: Colors,
}

/// In how many games a player had each colour.
#[derive(Clone, Copy, Default)]
struct Colors {
    black: u32,
    white: u32,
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
    #[serde(skip)]
    result: Option<GameResult>,
}

impl From<Record> for ListedGame {
    fn from(record: Record) -> Self {
        let (result, moves) = (record.result(), transcript::display(record.game()).to_string());
        Self {
            score: result.and_then(|result| result.score(Color::Black)),
            winner: result.and_then(|result| result.winner()).map(Color::symbol),
            moves,
            result,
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
    if args.position.is_empty() {
        check_for_position(&args.games)?;
    }
    let line = start::record(&args.position)?.into_game();
    let book = args.engine.book()?;
    let mut explorer = Explorer::new(&line, book.as_ref().map(|file| file.book()));
    estimate(&mut explorer, &line, &args.engine)?;
    let (list, colors) = count_games(&mut explorer, args);
    let exploration = Exploration { explorer, list, colors };
    Ok(match args.json {
        true => serde_json::to_string(&exploration)? + "\n",
        false => text::exploration(&exploration, &line, args),
    })
}

/// `--games` takes every word after it, and so also a position that was put there by mistake.
fn check_for_position(games: &[OsString]) -> Result<()> {
    let is_typed = |word: &&OsString| *word != "-" && !Path::new(word).exists();
    let typed: Vec<_> = games.iter().filter(is_typed).cloned().collect();
    let text = typed.join(OsStr::new(" ")).to_string_lossy().into_owned();
    let has_files = typed.len() < games.len();
    ensure!(
        named_opening(&text).is_none() && !(has_files && is_unquoted_game(&typed)),
        "--games: {text:?} is no file or folder; to explore an opening, put it before --games"
    );
    // A move list is a valid INPUT, so it may be meant as one more game.
    if has_files && transcript::parse(&text).is_ok() {
        output::warn(&format!(
            "{text:?} is counted as a game; to explore it, put it before --games"
        ));
    }
    Ok(())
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

/// Returns the games to list, and the colours that `--player` had in all that were counted.
fn count_games(explorer: &mut Explorer, args: &Args) -> (Vec<ListedGame>, Colors) {
    let mut inputs = Inputs { arguments: args.games.clone(), selection: args.selection.clone() };
    inputs.selection.compares_moves = true;
    inputs.selection.player_color = args.color.map(Color::from);
    let (mut latest, mut colors) = (VecDeque::new(), Colors::default());
    for input in inputs.records().filter_map(|input| input.map_err(output::report).ok()) {
        if explorer.add(&input.record).is_some() {
            match args.selection.player.as_ref().and_then(|it| it.color_in(&input.record)) {
                Some(Color::Black) => colors.black += 1,
                Some(Color::White) => colors.white += 1,
                None => {}
            }
            latest.push_front(input.record);
            latest.truncate(args.list);
        }
    }
    (latest.into_iter().map(ListedGame::from).collect(), colors)
}
