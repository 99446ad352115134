//! What a person can type.

use std::{path::PathBuf, str::FromStr};

use anyhow::{Context, Error, Result, anyhow, bail};
use clap::ValueEnum;
use outflank_board::{Move, Square};
use outflank_player::Skill;
use outflank_study::Term;

pub const HELP: &str = "\
f5            play on a square
undo          take back your last move
retry N       go back to move N, and play it again
review [all]  list the mistakes of this game; against skills 1 to 4, your three biggest
hint          show the best moves
why [SQUARE]  why the last move was good or bad, or why a move of yours would be
board         draw the board again
moves         list the moves so far
skill N       change the opponent: 1 to 10, or max
swap          change sides
new [COLOUR]  begin again as black, white, random, or both for two people
next          set the next drill or puzzle
save FILE     write the game as .ggf, .sgf, .pgn or .txt; save! replaces a file
load FILE     go on with a saved game, as the side to move
help TERM     explain a term, such as parity
quit          leave";

#[derive(Clone, Copy, ValueEnum)]
pub enum Seat {
    /// Move first
    Black,
    /// Move second
    White,
    /// Toss a coin
    Random,
    /// Two people play each other
    Both,
}

pub enum Command {
    Play(Move),
    Undo,
    Retry(u32),
    Review { is_whole: bool },
    Hint,
    Why(Option<Square>),
    Board,
    Moves,
    Skill(Option<Skill>),
    Swap,
    New(Option<Seat>),
    Next,
    Save { path: PathBuf, replace: bool },
    Load(PathBuf),
    Help,
    Define(String),
    Quit,
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let line = line.trim_start_matches('\u{feff}').trim();
        if let Some(mv) = parse_move(line) {
            return Ok(Self::Play(mv));
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("undo" | "u", "") => Self::Undo,
            ("retry", number) => {
                Self::Retry(number.parse().ok().context("Give a move's number, as in retry 23")?)
            }
            ("review", extent @ ("" | "all")) => Self::Review { is_whole: extent == "all" },
            ("hint", "") => Self::Hint,
            ("why", "") => Self::Why(None),
            ("why", square) => Self::Why(Some(square.parse()?)),
            ("board" | "", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("skill", skill) => Self::Skill(parse_skill(skill)?),
            ("swap", "") => Self::Swap,
            ("new", "") => Self::New(None),
            ("next", "") => Self::Next,
            ("new", seat) => Self::New(Some(
                Seat::from_str(seat, true)
                    .map_err(|_| anyhow!("You can play black, white, random or both"))?,
            )),
            ("save", path) => Self::Save { path: parse_path(path)?, replace: false },
            ("save!", path) => Self::Save { path: parse_path(path)?, replace: true },
            ("load", path) => Self::Load(parse_path(path)?),
            ("help" | "?", "") => Self::Help,
            ("help" | "?", term) => Self::Define(term.into()),
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => {
                let shown: String = line.chars().take(20).collect();
                bail!("{shown:?} is neither a square from a1 to h8 nor a command; help lists them")
            }
        })
    }
}

/// What a term means.
pub fn define(name: &str) -> Result<String> {
    let names = || Vec::from_iter(Term::ALL.iter().map(|term| term.name)).join(", ");
    let term = Term::named(name.trim())
        .with_context(|| format!("help alone lists the commands. The terms are {}", names()))?;
    Ok(format!("{}: {}", term.name, term.meaning))
}

/// Reads `f5`, and also `F 5` and `5f`.
pub fn parse_move(text: &str) -> Option<Move> {
    let text = text.replace(char::is_whitespace, "");
    text.parse()
        .or_else(|_| text.chars().rev().collect::<String>().parse::<Square>().map(Move::Play))
        .ok()
}

fn parse_skill(text: &str) -> Result<Option<Skill>> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(None);
    }
    text.parse().ok().and_then(Skill::new).map(Some).context("A skill is 1 to 10, or max")
}

/// The rest of the line is the name. People bring quotes and `~` from their shell.
fn parse_path(text: &str) -> Result<PathBuf> {
    let text = text.trim_matches(['"', '\'']);
    if text.is_empty() {
        bail!("Name a file too, such as game.ggf");
    }
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok(in_home.unwrap_or_else(|| text.into()))
}
