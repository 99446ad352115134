//! Static evaluation: the learned network, and the classic sum of terms.

pub mod classic;
pub mod forecast_network;
pub mod hashed_patterns;
pub mod inputs;
pub mod kernels;
pub mod layers;
pub mod network;
pub mod policy_network;
