//! Records that are given as named values: CSV rows, JSON objects, and lines such as `Black: Ada`.

pub(crate) mod csv;
pub(crate) mod gathered;
pub(crate) mod json;
mod json_object;
