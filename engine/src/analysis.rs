//! Judging every move of a game.
