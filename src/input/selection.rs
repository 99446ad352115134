//! The options that choose among the games and positions of INPUT.

use std::ffi::OsString;

use anyhow::{Context, Result};
use outflank_records::{Filter, NameQuery, Record, Unique, Years};

use super::one_position;

#[derive(Clone, Default, clap::Args)]
pub struct Selection {
    /// Only the games of this player, in any letter case, word order and accents
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub player: Option<NameQuery>,
    /// Only the games of events whose names hold this text
    #[arg(long, value_name = "TEXT", help_heading = HEADING)]
    event: Option<NameQuery>,
    /// Only the games of this year, or of these years: 2020-2025
    #[arg(long, value_name = "YEARS", help_heading = HEADING)]
    year: Option<Years>,
    /// Only the games that reach this position (a board or moves), or a mirror image of it
    #[arg(long, value_name = "POSITION", help_heading = HEADING)]
    through: Option<OsString>,
    /// Take each position of a game, from its start to its end, and not only the last
    #[arg(long, help_heading = HEADING)]
    pub every_position: bool,
    /// Leave out repeats, mirror images included
    #[arg(long, help_heading = HEADING)]
    unique: bool,
    /// For `--unique`: two games differ if their moves do, even if they end in one position.
    #[arg(skip)]
    pub compares_moves: bool,
}

const HEADING: &str = "Choosing from the input";

impl Selection {
    /// The options that were given, as flags and values, for a job's fingerprint.
    pub fn given(&self) -> Result<Vec<(&'static str, String)>> {
        let filter = self.filter()?;
        let options = [
            ("--player", filter.player.map(|name| name.to_string())),
            ("--event", filter.event.map(|name| name.to_string())),
            ("--year", filter.years.map(|years| years.to_string())),
            ("--through", filter.through.map(|position| position.to_string())),
            ("--every-position", self.every_position.then(|| "on".into())),
            ("--unique", self.unique.then(|| "on".into())),
        ];
        Ok(options.into_iter().filter_map(|(flag, value)| Some((flag, value?))).collect())
    }

    fn filter(&self) -> Result<Filter> {
        let mut filter = Filter::default();
        (filter.player, filter.event) = (self.player.clone(), self.event.clone());
        filter.years = self.year;
        filter.through =
            self.through.as_ref().map(one_position).transpose().context("--through")?;
        Ok(filter)
    }

    pub(super) fn selector(&self) -> Result<Selector> {
        Ok(Selector {
            filter: self.filter()?,
            seen: self.unique.then(Unique::default),
            every_position: self.every_position,
            compares_moves: self.compares_moves,
            refused: 0,
            has_matched: false,
        })
    }
}

/// A [`Selection`] at work on one run through the input.
pub(super) struct Selector {
    filter: Filter,
    seen: Option<Unique>,
    every_position: bool,
    compares_moves: bool,
    refused: u64,
    has_matched: bool,
}

impl Selector {
    /// What is wanted of a record: nothing, itself, or the game as it stood at each position.
    pub fn select(&mut self, record: Record) -> Vec<Record> {
        if !self.filter.matches(&record) {
            self.refused += 1;
            return Vec::new();
        }
        self.has_matched = true;
        if self.every_position {
            let new = record.positions().enumerate().filter(|&(_, position)| {
                self.seen.as_mut().is_none_or(|seen| seen.insert_position(position))
            });
            return new.map(|(length, _)| record.truncated(length)).collect();
        }
        // Unfinished games are openings, which repeat if they transpose.
        let is_new = self.seen.as_mut().is_none_or(|seen| {
            match self.compares_moves && record.position().is_over() {
                true => seen.insert_game(record.game()),
                false => seen.insert_position(record.position()),
            }
        });
        if is_new { vec![record] } else { Vec::new() }
    }

    /// The number of records, if the filters have refused them all.
    pub fn all_refused(&self) -> Option<u64> {
        (!self.has_matched && self.refused > 0).then_some(self.refused)
    }
}
