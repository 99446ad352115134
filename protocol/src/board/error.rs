//! Why a request fails. The page shows these texts as they are.

use outflank_board::{IllegalMove, ParsePositionError, ParseSquareError};

use super::MAX_MESSAGE_BYTES;
use super::loaded::MAX_GAMES;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the request is malformed: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("that is over the limit of {} MiB", MAX_MESSAGE_BYTES >> 20)]
    TooLarge,
    #[error("that is over the limit of {MAX_GAMES} games")]
    TooManyGames,
    #[error("the position cannot be read: {0}")]
    Position(#[from] ParsePositionError),
    #[error(transparent)]
    Problem(#[from] outflank_study::BadProblem),
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("{0}")]
    Unreadable(String),
    #[error("the part of the engine that reads games has not arrived")]
    NoFiles,
    #[error("no such game is loaded")]
    NoSuchGame,
    #[error("no loaded game has a player of that name")]
    NoSuchPlayer,
    #[error("the game is over")]
    GameOver,
    #[error("a skill is a number from 1 to 10")]
    Skill,
    #[error("the loaded games hold no puzzle of that size")]
    NoPuzzle,
}
