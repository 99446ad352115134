use std::io;

use outflank_board::{Color, IllegalMove, Move, ParsePositionError};

/// Why a record cannot be read. Move numbers count from 1 and leave passes out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A move breaks the rules.
    #[error("move {number} ({mv}) is illegal: {cause}")]
    IllegalMove {
        /// The move's number.
        number: usize,
        /// The move.
        mv: Move,
        /// The rule that it breaks.
        cause: IllegalMove,
    },
    /// A move is given to the wrong player.
    #[error("move {number} ({mv}) is illegal: it is not {color}'s turn")]
    OutOfTurn {
        /// The move's number.
        number: usize,
        /// The move.
        mv: Move,
        /// The player to whom the record gives it.
        color: Color,
    },
    /// Something else stands where a move should.
    #[error("move {number} is {text:?}, which is not a square from a1 to h8 or a pass")]
    NotAMove {
        /// The move's number.
        number: usize,
        /// The beginning of the text.
        text: String,
    },
    /// A board is mistyped.
    #[error(transparent)]
    Board(#[from] ParsePositionError),
    /// The record is of another game, board size or variant, which the text names.
    #[error("{0} is not supported, only standard Othello on an 8x8 board")]
    Unsupported(String),
    /// The record breaks its format or a limit, as the text says.
    #[error("{0}")]
    Malformed(String),
    /// The text can be read in more than one way, for the reason given.
    #[error("{0}")]
    Ambiguous(String),
    /// The input holds something other than games and positions, such as prose or an image.
    #[error("{0}")]
    NotRecords(String),
    /// The record has bytes that are not text in the encoding of this name.
    #[error(
        "the text is not {0}, so this and any later record with such bytes is left out: name the \
         file's encoding, as in --encoding latin1 or --encoding shift_jis"
    )]
    Encoding(String),
    /// The input itself failed. No further record follows.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub(crate) fn malformed(cause: impl Into<String>) -> Self {
        Self::Malformed(cause.into())
    }

    pub(crate) fn not_records(cause: impl Into<String>) -> Self {
        Self::NotRecords(cause.into())
    }

    /// Refuses moves or boards that are given as numbers.
    pub(crate) fn numbers() -> Self {
        let cause = "these are numbers, and programs number the squares in different orders";
        Self::Ambiguous(format!("{cause}: give moves such as f5d6, or a board of X, O and -"))
    }
}

/// As much of a text as a message should quote.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
