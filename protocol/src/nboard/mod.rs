//! The NBoard protocol, versions 1 and 2. `docs/protocols.md` lists the commands.
//!
//! Requests are served strictly in order, and later ones can only cut work short. So whatever a
//! search prints comes before the `pong` that stopped it.

mod command;
mod reply;

use std::{fmt::Display, io, time::Instant};

use outflank_board::Position;
use outflank_records::{Record, ggf};

use outflank_player::{Clock, Player};

use crate::{Connection, protocol::NAME};
use command::{Command, patience, patience_to_learn};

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
                Ok(record) => self.set_game(record),
                Err(error) => self.complain("Cannot read the game", error)?,
            },
            Command::Move(mv, note) => {
                if let Err(error) = self.record.play(mv, note) {
                    self.complain("Illegal move", error)?;
                }
            }
            Command::SetDepth(depth) => self.player.set_level(Some(depth)),
            Command::SetContempt(discs) => self.player.set_draw_value(discs),
            Command::Ping(id) => self.send(format!("pong {}", reply::ascii(id)).trim_end())?,
            Command::Go => return self.go(),
            Command::Hint(count) => self.hint(count)?,
            Command::Learn => self.learn()?,
            Command::Analyze => self.analyze()?,
            Command::Quit => {}
        }
        self.expected.take_if(|position| *position != self.record.position());
        Ok(())
    }

    fn set_game(&mut self, record: Record) {
        self.record = record;
        if self.clock().is_some() {
            self.player.warm_up();
        }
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
        let count = count.min(position.successors().count());
        let mut known = self.player.book_moves(position);
        known.truncate(count);
        let Connection { inbox, outbox } = &mut self.connection;
        for known in &known {
            outbox.send(&reply::book_hint(known, self.player.book_value(position, known)))?;
        }
        if known.len() >= count {
            return outbox.send("status");
        }
        outbox.send("status Thinking")?;
        let report = inbox.during(patience, |stop| {
            self.player.hint(position, count, stop, |report| {
                outbox.send_or_stop(&reply::hints(position, report, &known, count), stop);
            })
        });
        outbox.send(&reply::hints(position, &report, &known, count))?;
        outbox.send("status")
    }

    fn learn(&mut self) -> io::Result<()> {
        self.send("status Learning")?;
        let (inbox, game) = (&mut self.connection.inbox, self.record.game());
        let result = inbox.during(patience_to_learn, |stop| self.player.learn(game, stop));
        // The complaint comes last, because `learned` clears the status line.
        self.send("learned")?;
        result.or_else(|error| self.complain("Cannot save the book", error))
    }

    fn analyze(&mut self) -> io::Result<()> {
        let (Connection { inbox, outbox }, game) = (&mut self.connection, self.record.game());
        outbox.send("status Analyzing")?;
        inbox.during(patience, |stop| {
            self.player.analyze(game, stop, |judgement| {
                let (ply, mover) = (judgement.ply(), judgement.position().side());
                if ply + 1 == game.history().len() {
                    outbox.send_or_stop(&reply::analysis(ply + 1, mover, judgement.score()), stop);
                }
                outbox.send_or_stop(&reply::analysis(ply, mover, judgement.best_score()), stop);
            });
            if game.history().is_empty() {
                let score = self.player.hint(game.position(), 1, stop, |_| {}).best().score();
                outbox.send_or_stop(&reply::analysis(0, game.position().side(), score), stop);
            }
        });
        outbox.send("status")
    }

    fn complain(&mut self, what: &str, why: impl Display) -> io::Result<()> {
        self.send(&reply::ascii(&format!("status {what}: {why}")))
    }

    fn send(&mut self, line: &str) -> io::Result<()> {
        self.connection.outbox.send(line)
    }
}
