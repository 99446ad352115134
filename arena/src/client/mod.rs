//! The referee's side of GTP, NBoard and Edax's console.

mod edax;
mod gtp;
mod nboard;

use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;

use outflank_board::{Color, Move, Position};
use outflank_records::Record;

use crate::entrant::Protocol;
use crate::forfeit::{Fault, FaultKind};
use crate::process::Process;
use crate::{Entrant, Error};

/// The state of a game, to be sent to an engine.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub record: &'a Record,
    /// How many moves and passes there were at the engine's last turn.
    pub told: usize,
    pub time_left: Option<Duration>,
}

/// A move or pass, with its time if an engine chose it.
struct Ply {
    side: Color,
    mv: Move,
    time: Option<Duration>,
}

impl Turn<'_> {
    /// What has happened since the engine's last turn, beginning with its own move.
    fn news(self) -> impl Iterator<Item = Ply> {
        let plies = self.record.game().history().iter().zip(self.record.notes()).skip(self.told);
        plies.map(|(&(before, mv), note)| Ply { side: before.side(), mv, time: note.time })
    }
}

/// An engine's answer when asked to move, not yet checked.
pub struct MoveReply {
    pub word: String,
    pub time: Duration,
}

impl MoveReply {
    /// The move that was named, which may still be illegal.
    pub fn mv(&self) -> Result<Move, Fault> {
        let word = &self.word;
        if word.eq_ignore_ascii_case("resign") {
            return Err(Fault::new(FaultKind::Resignation, "it resigned"));
        }
        let no_move = |_| Fault::new(FaultKind::IllegalMove, format!("`{word}` is not a move"));
        word.parse().map_err(no_move)
    }
}

/// What differs between the protocols.
trait Dialect: Send {
    /// Whether games can begin from any board.
    fn sets_up_boards(&self) -> bool;

    fn new_game(&mut self, process: &mut Process, start: Position) -> Result<(), Fault>;

    /// Brings the engine up to date, off the clock.
    fn prepare(&mut self, process: &mut Process, turn: Turn) -> Result<(), Fault>;

    fn choose(
        &mut self,
        process: &mut Process,
        side: Color,
        limit: Duration,
    ) -> Result<MoveReply, Fault>;
}

/// A running engine that has answered its greeting.
pub struct Client {
    process: Process,
    dialect: Box<dyn Dialect>,
}

impl Client {
    /// `patience` is the longest wait for any answer but a move. Setting `stop` ends every wait.
    pub fn start(
        engine: &Entrant,
        patience: Duration,
        stop: Arc<AtomicBool>,
    ) -> Result<Self, Error> {
        let command = engine.to_command()?;
        let protocol = engine.protocol_and_line().0;
        let spawned = match protocol {
            Protocol::Gtp => Process::spawn(command, gtp::reply_assembler(), None, stop),
            Protocol::Nboard => {
                Process::spawn(command, nboard::pick_answer, Some(nboard::pick_answer), stop)
            }
            Protocol::Edax => Process::spawn(command, edax::pick_answer, None, stop),
        };
        let mut process = spawned.map_err(|error| engine.cannot_start(error))?;
        let greeted = match protocol {
            Protocol::Gtp => gtp::greet(&mut process, engine, patience),
            Protocol::Nboard => nboard::greet(&mut process, engine, patience),
            Protocol::Edax => edax::greet(&mut process, engine, patience),
        };
        let dialect = greeted.map_err(|fault| engine.cannot_start(fault.detail))?;
        Ok(Self { process, dialect })
    }

    /// Fails, with the reason, if the engine can only play from the standard start.
    pub fn check_sets_up_boards(&self) -> Result<(), String> {
        let commands = gtp::SETUP_COMMANDS.join(" or ");
        self.dialect.sets_up_boards().then_some(()).ok_or(format!("it does not list {commands}"))
    }

    pub fn new_game(&mut self, start: Position) -> Result<(), Fault> {
        self.dialect.new_game(&mut self.process, start)
    }

    pub fn prepare(&mut self, turn: Turn) -> Result<(), Fault> {
        self.dialect.prepare(&mut self.process, turn)
    }

    pub fn choose(&mut self, side: Color, limit: Duration) -> Result<MoveReply, Fault> {
        self.dialect.choose(&mut self.process, side, limit)
    }

    pub fn cpu_time(&self) -> Option<Duration> {
        self.process.cpu_time()
    }

    pub fn quit(self) {
        self.process.quit();
    }
}
