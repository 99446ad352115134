//! Edax's console, as its testers speak it: the board before each move, so no game is kept.

use std::time::Duration;

use outflank_board::{Color, Position};

use super::{Dialect, MoveReply, Turn};
use crate::Entrant;
use crate::forfeit::Fault;
use crate::process::{Process, Stopwatch};

/// A board with one move left. The console has no ping, so a move here shows that it has started.
const QUICK_BOARD: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X";

/// The move in a line such as `Edax plays F5`.
pub fn pick_answer(line: &str) -> Option<String> {
    line.split_once("Edax plays ").map(|(_, mv)| mv.trim().into())
}

struct Edax;

pub(super) fn greet(
    process: &mut Process,
    engine: &Entrant,
    patience: Duration,
) -> Result<Box<dyn Dialect>, Fault> {
    process.send("verbose 0")?;
    process.send("mode 3")?;
    if let Some(level) = engine.depth {
        process.send(&format!("level {level}"))?;
    }
    process.send(&format!("setboard {QUICK_BOARD}"))?;
    Edax.choose(process, Color::Black, patience)?;
    Ok(Box::new(Edax))
}

impl Dialect for Edax {
    fn sets_up_boards(&self) -> bool {
        true
    }

    fn new_game(&mut self, _: &mut Process, _: Position) -> Result<(), Fault> {
        Ok(())
    }

    fn prepare(&mut self, process: &mut Process, turn: Turn) -> Result<(), Fault> {
        // `setboard` restarts Edax's clock at the game time, so the time must be set first.
        if let Some(left) = turn.time_left {
            process.send(&format!("game-time {:.3}", left.as_secs_f64()))?;
        }
        process.send(&format!("setboard {}", turn.record.position()))
    }

    fn choose(
        &mut self,
        process: &mut Process,
        _: Color,
        limit: Duration,
    ) -> Result<MoveReply, Fault> {
        let mut stopwatch = Stopwatch::start();
        process.send("go")?;
        let word = process.receive(&mut stopwatch, limit)?;
        Ok(MoveReply { word, time: stopwatch.elapsed() })
    }
}
