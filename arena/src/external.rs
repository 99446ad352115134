//! Another program's engine, asked for one move at a time.

use std::sync::{Arc, atomic::AtomicBool};

use outflank_board::{Game, Move, Position};
use outflank_records::Record;

use crate::client::{Client, Turn};
use crate::contest::{MOVE_TIMEOUT, REPLY_TIMEOUT};
use crate::forfeit::{Fault, FaultKind};
use crate::{Entrant, Error};

/// A running engine, for a caller that referees its own games. Dropping it kills the process.
pub struct ExternalEngine {
    entrant: Entrant,
    /// `None` after a fault, until the next move starts the engine again.
    client: Option<Client>,
    stop: Arc<AtomicBool>,
}

impl ExternalEngine {
    /// Starts the engine, and waits until it answers. While `stop` is set, every wait for it fails.
    pub fn start(entrant: &Entrant, stop: Arc<AtomicBool>) -> Result<Self, Error> {
        Ok(Self { entrant: entrant.clone(), client: Some(start_client(entrant, &stop)?), stop })
    }

    /// The engine's move at the end of `game`, which is legal. It is told the whole game each time,
    /// so the calls may be about different games. Where there is no square to play, this is a pass.
    pub fn choose(&mut self, game: &Game) -> Result<Move, Error> {
        if game.position().legal_moves().is_empty() {
            return Ok(Move::Pass);
        }
        let mut client =
            self.client.take().map_or_else(|| start_client(&self.entrant, &self.stop), Ok)?;
        let mv = ask(&mut client, game).map_err(|fault| Error::NoMove {
            engine: self.entrant.name().into(),
            why: fault.detail,
        })?;
        self.client = Some(client);
        Ok(mv)
    }
}

fn start_client(entrant: &Entrant, stop: &Arc<AtomicBool>) -> Result<Client, Error> {
    Client::start(entrant, REPLY_TIMEOUT, Arc::clone(stop))
}

fn ask(client: &mut Client, game: &Game) -> Result<Move, Fault> {
    if game.start() != Position::START {
        client.check_sets_up_boards().map_err(|why| {
            Fault::new(FaultKind::Refusal, format!("it cannot set up a board, since {why}"))
        })?;
    }
    client.new_game(game.start())?;
    client.prepare(Turn { record: &Record::from(game.clone()), told: 0, time_left: None })?;
    let mv = client.choose(game.position().side(), MOVE_TIMEOUT)?.mv()?;
    game.position().play(mv).map(|_| mv).map_err(|why| Fault::illegal_move(mv, why))
}
