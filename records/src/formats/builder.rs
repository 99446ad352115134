//! Builds a record's tree from moves and notes, in the order in which SGF and PGN list them.

use outflank_board::{Color, Game, Move, Square};

use crate::error::Error;
use crate::note::MoveNote;
use crate::record::{self, Record, Unread};

/// A line of play with a variation at every move and pass nests about 120 deep.
pub(super) const MAX_NESTING: usize = 1000;

pub(super) fn too_deep() -> Error {
    Error::malformed(format!("variations nest over {MAX_NESTING} deep"))
}

/// The line to which the next move belongs.
#[derive(Clone)]
pub(super) enum Cursor {
    Game,
    Variation(Game),
    /// A variation with a fault. The rest of it is left out, and the record says so.
    Faulty,
}

pub(super) struct Builder {
    pub(super) record: Record,
    pub(super) cursor: Cursor,
}

impl Builder {
    pub(super) fn new(record: Record) -> Self {
        Self { record, cursor: Cursor::Game }
    }

    /// The moves up to the cursor.
    pub(super) fn line(&self) -> Option<&Game> {
        match &self.cursor {
            Cursor::Game => Some(self.record.game()),
            Cursor::Variation(line) => Some(line),
            Cursor::Faulty => None,
        }
    }

    /// A cursor for a variation that begins here.
    pub(super) fn fork(&self) -> Cursor {
        self.line().cloned().map_or(Cursor::Faulty, Cursor::Variation)
    }

    pub(super) fn play(&mut self, color: Option<Color>, mv: Move) -> Result<(), Error> {
        let played = match &mut self.cursor {
            Cursor::Game => self.record.replay(color, mv),
            Cursor::Variation(line) => record::replay(line, color, mv)
                .map(|()| self.record.annotate_at(Some(line), |_| {})),
            Cursor::Faulty => Ok(()),
        };
        played.or_else(|error| self.fail(error))
    }

    /// Changes the note on the latest move.
    pub(super) fn annotate(&mut self, edit: impl FnOnce(&mut MoveNote)) {
        match &self.cursor {
            Cursor::Game => self.record.annotate_at(None, edit),
            Cursor::Variation(line) => self.record.annotate_at(Some(line), edit),
            Cursor::Faulty => {}
        }
    }

    /// The colour that made the latest move.
    pub(super) fn mover(&self) -> Option<Color> {
        Some(self.line()?.history().last()?.0.side())
    }

    pub(super) fn not_a_move(&mut self, text: &str) -> Result<(), Error> {
        let error = self.line().map(|line| record::not_a_move(line, text));
        error.map_or(Ok(()), |error| self.fail(error))
    }

    /// An error in the main line refuses the record. One in a variation drops only the rest of that
    /// variation.
    pub(super) fn fail(&mut self, error: Error) -> Result<(), Error> {
        match self.cursor {
            Cursor::Game => return Err(error),
            Cursor::Variation(_) => {
                self.record.unread.push(Unread { what: "variation", text: error.to_string() });
            }
            Cursor::Faulty => {}
        }
        self.cursor = Cursor::Faulty;
        Ok(())
    }
}

/// The letter and the digit of a square. Writers push them, which is faster than formatting.
pub(crate) fn square_chars(square: Square) -> [char; 2] {
    [b'a' + square.column(), b'1' + square.row()].map(char::from)
}

/// Turns an evaluation for the mover into one for Black, as SGF and PGN have it, or back.
pub(super) fn flip_for_white(eval: f64, mover: Color) -> f64 {
    // `-eval` would turn zero into `-0`.
    if mover == Color::Black { eval } else { 0.0 - eval }
}
