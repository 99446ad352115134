//! Engine-against-engine Othello matches and their statistics.
