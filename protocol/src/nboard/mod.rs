//! The NBoard protocol, versions 1 and 2. `docs/protocols.md` lists the commands.
//!
//! Requests are served strictly in order, and later ones can only cut work short. So whatever a
//! search prints comes before the `pong` that stopped it.

mod command;
mod reply;

use std::{fmt::Display, io, time::Instant};

use outflank_board::Position;
use outflank_records::{Record, ggf};
use outflank_study::{ReviewOptions, Reviewer};

use outflank_player::{Clock, Player};

use crate::{Connection, NAME};
use command::{Command, patience, patience_to_learn};

/// The status line of a review changes in steps of this size.
const PROGRESS_STEP_PERCENT: u32 = 5;

pub fn serve(player: &mut Player, connection: Connection<'_>) -> io::Result<()> {
    let mut session =
        NboardSession { player, connection, record: Record::default(), expected: None };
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

struct NboardSession<'a, 'b> {
    player: &'a mut Player,
    connection: Connection<'b>,
    record: Record,
    /// The position after the move that we last chose, until the game goes elsewhere.
    expected: Option<Position>,
}

impl NboardSession<'_, '_> {
    fn execute(&mut self, command: Command<'_>) -> io::Result<()> {
        match command {
            Command::Hello => self.send(&format!("set myname {NAME}"))?,
            Command::SetGame(game) => match ggf::parse(game) {
                Ok(record) => self.set_game(record),
                Err(error) => self.report_error("Cannot read the game", error)?,
            },
            Command::Move(mv, note) => {
                if let Err(error) = self.record.play(mv, note) {
                    self.report_error("Illegal move", error)?;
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

    /// The clock of the side to move. GGS's extension is not counted: who uses it cannot win.
    fn clock(&self) -> Option<Clock> {
        let side = self.record.position().side();
        let increment = self.record.player(side).clock?.increment;
        Some(Clock::with_increment(self.record.time_left(side)?, increment))
    }

    fn hint(&mut self, count: usize) -> io::Result<()> {
        let position = self.record.position();
        let Connection { inbox, outbox } = &mut self.connection;
        if count == 0 {
            return outbox.send("status");
        }
        outbox.send("status Thinking")?;
        let mut lines = reply::HintLines::new(position);
        let hint = inbox.during(patience, |stop| {
            self.player.hint(position, count, stop, |hint| {
                lines.of(hint).iter().for_each(|line| outbox.send_or_stop(line, stop));
            })
        });
        lines.of(&hint).iter().try_for_each(|line| outbox.send(line))?;
        outbox.send("status")
    }

    fn learn(&mut self) -> io::Result<()> {
        self.send("status Learning")?;
        let (inbox, game) = (&mut self.connection.inbox, self.record.game());
        let result = inbox.during(patience_to_learn, |stop| self.player.learn(game, stop));
        // An error comes last, because `learned` clears the status line.
        self.send("learned")?;
        result.or_else(|error| self.report_error("Cannot save the book", error))
    }

    /// Sends the values of the review that `outflank analyze` would make, as far as it has come.
    fn analyze(&mut self) -> io::Result<()> {
        let (Connection { inbox, outbox }, game) = (&mut self.connection, self.record.game());
        outbox.send("status Analyzing")?;
        if game.history().is_empty() {
            let (start, player) = (game.position(), &mut self.player);
            let hint = inbox.during(patience, |stop| player.hint(start, 1, stop, |_| {}));
            for best in hint.moves() {
                outbox.send(&reply::analysis(0, start.side(), best.score()))?;
            }
        }
        let mut options = ReviewOptions::default();
        options.limits = self.player.limits();
        let (engine, book) = self.player.engine_and_book();
        let (mut reviewer, mut shown) = (Reviewer::new(&self.record, book, &options), 0);
        inbox.during(patience, |stop| {
            reviewer.run(engine, stop, |reviewer| {
                let percent = (100.0 * reviewer.progress()) as u32;
                if percent >= shown + PROGRESS_STEP_PERCENT {
                    shown = percent;
                    outbox.send_or_stop(&format!("status Analyzing {percent}%"), stop);
                }
            })
        });
        for verdict in reviewer.verdicts().iter().rev() {
            let (ply, mover) = (verdict.ply(), verdict.position().side());
            if ply + 1 == game.history().len() {
                outbox.send(&reply::analysis(ply + 1, mover, verdict.score()))?;
            }
            outbox.send(&reply::analysis(ply, mover, verdict.best_score()))?;
        }
        outbox.send("status")
    }

    fn report_error(&mut self, what: &str, why: impl Display) -> io::Result<()> {
        self.send(&reply::ascii(&format!("status {what}: {why}")))
    }

    fn send(&mut self, line: &str) -> io::Result<()> {
        self.connection.outbox.send(line)
    }
}
