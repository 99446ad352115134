//! The fitted models that steer a search without evaluating a position. They are stored in the
//! weights file, because each is fitted to one network.

pub mod cost;
pub mod forecast;
pub mod spread;
