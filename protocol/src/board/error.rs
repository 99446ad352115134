//! Why a request fails. The page shows these texts as they are.

use outflank_board::{IllegalMove, ParsePositionError, ParseSquareError};

use super::limits::{MAX_GAMES, MAX_MESSAGE_BYTES, MAX_TREE_BYTES};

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
    #[error(transparent)]
    Record(#[from] outflank_records::Error),
    #[error("a game with its variations and notes may take {} MiB at most", MAX_TREE_BYTES >> 20)]
    TreeTooLarge,
    #[error("the main line is the game that these players played")]
    PlayedGame,
    #[error("two versions of an entry start from different positions")]
    OtherStart,
    #[error("{0}")]
    Unreadable(String),
    #[error("the text holds no game or position")]
    NoRecord,
    #[error("the text holds more than one game or position")]
    SeveralRecords,
    #[error("the full engine has not arrived")]
    NeedsFullEngine,
    #[error("no such game is loaded")]
    NoSuchGame,
    #[error("no loaded game has a player of that name")]
    NoSuchPlayer,
    #[error(transparent)]
    Likeness(#[from] outflank_study::LikenessError),
    #[error(transparent)]
    Repertoire(#[from] outflank_study::RepertoireError),
    #[error("the game is over")]
    GameOver,
    #[error("a skill is a number from 1 to 10")]
    Skill,
    #[error("the loaded games hold no puzzle of that size")]
    NoPuzzle,
}
