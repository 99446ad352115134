//! The most that the board accepts.

/// The most that one message may take, with its file.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;

/// The most that an entry's SGF may take. That is room for about 500,000 moves.
pub const MAX_TREE_BYTES: usize = 4 << 20;

/// The most games that can be loaded. All of WTHOR is about half of this.
pub const MAX_GAMES: usize = 250_000;
