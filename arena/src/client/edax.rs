//! Edax's console, as its testers speak it: the board before each move, so no game is kept.

use std::time::Duration;

use outflank_board::{Color, Position};

use super::{Dialect, MoveReply, Turn};
use crate::Entrant;
use crate::forfeit::Fault;
use crate::process::{Process, Stopwatch};

/// A board with one move left. The console has no ping, so a move here shows that it has started.
const QUICK_BOARD: &str = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X";

/// Edax raises any shorter time to this, and then spends 0.1 to 0.5 s on a move.
const SHORTEST_TIME: Duration = Duration::from_secs(1);
/// Positions with this few empty squares are solved at once, so no time is kept for them.
const INSTANT_EMPTIES: u32 = 12;
/// A `stop` that comes just as the search begins can be lost, so it is repeated this often.
const STOP_INTERVAL: Duration = Duration::from_millis(5);
/// This begins a search's header. Only from verbosity 2 does it arrive before the search has ended.
const SEARCH_HEADER: &str = "depth|score|";

/// The move in a line such as `Edax plays F5`, or else the header of a search.
pub fn pick_answer(line: &str) -> Option<String> {
    let mv = line.split_once("Edax plays ").map(|(_, mv)| mv.trim());
    mv.or(line.contains(SEARCH_HEADER).then_some(SEARCH_HEADER)).map(String::from)
}

struct Edax {
    /// The time after which the next search must be stopped, if Edax cannot keep its own clock.
    allowance: Option<Duration>,
}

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
    let mut edax = Edax { allowance: None };
    edax.choose(process, Color::Black, patience)?;
    Ok(Box::new(edax))
}

impl Dialect for Edax {
    fn sets_up_boards(&self) -> bool {
        true
    }

    fn new_game(&mut self, _: &mut Process, _: Position) -> Result<(), Fault> {
        Ok(())
    }

    fn prepare(&mut self, process: &mut Process, turn: Turn) -> Result<(), Fault> {
        let position = turn.record.position();
        if let Some(left) = turn.time_left {
            let moves_left = (position.empties().saturating_sub(INSTANT_EMPTIES) / 2).max(2);
            self.allowance = (left < SHORTEST_TIME).then(|| left / moves_left);
            process.send(&format!("verbose {}", if self.allowance.is_some() { 2 } else { 0 }))?;
            // `setboard` restarts Edax's clock at the game time, so the time must be set first.
            process.send(&format!("game-time {:.3}", left.max(SHORTEST_TIME).as_secs_f64()))?;
        }
        process.send(&format!("setboard {position}"))
    }

    fn choose(
        &mut self,
        process: &mut Process,
        _: Color,
        limit: Duration,
    ) -> Result<MoveReply, Fault> {
        let mut stopwatch = Stopwatch::start();
        process.send("go")?;
        // `stop` drops any input that is still waiting, so it must not be sent before the header.
        let mut word = process.receive(&mut stopwatch, limit)?;
        let mut stop_at = self.allowance.unwrap_or(limit);
        while word == SEARCH_HEADER {
            match process.poll(&mut stopwatch, stop_at.min(limit))? {
                Some(answer) if stopwatch.elapsed() <= limit => word = answer,
                None if stopwatch.elapsed() < limit => {
                    process.send("stop")?;
                    stop_at = stopwatch.elapsed() + STOP_INTERVAL;
                }
                _ => return Err(process.hang(limit)),
            }
        }
        Ok(MoveReply { word, time: stopwatch.elapsed() })
    }
}
