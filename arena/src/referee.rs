//! One game: asking for moves, checking them, and keeping the clocks.

use std::time::{Duration, Instant};

use outflank_board::{Color, Move};
use outflank_records::{Ending, GameResult, MoveNote, Record, TimeControl};

use crate::Match;
use crate::client::{Client, Turn};
use crate::clock::Clock;
use crate::forfeit::{Fault, FaultKind};
use crate::played::{Played, Usage};
use crate::schedule::Fixture;
use crate::text::printable;

/// Plays a game between Black and White, in that order.
pub fn play(contest: &Match, fixture: Fixture, [black, white]: [&mut Client; 2]) -> Played {
    let engines = fixture.engines.map(|engine| &contest.engines[engine]);
    let mut record = Record::from(contest.openings.for_round(fixture.round).clone());
    record.site = Some("Outflank".into());
    record.set_imposed_moves(record.game().history().len());
    for (player, engine) in [&mut record.black, &mut record.white].into_iter().zip(engines) {
        player.name = Some(printable(engine.name()));
        player.clock = engine.time_control;
    }

    let seats = [(black, engines[0]), (white, engines[1])];
    let seats = seats.map(|(client, engine)| Seat::new(client, engine.time_control));
    let mut referee = Referee { contest, record, seats };
    let fault = referee.play_out().err();

    let Referee { mut record, seats, .. } = referee;
    if let Some((color, Fault { reason, detail })) = &fault {
        let ending = if *reason == FaultKind::Time { Ending::Timeout } else { Ending::Forfeit };
        record.set_result(Some(GameResult::won_by(!*color, ending)));
        record.comment = Some(format!("{color} forfeits ({reason}): {detail}"));
    }
    let fault = fault.map(|(_, fault)| fault);
    let mut game = Played { number: 0, record, usage: seats.map(Seat::usage), fault };
    game.set_number(fixture.number);
    game
}

struct Seat<'a> {
    client: &'a mut Client,
    clock: Clock,
    /// How many plies the engine has been told of.
    told: usize,
    cpu_before: Option<Duration>,
}

impl<'a> Seat<'a> {
    fn new(client: &'a mut Client, control: Option<TimeControl>) -> Self {
        let (clock, cpu_before) = (Clock::new(control), client.cpu_time());
        Self { client, clock, told: 0, cpu_before }
    }

    fn usage(self) -> Usage {
        let cpu = self.client.cpu_time().zip(self.cpu_before);
        let used = self.clock.used();
        Usage {
            micros: used.as_micros() as u64,
            cpu_micros: cpu.map(|(now, before)| now.saturating_sub(before).as_micros() as u64),
            granted_micros: self.clock.granted().map(|granted| granted.as_micros() as u64),
        }
    }
}

struct Referee<'a> {
    contest: &'a Match,
    record: Record,
    seats: [Seat<'a>; 2],
}

impl Referee<'_> {
    fn play_out(&mut self) -> Result<(), (Color, Fault)> {
        let start = self.record.game().start();
        for side in [Color::Black, Color::White] {
            self.seats[side as usize].client.new_game(start).map_err(|fault| (side, fault))?;
        }
        while !self.record.position().is_over() {
            let side = self.record.position().side();
            // Engines disagree on what to answer when they cannot move, so they are never asked.
            if self.record.position().must_pass() {
                self.apply(Move::Pass, None)
            } else {
                self.ask(side).and_then(|(mv, time)| self.apply(mv, Some(time)))
            }
            .map_err(|fault| (side, fault))?;
        }
        Ok(())
    }

    fn ask(&mut self, side: Color) -> Result<(Move, Duration), Fault> {
        let seat = &mut self.seats[side as usize];
        let time_left = seat.clock.left(Duration::ZERO);
        seat.client.prepare(Turn { record: &self.record, told: seat.told, time_left })?;
        seat.told = self.record.notes().len();

        let limit = seat.clock.left(self.contest.margin).unwrap_or(self.contest.move_timeout);
        let asked = Instant::now();
        let reply = seat.client.choose(side, limit).map_err(|mut fault| {
            seat.clock.charge(asked.elapsed().min(limit));
            if fault.reason == FaultKind::Hang && time_left.is_some() {
                fault.reason = FaultKind::Time;
            }
            fault
        })?;
        seat.clock.charge_move(reply.time);
        Ok((reply.mv()?, reply.time))
    }

    fn apply(&mut self, mv: Move, time: Option<Duration>) -> Result<(), Fault> {
        let played = self.record.play(mv, MoveNote::new(None, time));
        played.map_err(|objection| Fault::illegal_move(mv, objection))
    }
}
