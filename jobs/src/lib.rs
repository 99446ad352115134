//! Solves cut into files.
