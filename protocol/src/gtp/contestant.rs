//! Whoever chooses the moves of a GTP session: Outflank's own player, or a Python agent.

use outflank_board::{Move, Position};

use outflank_player::{Clock, Player};

use crate::{Connection, NAME};

/// What a GTP session needs from a player.
pub trait Contestant {
    /// The reply to `name`.
    fn name(&self) -> &str;

    /// A legal move, in a position that has one. `None` means that the player failed.
    fn choose(&mut self, position: Position, clock: Option<Clock>) -> Option<Move>;

    /// Does slow initialisation before the clock starts.
    fn warm_up(&mut self) {}
}

/// Outflank's own player, whose search ends if the client goes away.
pub struct ConnectedPlayer<'a, 'b> {
    pub player: &'a mut Player,
    pub connection: Connection<'b>,
}

impl Contestant for ConnectedPlayer<'_, '_> {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&mut self, position: Position, clock: Option<Clock>) -> Option<Move> {
        let choose = |stop: &_| self.player.choose(position, clock, stop).mv;
        // No request interrupts a search in GTP, but a client that has gone away does.
        Some(self.connection.inbox.during(|_| None, choose))
    }

    fn warm_up(&mut self) {
        self.player.warm_up();
    }
}
