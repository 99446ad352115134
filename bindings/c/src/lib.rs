//! Outflank as a C library.
//!
//! cbindgen writes `include/outflank.h` from this crate, doc comments included. `cbindgen.toml`
//! holds the rules that all functions share.
//!
//! A pointer from C arrives as an `Option` of a reference or a `Box`, which has the same
//! representation. So the compiler sees to it that null is checked.

// Exported names count as unsafe, since they could collide. All of ours begin with `outflank_`.
#![allow(unsafe_code)]

mod book;
mod boundary;
mod engine;
mod moves;
mod position;
mod report;
mod request;

use std::ffi::c_char;

/// The library's version, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
