//! The choice between GTP and NBoard.

use std::io;

use outflank_player::Player;

use crate::{Connection, gtp, nboard};

/// A language between a client and an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Go Text Protocol, version 2, as Othello programs speak it.
    Gtp,
    /// The NBoard protocol, versions 1 and 2.
    Nboard,
}

impl Protocol {
    /// Waits for the client's first word, and leaves it to be answered.
    pub fn detect(connection: &mut Connection<'_>) -> Self {
        let line = connection.inbox.peek().unwrap_or_default();
        if line.split_whitespace().next() == Some("nboard") { Self::Nboard } else { Self::Gtp }
    }

    /// Answers requests until `quit` or the end of input. Only a failure to write is an error.
    pub fn serve(self, player: &mut Player, connection: Connection<'_>) -> io::Result<()> {
        match self {
            Self::Gtp => gtp::serve(player, connection),
            Self::Nboard => nboard::serve(player, connection),
        }
    }
}
