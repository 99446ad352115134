//! NBoard, as its GUI speaks it: the game once, then each move, and a `ping` before every `go`.

use std::time::Duration;

use outflank_board::{Color, Position};
use outflank_records::{MoveNote, Record, TimeControl, ggf};

use super::{Dialect, MoveReply, Ply, Turn};
use crate::Entrant;
use crate::forfeit::Fault;
use crate::process::{Process, Stopwatch};

/// The depth for an engine that was given none.
const DEFAULT_DEPTH: u32 = 16;
const UNLIMITED_DEPTH: u32 = 60;

/// Only three kinds of line matter to a referee.
pub fn pick_answer(line: &str) -> Option<String> {
    matches!(line.split_whitespace().next(), Some("pong" | "===" | "set")).then(|| line.into())
}

struct Nboard {
    patience: Duration,
    time_control: Option<TimeControl>,
    pings: u64,
    knows_game: bool,
}

pub(super) fn greet(
    process: &mut Process,
    engine: &Entrant,
    patience: Duration,
) -> Result<Box<dyn Dialect>, Fault> {
    let time_control = engine.time_control;
    let mut nboard = Nboard { patience, time_control, pings: 0, knows_game: false };
    process.send("nboard 2")?;
    let is_outflank = nboard.synchronize(process)?.is_some_and(|name| name == "Outflank");
    if let Some(depth) = depth_to_set(engine, is_outflank) {
        process.send(&format!("set depth {depth}"))?;
        nboard.synchronize(process)?;
    }
    Ok(Box::new(nboard))
}

/// The protocol wants a depth before any `go`, and some engines do not move without one. Outflank
/// has limits of its own, which a default must not lower.
fn depth_to_set(engine: &Entrant, is_outflank: bool) -> Option<u32> {
    let default = match is_outflank {
        true => engine.time_control.map(|_| UNLIMITED_DEPTH),
        false => Some(DEFAULT_DEPTH),
    };
    engine.depth.or_else(|| engine.depth_in_command()).or(default)
}

impl Nboard {
    /// Waits until the engine has dealt with all that was sent, and drops what it said before.
    /// Returns its name, if it gave that meanwhile.
    fn synchronize(&mut self, process: &mut Process) -> Result<Option<String>, Fault> {
        self.pings += 1;
        let (number, mut stopwatch, mut name) = (self.pings.to_string(), Stopwatch::start(), None);
        process.send(&format!("ping {number}"))?;
        loop {
            let line = process.receive(&mut stopwatch, self.patience)?;
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["pong", answered] if answered == number => return Ok(name),
                ["set", "myname", given, ..] => name = Some(given.into()),
                _ => {}
            }
        }
    }

    /// An engine works out its clock from the time of each move. Opening moves and passes earn no
    /// increment, so they are said to have taken just that long.
    fn time_of(&self, ply: &Ply) -> Option<Duration> {
        self.time_control.map(|control| ply.time.unwrap_or(control.increment))
    }

    fn set_game(&self, turn: Turn) -> String {
        let mut record = Record::from(turn.record.game().start());
        record.black.clock = self.time_control;
        record.white.clock = record.black.clock;
        for ply in turn.news() {
            record
                .play(ply.mv, MoveNote::new(None, self.time_of(&ply)))
                .expect("it was legal once");
        }
        format!("set game {}", ggf::display(&record))
    }

    fn add_move(&self, ply: &Ply) -> String {
        let name = ply.mv.square().map_or("PA".into(), |square| square.to_string().to_uppercase());
        match self.time_of(ply) {
            Some(time) => format!("move {name}//{:.3}", time.as_secs_f64()),
            None => format!("move {name}"),
        }
    }
}

impl Dialect for Nboard {
    fn sets_up_boards(&self) -> bool {
        true
    }

    fn new_game(&mut self, _: &mut Process, _: Position) -> Result<(), Fault> {
        self.knows_game = false;
        Ok(())
    }

    fn prepare(&mut self, process: &mut Process, turn: Turn) -> Result<(), Fault> {
        if self.knows_game {
            turn.news().try_for_each(|ply| process.send(&self.add_move(&ply)))?;
        } else {
            process.send(&self.set_game(turn))?;
            self.knows_game = true;
        }
        self.synchronize(process).map(drop)
    }

    fn choose(
        &mut self,
        process: &mut Process,
        _: Color,
        limit: Duration,
    ) -> Result<MoveReply, Fault> {
        let mut stopwatch = Stopwatch::start();
        process.send("go")?;
        loop {
            let message = process.receive(&mut stopwatch, limit)?;
            if let Some(answer) = message.strip_prefix("===") {
                // Edax puts spaces where others put slashes.
                let word = answer.trim().split(['/', ' ', '\t']).next().unwrap_or_default().into();
                return Ok(MoveReply { word, time: stopwatch.elapsed() });
            }
        }
    }
}
