//! GTP and NBoard for Othello, on the engine's side and the client's.
