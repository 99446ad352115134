//! Where each new game begins.

use std::vec;

use anyhow::{Context, Result, ensure};
use outflank_board::Move;
use outflank_engine::{Engine, Stop};
use outflank_player::People;
use outflank_records::Record;
use outflank_study::{CasualGame, Exercise, Goal, Puzzle, PuzzleFinder, Share, balanced_opening};

use super::Args;
use crate::input::start;
use crate::{output, text};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Rules {
    /// Four discs stand crosswise in the centre
    Othello,
    /// The players fill the four centre squares in turn, with no flips
    Reversi,
}

pub enum Starts {
    Usual(Rules),
    Given(Box<Record>),
    Xot,
    Drills {
        left: vec::IntoIter<Record>,
        total: usize,
    },
    /// The finder, and what is left of its last set.
    Puzzles(Box<PuzzleFinder>, vec::IntoIter<(Puzzle, Share)>),
}

/// The beginning of a game.
pub struct Start {
    pub game: CasualGame,
    /// What its first move must achieve, and the sentence that asks for it.
    pub exercise: Option<(Goal, String)>,
}

impl Starts {
    pub fn new(args: &Args) -> Result<Self> {
        let seed = args.engine.seed.unwrap_or_else(rand::random);
        if args.start.is_empty() {
            ensure!(args.selection.given()?.is_empty(), "there are no games to choose from");
            return Ok(match args.puzzle {
                Some(empties) => Self::puzzles(PuzzleFinder::generated(empties, seed)),
                None if args.xot => Self::Xot,
                None => Self::Usual(args.rules),
            });
        }
        let mut records = start::records(&args.start, args.selection.clone())?;
        if !args.drill && args.puzzle.is_none() {
            let first = records.next().context("there is no game to begin from")??;
            if records.next().is_some() {
                output::warn("there are several games, so this is the first");
            }
            let record = args.from_move.map_or(Ok(first.clone()), |it| before_move(&first, it))?;
            return Ok(Self::Given(record.into()));
        }
        let mut records: Vec<_> =
            records.filter_map(|it| it.map_err(output::report).ok()).collect();
        if let Some(empties) = args.puzzle {
            return Ok(Self::puzzles(PuzzleFinder::in_games(&records, empties, seed)));
        }
        records.retain(|record| !record.position().legal_moves().is_empty());
        ensure!(
            !records.is_empty(),
            "no position has a move to find; `analyze --drills` saves some"
        );
        Ok(Self::Drills { total: records.len(), left: records.into_iter() })
    }

    fn puzzles(finder: PuzzleFinder) -> Self {
        Self::Puzzles(finder.into(), Default::default())
    }

    pub fn are_exercises(&self) -> bool {
        matches!(self, Self::Drills { .. } | Self::Puzzles(..))
    }

    pub fn next(&mut self, engine: &mut Engine, seed: u64) -> Result<Start> {
        let imposed = |mut record: Record| {
            record.set_imposed_moves(record.game().history().len());
            CasualGame::from(record)
        };
        let (game, exercise) = match self {
            Self::Usual(Rules::Othello) => (Record::default().into(), None),
            Self::Usual(Rules::Reversi) => (CasualGame::reversi(), None),
            Self::Given(record) => (Record::clone(record).into(), None),
            Self::Xot => (imposed(balanced_opening(engine, seed).into()), None),
            Self::Drills { left, total } => {
                let record = left.next().context("That was the last drill")?;
                let Exercise { record, goal } = Exercise::from_record(record);
                let (number, side) = (*total - left.len(), record.position().side());
                let task = format!("Drill {number} of {total}. Find a good move for {side}.");
                (imposed(record), Some((goal, task)))
            }
            Self::Puzzles(finder, set) => {
                if set.as_slice().is_empty() {
                    let found = finder.find_set(&People::default(), engine, &Stop::default());
                    *set = found.unwrap_or_default().into_iter();
                }
                let (puzzle, share) =
                    set.next().context("No puzzle of this size is left in these games")?;
                let (side, difficulty) = (puzzle.position().side(), share.as_puzzle());
                let task = format!("{side} has one winning move. Find it.\n{difficulty}");
                (imposed(puzzle.record().clone()), Some((Goal::Win, task)))
            }
        };
        Ok(Start { game, exercise })
    }
}

/// A game as it stood when the move of this number was due. Passes have no numbers.
pub fn before_move(record: &Record, number: u32) -> Result<Record> {
    let moves = record.game().moves().enumerate().filter(|&(_, mv)| mv != Move::Pass);
    let mut plies: Vec<_> = moves.map(|(ply, _)| ply).collect();
    let count = plies.len() as u32;
    plies.push(record.game().history().len());
    let ply = number.checked_sub(1).and_then(|index| plies.get(index as usize));
    let missing =
        || format!("There is no move {number}: the game has {}", text::count(count, "move"));
    Ok(record.truncated(*ply.with_context(missing)?))
}
