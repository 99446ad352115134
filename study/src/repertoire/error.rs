use outflank_board::Color;

use crate::likeness::LikenessError;

/// Why a repertoire cannot be made or changed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepertoireError {
    /// The name is nobody's, or that of several players.
    #[error(transparent)]
    Name(#[from] LikenessError),
    /// The player has games, but none with this colour.
    #[error("{0:?} has no games as {1}")]
    NoGames(String, Color),
    /// A line has no position in common with the repertoire.
    #[error("this position is not in the repertoire; give the moves that lead to it")]
    Unconnected,
}
