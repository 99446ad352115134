//! The NBoard protocol, versions 1 and 2. `docs/protocols.md` lists the commands.
//!
//! Requests are served strictly in order, and later ones can only cut work short. So whatever a
//! search prints comes before the `pong` that stopped it.

mod command;
mod reply;

use std::{fmt::Display, io, time::Instant};

use outflank_board::Position;
use outflank_engine::Report;
use outflank_records::{Record, ggf};

use crate::connection::Outbox;
use crate::{Clock, Connection, NAME, Player};
use command::{Command, patience};

pub fn serve(player: &mut Player, connection: Connection<'_>) -> io::Result<()> {
    let mut session = Session { player, connection, record: Record::default(), expected: None };
    while let Some(request) = session.connection.receive() {
        match Command::parse(&request) {
            Some(Command::Quit) => break,
            Some(command) => session.execute(command)?,
            None => {}
        }
        if let Some(position) = session.expected.filter(|_| session.player.ponders()) {
            session.connection.inbox.while_idle(|stop| session.player.ponder(position, stop));
        }
    }
    Ok(())
}

struct Session<'a, 'b> {
    player: &'a mut Player,
    connection: Connection<'b>,
    record: Record,
    /// The position after the move that we last chose, until the game goes elsewhere.
    expected: Option<Position>,
}

impl Session<'_, '_> {
    fn execute(&mut self, command: Command<'_>) -> io::Result<()> {
        match command {
            Command::Hello => self.send(&format!("set myname {NAME}"))?,
            Command::SetGame(game) => match ggf::parse(game) {
                Ok(record) => self.record = record,
                Err(error) => self.complain("Cannot read the game", error)?,
            },
            Command::Move(mv, note) => {
                if let Err(error) = self.record.play(mv, note) {
                    self.complain("Illegal move", error)?;
                }
            }
            Command::SetDepth(depth) => self.player.set_level(Some(depth)),
            Command::SetContempt(_value) => {
                let _ = _value;
            }
            Command::Ping(id) => self.send(format!("pong {}", reply::ascii(id)).trim_end())?,
            Command::Go => return self.go(),
            Command::Hint(count) => self.hint(count)?,
            Command::Learn => self.send("learned")?,
            Command::Analyze | Command::Quit => {}
        }
        self.expected.take_if(|position| *position != self.record.position());
        Ok(())
    }

    fn go(&mut self) -> io::Result<()> {
        let (asked, position, clock) = (Instant::now(), self.record.position(), self.clock());
        let inbox = &mut self.connection.inbox;
        let choice = inbox.during(patience, |stop| self.player.choose(position, clock, stop));
        self.expected = position.play(choice.mv).ok();
        self.send(&reply::node_stats(choice.nodes, asked.elapsed()))?;
        self.send(&reply::choice(choice, asked.elapsed()))
    }

    /// The clock of the side to move. GGS's extension is left alone: using it forfeits a win.
    fn clock(&self) -> Option<Clock> {
        let side = self.record.position().side();
        let increment = self.record.player(side).clock?.increment;
        Some(Clock::with_increment(self.record.time_left(side)?, increment))
    }

    fn hint(&mut self, count: usize) -> io::Result<()> {
        let position = self.record.position();
        let Connection { inbox, outbox } = &mut self.connection;
        outbox.send("status Thinking")?;
        let report = inbox.during(patience, |stop| {
            self.player.hint(position, count, stop, |report| {
                // If the client is gone, the writes below report it.
                if send_hints(outbox, position, report).is_err() {
                    stop.stop();
                }
            })
        });
        send_hints(outbox, position, &report)?;
        outbox.send("status")
    }

    fn complain(&mut self, what: &str, why: impl Display) -> io::Result<()> {
        self.send(&reply::ascii(&format!("status {what}: {why}")))
    }

    fn send(&mut self, line: &str) -> io::Result<()> {
        self.connection.outbox.send(line)
    }
}

fn send_hints(outbox: &mut Outbox<'_>, position: Position, report: &Report) -> io::Result<()> {
    let mut lines = reply::hints(position, report);
    lines.push(reply::node_stats(report.nodes(), report.elapsed()));
    outbox.send(&lines.join("\n"))
}
