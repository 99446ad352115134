//! The options that choose among the games and positions of INPUT.

use std::ffi::{OsStr, OsString};
use std::{path::Path, sync::Once};

use anyhow::{Context, Result};
use outflank_board::{Color, Position};
use outflank_records::{Filter, NameQuery, ReadingReport, Record, Unique, Years};
use outflank_study::Namesakes;

use super::{Place, named_opening, one_position};
use crate::output;
use crate::text::{count, printable};

/// The most players that the warning about a shared name lists.
const NAMES_SHOWN: usize = 6;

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
    pub year: Option<Years>,
    /// Only the games that reach this position (a board, moves or an opening's name), or a mirror
    /// image of it
    #[arg(long, value_name = "POSITION", help_heading = HEADING)]
    through: Option<OsString>,
    /// Take each line of a tree, from the start to each leaf, and not only the main line
    #[arg(long, help_heading = HEADING)]
    all_lines: bool,
    /// Take each position of a game, from its start to its end, and not only the last
    #[arg(long, help_heading = HEADING)]
    pub every_position: bool,
    /// Leave out repeats, mirror images included
    #[arg(long, help_heading = HEADING)]
    unique: bool,
    /// For `--unique`: two games differ if their moves do, even if they end in one position.
    #[arg(skip)]
    pub compares_moves: bool,
    /// The colour that `--player` must have had. Only some commands have a flag for it.
    #[arg(skip)]
    pub player_color: Option<Color>,
}

/// The value of `--color`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Side {
    Black,
    White,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        match side {
            Side::Black => Self::Black,
            Side::White => Self::White,
        }
    }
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
            ("--encoding", super::ENCODING.get().map(|encoding| encoding.to_string())),
            ("--all-lines", self.all_lines.then(|| "on".into())),
            ("--every-position", self.every_position.then(|| "on".into())),
            ("--unique", self.unique.then(|| "on".into())),
        ];
        Ok(options.into_iter().filter_map(|(flag, value)| Some((flag, value?))).collect())
    }

    fn filter(&self) -> Result<Filter> {
        let mut filter = Filter::default();
        (filter.player, filter.event) = (self.player.clone(), self.event.clone());
        (filter.color, filter.years) = (self.player_color, self.year);
        filter.through =
            self.through.as_deref().map(through_position).transpose().context("--through")?;
        Ok(filter)
    }

    pub(super) fn selector(&self) -> Result<Selector> {
        Ok(Selector {
            filter: self.filter()?,
            seen: self.unique.then(Unique::default),
            all_lines: self.all_lines,
            report: ReadingReport::default(),
            every_position: self.every_position,
            compares_moves: self.compares_moves,
            namesakes: Namesakes::default(),
            refused: 0,
            has_matched: false,
        })
    }
}

/// A file that exists wins over an opening of the same name.
fn through_position(argument: &OsStr) -> Result<Position> {
    match argument.to_str().filter(|text| !Path::new(text).exists()).and_then(named_opening) {
        Some(game) => Ok(game?.position()),
        None => one_position(argument),
    }
}

/// A [`Selection`] at work on one run through the input.
pub(super) struct Selector {
    filter: Filter,
    report: ReadingReport,
    seen: Option<Unique>,
    all_lines: bool,
    every_position: bool,
    compares_moves: bool,
    namesakes: Namesakes,
    refused: u64,
    has_matched: bool,
}

impl Selector {
    /// What is wanted of a record, or of each of its lines.
    pub fn select(&mut self, mut record: Record, place: &Place) -> Vec<Record> {
        if !self.all_lines {
            return self.select_game(record, place);
        }
        // The first line reports the record's unreadable fields.
        let mut unread = std::mem::take(&mut record.unread);
        let select = |mut line: Record| {
            line.unread.append(&mut unread);
            self.select_game(line, place)
        };
        record.lines().flat_map(select).collect()
    }

    /// What is wanted of a game: nothing, itself, or the game as it stood at each position.
    fn select_game(&mut self, record: Record, place: &Place) -> Vec<Record> {
        if !self.report.admits(&self.filter, &record, place) {
            self.refused += 1;
            return Vec::new();
        }
        self.has_matched = true;
        let color = self.filter.player.as_ref().and_then(|player| player.color_in(&record));
        if let Some(name) = color.and_then(|color| record.player(color).name.as_deref()) {
            self.namesakes.add(name);
        }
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

    /// Warns, at the end of the input, of what was left out, and of a choice that the user is unlikely to have meant.
    pub fn finish(&self) {
        // A batch that resumes reads its input twice.
        static WARNING: Once = Once::new();
        let warnings: Vec<_> = self.report.warnings().chain(self.warning()).collect();
        if !warnings.is_empty() {
            WARNING.call_once(|| warnings.iter().for_each(|warning| output::warn(warning)));
        }
    }

    fn warning(&self) -> Option<String> {
        if !self.has_matched && self.refused > 0 {
            return Some(format!("no game matches the filters, of {} in the input", self.refused));
        }
        let players = self.namesakes.players();
        let wanted = self.filter.player.as_ref().filter(|_| players.len() > 1)?;
        let entry = |&(name, games)| format!("{} ({})", printable(name), count(games, "game"));
        let mut list: Vec<_> = players.iter().take(NAMES_SHOWN).map(entry).collect();
        let others = players.len() - list.len();
        list.extend((others > 0).then(|| format!("and {others} more")));
        Some(format!(
            "--player \"{wanted}\" matches {} players, who are taken together: {}",
            players.len(),
            list.join(", ")
        ))
    }
}
