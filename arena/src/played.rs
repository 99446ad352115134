use outflank_board::Color;
use outflank_records::{Record, ggf};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::forfeit::Fault;

/// A game that has ended. Serialized, it is a line of a journal.
#[derive(Serialize, Deserialize)]
pub struct Played {
    /// Its place in the schedule.
    pub number: usize,
    /// It always has a result.
    #[serde(rename = "ggf", serialize_with = "write_ggf", deserialize_with = "read_ggf")]
    pub record: Record,
    /// Black's, then White's.
    pub usage: [Usage; 2],
    /// What the loser did wrong, if the game was forfeited.
    pub fault: Option<Fault>,
}

/// What one engine spent on one game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    /// The time on its clock.
    pub micros: u64,
    pub cpu_micros: Option<u64>,
    /// Its main time and the increments that it earned.
    pub granted_micros: Option<u64>,
}

impl Played {
    /// Gives the game its place in the schedule, which its record names too.
    pub fn set_number(&mut self, number: usize) {
        self.number = number;
        self.record.event = Some(format!("game {}", number + 1));
    }

    fn winner(&self) -> Option<Color> {
        self.record.result()?.winner()
    }

    /// Who forfeited, and why.
    pub fn forfeit(&self) -> Option<(Color, &Fault)> {
        Some((!self.winner()?, self.fault.as_ref()?))
    }
}

fn write_ggf<S: Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&ggf::display(record))
}

fn read_ggf<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Record, D::Error> {
    let record = ggf::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)?;
    record.result().map(|_| record).ok_or_else(|| D::Error::custom("the game has no result"))
}
