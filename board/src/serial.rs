//! In serde's formats, squares, moves and positions are their usual text, and a score is a number.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{FinalScore, Move, Position, Square};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'a> Deserialize<'a> for $type {
            fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(Error::custom)
            }
        }
    )*};
}

as_text!(Square, Move, Position);

impl Serialize for FinalScore {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_i32(self.discs())
    }
}

impl<'a> Deserialize<'a> for FinalScore {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let discs = i32::deserialize(from)?;
        Self::new(discs).ok_or_else(|| {
            Error::invalid_value(Unexpected::Signed(discs.into()), &"an even score from -64 to 64")
        })
    }
}
