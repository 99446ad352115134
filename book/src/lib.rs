//! An Othello opening book that grows and learns.
