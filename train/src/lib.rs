//! Makes the weights file that `outflank-engine` embeds: self-play, labelling and fitting.
//!
//! This crate is the inside of `outflank train`, which `docs/training.md` describes. That command
//! is the stable interface; nothing here is.

mod batches;
mod endgames;
mod error;
mod files;
mod fit;
mod folder;
mod forecast;
mod games;
mod label;
mod linear;
mod openings;
mod ordering;
mod refit;
mod reinforce;
mod selfplay;
mod sources;
mod spread;
mod weak;

/// Internal: for the `outflank` binary only, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::batches::Batches;
    pub use crate::endgames::close_endgames;
    pub use crate::error::Error;
    pub use crate::files::check_weights_output;
    pub use crate::fit::{Fit, PhaseError, Samples, errors_by_phase};
    pub use crate::folder::{Progress, progress_in};
    pub use crate::forecast::ForecastFit;
    pub use crate::games::LabelledGame;
    pub use crate::label::Labeller;
    pub use crate::openings::Openings;
    pub use crate::refit::{Model, Refit};
    pub use crate::reinforce::Reinforce;
    pub use crate::selfplay::SelfPlay;
    pub use crate::sources::{load_exclusions, load_games};
}
