use std::time::Duration;

use outflank_board::{Color, Game, IllegalMove, Move, Position};

use crate::error::excerpt;
use crate::{Clock, Ending, Error, GameResult, date};

/// The notes of a game that has none. No game has over 64 moves and 64 passes.
static BLANK_NOTES: [MoveNote; 128] = [MoveNote { eval: None, time: None }; 128];

/// The length of an XOT opening, which is drawn at random and imposed on both players.
pub(crate) const XOT_MOVES: usize = 8;

/// What a record says of one player.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The name of the person or program.
    pub name: Option<String>,
    /// The rating before the game.
    pub rating: Option<f64>,
    /// The clock before the first move.
    pub clock: Option<Clock>,
}

/// What a record says of one move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MoveNote {
    /// The mover's estimate in discs.
    pub eval: Option<f64>,
    /// The time that the move took.
    pub time: Option<Duration>,
}

impl MoveNote {
    /// A note with whichever parts are known.
    pub fn new(eval: Option<f64>, time: Option<Duration>) -> Self {
        Self { eval, time }
    }
}

/// The answers that a position file gives, in discs for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expected {
    /// The position's score: the highest on its line.
    pub score: Option<i32>,
    /// The scores of some or all moves, in the file's order.
    pub moves: Vec<(Move, i32)>,
    /// From a WTHOR game: a number of empties, and *Black's* score under perfect play from there.
    pub perfect_play: Option<(u32, i32)>,
}

/// A game and what is known about it. A position is a game with no moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    game: Game,
    /// One for each of the game's moves, or empty if all are blank, as they are in most files.
    notes: Vec<MoveNote>,
    imposed_moves: usize,
    stated_result: Option<GameResult>,
    /// The player of the black discs.
    pub black: Player,
    /// The player of the white discs.
    pub white: Player,
    /// The tournament.
    pub event: Option<String>,
    /// The place or server.
    pub site: Option<String>,
    /// The date, as its source wrote it.
    pub date: Option<String>,
    /// Free text, such as an opening's name or the reason for a forfeit.
    pub comment: Option<String>,
    /// The scores given for the last position.
    pub expected: Expected,
}

impl Record {
    /// The start position and the moves, with every pass between them.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game without what is known about it.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.game.position()
    }

    /// The start position, and the position after each move and pass.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.game.history().iter().map(|&(position, _)| position).chain([self.position()])
    }

    /// One note for each entry of the game's history.
    pub fn notes(&self) -> &[MoveNote] {
        if self.notes.is_empty() { &BLANK_NOTES[..self.game.history().len()] } else { &self.notes }
    }

    /// How many entries at the beginning of the game's history were imposed on the players rather
    /// than chosen by them: 8 in an XOT game, and 0 unless the file says so.
    pub fn imposed_moves(&self) -> usize {
        self.imposed_moves.min(self.game.history().len())
    }

    /// States how many entries at the beginning of the game's history were imposed.
    pub fn set_imposed_moves(&mut self, count: usize) {
        self.imposed_moves = count;
    }

    /// The year of the date, if it shows one.
    pub fn year(&self) -> Option<u16> {
        date::year(self.date.as_deref()?)
    }

    /// The record as it stood after `length` entries of the game's history. A record that is cut
    /// short has no result and no expected scores, since those belong to its end.
    pub fn truncated(&self, length: usize) -> Self {
        let mut record = self.clone();
        if length < self.game.history().len() {
            while record.game.history().len() > length {
                record.game.undo();
            }
            record.notes.truncate(length);
            if record.notes.iter().all(|note| *note == MoveNote::default()) {
                record.notes.clear();
            }
            (record.stated_result, record.expected) = Default::default();
        }
        record
    }

    /// The player of one colour.
    pub fn player(&self, color: Color) -> &Player {
        match color {
            Color::Black => &self.black,
            Color::White => &self.white,
        }
    }

    /// Plays a move, after a pass if one is forced. An illegal move changes nothing.
    pub fn play(&mut self, mv: Move, note: MoveNote) -> Result<(), IllegalMove> {
        match mv {
            Move::Play(square) => self.game.play_square(square)?,
            Move::Pass => self.game.play(mv)?,
        }
        if !self.notes.is_empty() || note != MoveNote::default() {
            self.notes.resize(self.game.history().len() - 1, MoveNote::default());
            self.notes.push(note);
        }
        Ok(())
    }

    /// The result, if there is one. Files can name the wrong winner, so a finished game is
    /// counted on its board, unless it was lost by time, resignation or forfeit.
    pub fn result(&self) -> Option<GameResult> {
        match self.stated_result.map(GameResult::ending) {
            Some(Ending::Resignation | Ending::Timeout | Ending::Forfeit) => self.stated_result,
            _ => self.position().outcome().map(GameResult::from).or(self.stated_result),
        }
    }

    /// States the result of a game that its board does not decide.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.stated_result = result;
    }

    /// The time left for `color`, if it has a clock: its main time, plus an increment for each of
    /// its moves and passes, less the time they took. It stops at zero.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let clock = self.player(color).clock?;
        let (mut granted, mut used) = (clock.main, Duration::ZERO);
        for ((position, _), note) in self.game.history().iter().zip(self.notes()) {
            if position.side() == color {
                granted = granted.saturating_add(clock.increment);
                used = used.saturating_add(note.time.unwrap_or_default());
            }
        }
        Some(granted.saturating_sub(used))
    }

    /// Plays a move as a file gives it, with its colour if the format has one.
    pub(crate) fn replay(
        &mut self,
        color: Option<Color>,
        mv: Move,
        note: MoveNote,
    ) -> Result<(), Error> {
        let position = self.position();
        // Some programs close a game with a pass for each side.
        if mv == Move::Pass && position.is_over() {
            return Ok(());
        }
        if let Some(color) = color.filter(|&color| color != position.side())
            && !position.is_over()
            && self.play(Move::Pass, MoveNote::default()).is_err()
        {
            return Err(Error::OutOfTurn { number: self.next_number(), mv, color });
        }
        if let Some(color) = color.filter(|_| mv != Move::Pass && self.position().must_pass()) {
            return Err(Error::OutOfTurn { number: self.next_number(), mv, color });
        }
        self.play(mv, note).map_err(|cause| Error::IllegalMove {
            number: self.next_number(),
            mv,
            cause,
        })
    }

    /// The error for text that stands where the next move should.
    pub(crate) fn not_a_move(&self, text: &str) -> Error {
        Error::NotAMove { number: self.next_number(), text: excerpt(text) }
    }

    /// Whether the game ends at a position. A closing pass that leads there is played.
    pub(crate) fn ends_at(&mut self, position: Position) -> bool {
        self.position() == position
            || (self.position().play(Move::Pass) == Ok(position)
                && self.play(Move::Pass, MoveNote::default()).is_ok())
    }

    /// The number of the next move, as messages count them: from 1, and without passes.
    pub(crate) fn next_number(&self) -> usize {
        self.game.moves().filter_map(Move::square).count() + 1
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

impl From<Position> for Record {
    fn from(position: Position) -> Self {
        Game::new(position).into()
    }
}

/// A field's text, unless it is blank or question marks, which stand for "unknown".
pub(crate) fn known(text: &str) -> Option<String> {
    let text = text.trim();
    text.contains(|symbol| symbol != '?').then(|| text.to_owned())
}

/// A field's text with spaces for line breaks and other control characters.
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
