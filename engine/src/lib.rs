//! Othello evaluation, search and exact endgame solving.
