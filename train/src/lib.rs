//! Self-play and fitting for the Outflank Othello engine.
