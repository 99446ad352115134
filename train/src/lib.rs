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
mod people;
mod policy;
mod refit;
mod reinforce;
mod selfplay;
mod sources;
mod spread;
mod weak;
pub use batches::Batches;
pub use endgames::{Balance, endgames};
pub use error::Error;
pub use files::check_weights_output;
pub use fit::{Fit, PhaseError, Samples, errors_by_phase};
pub use folder::{JobProgress, progress_in};
pub use forecast::ForecastFit;
pub use games::LabelledGame;
pub use label::Labeller;
pub use openings::Openings;
pub use people::{PeopleFit, load_human_games};
pub use policy::PolicyFit;
pub use refit::{Model, Refit};
pub use reinforce::Reinforce;
pub use selfplay::SelfPlay;
pub use sources::{load_exclusions, load_games};
