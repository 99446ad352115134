//! The part of GTP that every Othello engine accepts: colours in lower case, no ids, no pass
//! unless the engine needs it, and one command at a time.

use std::time::Duration;

use outflank_board::{Color, Move, Position};
use outflank_records::TimeControl;

use super::{Dialect, MoveReply, Turn};
use crate::Entrant;
use crate::forfeit::{Fault, FaultKind};
use crate::process::{Process, Stopwatch};

/// Each takes 64 squares and the side to move.
pub const SETUP_COMMANDS: [&str; 2] = ["outflank-setup_board", "grhino-setup_board"];
/// Further lines of a longer reply are dropped.
const LONGEST_REPLY: usize = 1 << 16;

/// Gathers lines into replies: from a line that starts with `=` or `?` to an empty one.
pub fn reply_assembler() -> impl FnMut(&str) -> Option<String> {
    let mut reply: Option<String> = None;
    move |line| {
        match &mut reply {
            None => reply = reply_start(line).map(String::from),
            Some(_) if line.is_empty() => return reply.take(),
            Some(text) if text.len() < LONGEST_REPLY => text.extend(["\n", line]),
            Some(_) => {}
        }
        None
    }
}

/// Looks past a prompt such as `engine>`. A banner's `=====` and a log's `depth=5` start no reply.
fn reply_start(line: &str) -> Option<&str> {
    let (prompt, reply) = line.split_at(line.find(['=', '?'])?);
    let is_prompt = prompt.is_empty() || prompt.trim_end().ends_with('>');
    (is_prompt && !reply[1..].starts_with(['=', '?'])).then_some(reply)
}

struct Gtp {
    patience: Duration,
    time_control: Option<TimeControl>,
    needs_passes: bool,
    takes_decimals: bool,
    setup_command: Option<&'static str>,
    has_moved: bool,
    pass_withheld: bool,
}

pub(super) fn greet(
    process: &mut Process,
    engine: &Entrant,
    patience: Duration,
) -> Result<Box<dyn Dialect>, Fault> {
    let commands = exchange(process, "list_commands", patience)?.text.unwrap_or_default();
    let lists = |name: &str| commands.split_whitespace().any(|listed| listed == name);
    // An engine that plays nothing but 8x8 Othello may refuse these.
    if lists("set_game") {
        exchange(process, "set_game Othello", patience)?;
    }
    exchange(process, "boardsize 8", patience)?;
    let gtp = Gtp {
        patience,
        time_control: engine.time_control,
        needs_passes: engine.passes,
        takes_decimals: lists("outflank-decimal_time"),
        setup_command: SETUP_COMMANDS.into_iter().find(|name| lists(name)),
        has_moved: false,
        pass_withheld: false,
    };
    // Some engines load their data only now, which should count as starting and not as a game.
    gtp.demand(process, "clear_board", patience)?;
    Ok(Box::new(gtp))
}

struct Reply {
    /// What followed the `=`, or the `?`.
    text: Result<String, String>,
    time: Duration,
}

fn exchange(process: &mut Process, command: &str, limit: Duration) -> Result<Reply, Fault> {
    let mut stopwatch = Stopwatch::start();
    process.send(command)?;
    let message = process.receive(&mut stopwatch, limit)?;
    let (status, text) = message.split_at(1);
    let text = if status == "=" { Ok(text.trim().into()) } else { Err(text.trim().into()) };
    Ok(Reply { text, time: stopwatch.elapsed() })
}

impl Gtp {
    /// Sends a command that must succeed, and returns the first word of the reply.
    fn demand(
        &self,
        process: &mut Process,
        command: &str,
        limit: Duration,
    ) -> Result<MoveReply, Fault> {
        let Reply { text, time } = exchange(process, command, limit)?;
        let text = text.map_err(|error| {
            let hint = if self.pass_withheld { "; does it need to be told of passes?" } else { "" };
            Fault::new(
                FaultKind::Refusal,
                format!("it answered `{command}` with `? {error}`{hint}"),
            )
        })?;
        Ok(MoveReply { word: text.split_whitespace().next().unwrap_or_default().into(), time })
    }

    /// Rounds down, so that no engine is promised time that it does not have.
    fn seconds(&self, time: Duration) -> String {
        if self.takes_decimals {
            (time.as_millis() as f64 / 1000.0).to_string()
        } else {
            time.as_secs().to_string()
        }
    }
}

impl Dialect for Gtp {
    fn sets_up_boards(&self) -> bool {
        self.setup_command.is_some()
    }

    fn new_game(&mut self, process: &mut Process, start: Position) -> Result<(), Fault> {
        (self.has_moved, self.pass_withheld) = (false, false);
        self.demand(process, "clear_board", self.patience)?;
        if let Some(setup) = self.setup_command.filter(|_| start != Position::START) {
            self.demand(process, &format!("{setup} {start}"), self.patience)?;
        }
        if let Some(TimeControl { main, increment, .. }) = self.time_control {
            // To a Go engine, a period without stones means no limit at all. It still learns of
            // its increments from `time_left`.
            let increment = if self.needs_passes { Duration::ZERO } else { increment };
            let (main, increment) = (self.seconds(main), self.seconds(increment));
            exchange(process, &format!("time_settings {main} {increment} 0"), self.patience)?;
        }
        Ok(())
    }

    fn prepare(&mut self, process: &mut Process, turn: Turn) -> Result<(), Fault> {
        // Unlike `go` in NBoard, `genmove` has played the engine's own move.
        for ply in turn.news().skip(usize::from(self.has_moved)) {
            if ply.mv == Move::Pass && !self.needs_passes {
                self.pass_withheld = true;
                continue;
            }
            self.demand(process, &format!("play {} {}", name(ply.side), ply.mv), self.patience)?;
        }
        if let Some(left) = turn.time_left {
            let side = name(turn.record.position().side());
            let command = format!("time_left {side} {} 0", self.seconds(left));
            exchange(process, &command, self.patience)?;
        }
        Ok(())
    }

    fn choose(
        &mut self,
        process: &mut Process,
        side: Color,
        limit: Duration,
    ) -> Result<MoveReply, Fault> {
        self.has_moved = true;
        self.demand(process, &format!("genmove {}", name(side)), limit)
    }
}

fn name(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_are_picked_from_banners_prompts_and_logs() {
        let output =
            "=====\nMy engine\n\n=\n\ndepth=5\n= F5\n\n\nme> ? no\n\n=a\nb\n\n= unfinished";
        let replies: Vec<_> = output.lines().filter_map(reply_assembler()).collect();
        assert_eq!(replies, ["=", "= F5", "? no", "=a\nb"]);
    }
}
