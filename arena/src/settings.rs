use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::clock::LONGEST_TIME;
use crate::error::require;
use crate::schedule::Schedule;
use crate::text::printable;
use crate::{Entrant, Error, Match, Sprt};

const MOST_ENGINES: usize = 1000;

/// All that decides which games a match has and how they end. A match folder keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub engines: Vec<Entrant>,
    pub games: usize,
    pub gauntlet: bool,
    /// A checksum of the openings, in their order.
    pub openings: u32,
    pub margin: Duration,
    pub move_timeout: Duration,
    pub sprt: Option<Sprt>,
    pub shards: usize,
}

impl Settings {
    pub fn of(contest: &Match) -> Self {
        Self {
            engines: contest.engines.clone(),
            games: contest.games,
            gauntlet: contest.gauntlet,
            openings: contest.openings.checksum(),
            margin: contest.margin,
            move_timeout: contest.move_timeout,
            sprt: contest.sprt,
            shards: contest.shards,
        }
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.gauntlet, self.games)
    }

    pub fn check(&self) -> Result<(), Error> {
        require(self.engines.len() >= 2, "a match needs at least two engines")?;
        require(self.engines.len() <= MOST_ENGINES, "a match takes at most 1,000 engines")?;
        require(self.games > 0, "a match needs at least one game")?;
        require(
            self.schedule().games() <= Match::MOST_GAMES,
            "a match has at most 100,000,000 games",
        )?;
        require(self.shards > 0, "a match needs at least one shard")?;
        require(!self.move_timeout.is_zero(), "a time-out must be above 0")?;
        require(self.margin.max(self.move_timeout) <= LONGEST_TIME, "a time is at most a year")?;
        if self.sprt.is_some() {
            require(self.engines.len() == 2, "SPRT compares exactly two engines")?;
            require(
                self.shards == 1,
                "SPRT needs every result as it comes, so it takes no shards",
            )?;
        }
        for engine in &self.engines {
            let name = printable(engine.name());
            require(
                engine.depth.is_none() || engine.takes_depth(),
                &format!("`{name}` speaks GTP, which cannot set a depth: use its own options"),
            )?;
        }
        Ok(())
    }

    /// If this is the `saved` match, perhaps with more games or more engines, the index here of
    /// each saved engine. Otherwise what differs, in words.
    pub fn extends(&self, saved: &Self) -> Result<Vec<usize>, Vec<&'static str>> {
        let Self { engines, games, gauntlet, openings, margin, move_timeout, sprt, shards } = saved;
        // Their order decides who plays Black, so it must stay.
        let mut unmatched = self.engines.iter().enumerate();
        let place = |saved| unmatched.find(|&(_, engine)| engine == saved).map(|(place, _)| place);
        let places: Option<Vec<_>> = engines.iter().map(place).collect();
        let places = places.filter(|places| !gauntlet || places[0] == 0);
        let differs = [
            (places.is_none(), "the engines or their options"),
            (self.games < *games, "the number of games, which can only grow"),
            (self.gauntlet != *gauntlet, "the pairings"),
            (self.openings != *openings, "the openings or their order"),
            (self.margin != *margin, "the margin"),
            (self.move_timeout != *move_timeout, "the time-out"),
            (self.sprt != *sprt, "the SPRT"),
            (self.shards != *shards, "the number of shards"),
        ];
        let differences: Vec<_> = differs.iter().filter(|it| it.0).map(|it| it.1).collect();
        places.filter(|_| differences.is_empty()).ok_or(differences)
    }
}
