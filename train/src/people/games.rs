//! The games that the model of people learns from, and the choices that were made in them.

use std::collections::HashMap;
use std::path::PathBuf;

use outflank_board::{Color, Position, Square};
use outflank_engine::{Engine, Limits, Stop};
use outflank_player::people::{FITTED_DEPTH, ValuedMove, search_every_move, valued_moves};
use outflank_records::{Encoding, Record};

use crate::error::Error;
use crate::games::LabelledGame;
use crate::sources::{for_each_record, load_exclusions};

/// A game between two people, from the standard start.
pub struct HumanGame {
    /// 0 if the record has no date.
    pub year: u16,
    /// A number for Black's name and one for White's, if the record has them.
    pub players: [Option<u32>; 2],
    moves: LabelledGame,
    /// How many of the first moves the players did not choose.
    imposed: usize,
}

/// A position with several moves, and the one that a person played.
pub struct Decision {
    pub position: Position,
    /// Best first.
    pub moves: Vec<ValuedMove>,
    /// An index of `moves`.
    pub played: usize,
}

/// Reads game records of any format, oldest year first. It leaves out the games of programs, and
/// each game that passes through a position in the files of `excluded`.
pub fn load_human_games(
    paths: &[PathBuf],
    excluded: &[PathBuf],
    encoding: Encoding,
) -> Result<Vec<HumanGame>, Error> {
    let exclusions = load_exclusions(excluded, encoding)?;
    let (mut games, mut numbers) = (Vec::new(), HashMap::new());
    let mut add = |record: Record| {
        let names = [Color::Black, Color::White].map(|color| record.player(color).name.clone());
        // WTHOR names a program with its author in brackets.
        let has_program = names.iter().flatten().any(|name| name.contains('('));
        let moves = LabelledGame::from_game(record.game(), None);
        let Some(moves) = moves.filter(|it| !has_program && exclusions.allows(it)) else { return };
        let players = names.map(|name| {
            let next = numbers.len() as u32;
            Some(*numbers.entry(name?).or_insert(next))
        });
        let (year, imposed) = (record.year().unwrap_or(0), record.imposed_moves());
        games.push(HumanGame { year, players, moves, imposed });
    };
    paths.iter().try_for_each(|path| for_each_record(path, encoding, &mut add))?;
    games.sort_by_key(|game| game.year);
    Ok(games)
}

impl HumanGame {
    /// Each move that a player chose among several, with its position.
    pub fn chosen_moves(&self) -> impl Iterator<Item = (Position, Square)> {
        let squares = self.moves.turns.iter().map(|turn| turn.square);
        let moves = self.moves.positions().zip(squares).skip(self.imposed);
        moves.filter(|(position, _)| position.legal_moves().len() > 1)
    }

    /// Values every move of each position in which a player had a choice.
    pub fn decisions(&self, engine: &mut Engine) -> Vec<Decision> {
        let (limits, stop) = (Limits::default(), Stop::default());
        let decision = |(position, square)| {
            let report = search_every_move(engine, position, FITTED_DEPTH, &limits, &stop);
            let moves = valued_moves(engine, position, &report);
            let played = moves.iter().position(|mv| mv.square == square);
            Decision { position, played: played.expect("every legal move is valued"), moves }
        };
        self.chosen_moves().map(decision).collect()
    }
}

impl Decision {
    /// 0 if Black made it, and 1 if White did.
    pub fn side(&self) -> usize {
        usize::from(self.position.side() == Color::White)
    }

    /// The discs that the move lost, by the short search.
    pub fn loss(&self) -> f32 {
        (self.moves[0].searched_value - self.moves[self.played].searched_value).discs() as f32
    }
}
