//! SGF, with squares spelled `f5` or `fe`: `(;GM[2]SZ[8];B[f5](;W[d6])(;W[f6]C[a variation]))`.

mod properties;
mod read;
mod write;

pub(crate) use read::decode;
pub use read::parse;
pub use write::display;
