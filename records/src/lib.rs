//! Othello positions and games to and from text and files.
