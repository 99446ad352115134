//! Every public item of the released libraries, with its signature and traits.
//!
//! Each macro expands to code that uses the items as a dependent program could, so the compiler
//! does the checking. Add the items of a new release; never change or remove a line.

#![allow(dead_code, reason = "compiling the uses is the test")]

/// The type has these trait bounds.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>()
        };
    };
}

/// The struct has these public fields.
macro_rules! fields {
    ($type:ty: $($field:ident: $field_type:ty),+) => {
        const _: fn($type) = |it| { $(let _: $field_type = it.$field;)+ };
    };
}

/// The type or module has these constants.
macro_rules! constants {
    ($owner:ident: $($name:ident: $type:ty),+) => { $(const _: $type = $owner::$name;)+ };
}

/// The enum has these variants and, after `exactly`, a `match` needs no others.
macro_rules! variants {
    (exactly $type:ident: $($name:ident $(($($item:ty),+))?),+) => {
        variants! { $type: $($name $(($($item),+))?),+ }
        const _: fn($type) = |it| match it { $($type::$name { .. } => {})+ };
    };
    ($type:ident: $($name:ident $(($($item:ty),+))? $({ $($fields:tt)+ })?),+) => {
        $(variants! { @one $type $name $(($($item),+))? $({ $($fields)+ })? })+
    };
    (@one $type:ident $name:ident) => { const _: $type = $type::$name; };
    (@one $type:ident $name:ident ($($item:ty),+)) => {
        const _: fn($($item),+) -> $type = $type::$name;
    };
    (@one $type:ident $name:ident { $($field:ident: $field_type:ty),+ }) => {
        const _: fn($($field_type),+) -> $type = |$($field),+| $type::$name { $($field),+ };
    };
}

/// The type or module has these functions. Each is called from a function of the given signature.
macro_rules! functions {
    ($owner:ident: $($($word:ident)+ ($($parameters:tt)*) $(-> $result:ty)?;)+) => {
        $(functions! { @receiver $owner [$($word)+] ($($parameters)*) $(-> $result)? })+
    };
    (@receiver $owner:ident $head:tt (self $($rest:tt)*) $($result:tt)*) => {
        functions! { @head $owner $head (this: $owner $($rest)*) $($result)* }
    };
    (@receiver $owner:ident $head:tt (&self $($rest:tt)*) $($result:tt)*) => {
        functions! { @head $owner $head (this: &$owner $($rest)*) $($result)* }
    };
    (@receiver $owner:ident $head:tt (&mut self $($rest:tt)*) $($result:tt)*) => {
        functions! { @head $owner $head (this: &mut $owner $($rest)*) $($result)* }
    };
    (@receiver $($rest:tt)+) => { functions! { @head $($rest)+ } };
    (@head $owner:ident [const fn $name:ident] $($rest:tt)+) => {
        functions! { @call $owner [const] $name $($rest)+ }
    };
    (@head $owner:ident [fn $name:ident] $($rest:tt)+) => {
        functions! { @call $owner [] $name $($rest)+ }
    };
    (@call $owner:ident [$($const:tt)?] $name:ident ($($arg:ident: $type:ty),*) $($result:tt)*) => {
        const _: () = {
            $($const)? fn call($($arg: $type),*) $($result)* {
                $owner::$name($($arg),*)
            }
        };
    };
}

mod arena;
mod board;
mod book;
mod engine;
mod jobs;
mod protocol;
mod records;

mod prelude {
    pub use std::error::Error as StdError;
    pub use std::fmt::{Debug, Display};
    pub use std::io::{self, Read, Write};
    pub use std::ops::*;
    use std::panic::{RefUnwindSafe, UnwindSafe};
    pub use std::path::{Path, PathBuf};
    pub use std::{hash::Hash, str::FromStr, time::Duration};

    pub use serde::{Serialize, de::DeserializeOwned};

    /// The traits that a type loses in silence when it gets the wrong private field.
    pub trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

    impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}
}
