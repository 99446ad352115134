//! The referee's side of GTP, NBoard and Edax's console.

mod edax;
mod gtp;
mod nboard;

use std::{sync::atomic::AtomicBool, time::Duration};

use outflank_board::{Color, Move, Position};
use outflank_records::Record;

use crate::entrant::Protocol;
use crate::forfeit::Fault;
use crate::process::Process;
use crate::{Entrant, Error, Match};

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
pub struct Client<'a> {
    process: Process<'a>,
    dialect: Box<dyn Dialect>,
}

impl<'a> Client<'a> {
    pub fn start(engine: &Entrant, contest: &Match, stop: &'a AtomicBool) -> Result<Self, Error> {
        let (command, patience) = (engine.to_command()?, contest.reply_timeout);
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
        if contest.openings.has_set_up_boards() && !dialect.sets_up_boards() {
            return Err(engine.cannot_start(format!(
                "some openings are set-up boards, and it does not list {}",
                gtp::SETUP_COMMANDS.join(" or ")
            )));
        }
        Ok(Self { process, dialect })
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
