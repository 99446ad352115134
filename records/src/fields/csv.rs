//! Reads the rows of a spreadsheet, under a line that names the columns.

use csv_core::{ReadFieldResult, ReaderBuilder};
use outflank_board::Color;

use super::gathered::Fields;
use crate::error::Error;
use crate::field_names::{Detail, Role};
use crate::formats::csv::{DELIMITERS, needs_apostrophe};
use crate::guess::move_line::MoveLine;

/// The columns that a header line has named.
pub(crate) struct Columns {
    roles: Vec<Option<Role>>,
    delimiter: char,
    splitter: Splitter,
}

impl Columns {
    /// The columns of a line, if it names one of moves or boards, or both players.
    pub(crate) fn from_header(line: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().max_by_key(|&it| line.matches(it).count())?;
        // Building a splitter takes far longer than this check.
        line.split(delimiter).find_map(Role::of).filter(|_| line.contains(delimiter))?;
        let mut splitter = Splitter::new(delimiter);
        let roles: Vec<_> = splitter.cells(line)?.iter().map(|name| Role::of(name)).collect();
        let has = |role| roles.contains(&Some(role));
        let has_players =
            [Color::Black, Color::White].map(|it| has(Role::Player(it, Detail::Name))) == [true; 2];
        (has(Role::Moves) || has(Role::Board) || has_players).then_some(Self {
            roles,
            delimiter,
            splitter,
        })
    }

    /// The cells of a row, or `None` if a quoted cell goes on in the next line.
    pub(crate) fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        self.splitter.cells(row)
    }

    /// Whether a line fills every column and holds a record. Such a line is a row even if it
    /// looks like a comment, JSON, a tag or a header, as a player's name can.
    pub(crate) fn is_whole_row(&mut self, line: &str) -> bool {
        let cells = self.cells(line).filter(|cells| cells.len() == self.roles.len());
        let record = cells.and_then(|cells| self.fields(cells).ok()?.game_or_position());
        record.is_some_and(|record| record.is_ok())
    }

    /// Whether a line can continue a quoted cell that is open. It cannot if it is a row of its own,
    /// or if its first quote opens a cell: then the quote above was a stray one.
    pub(crate) fn may_continue_cell(&mut self, line: &str) -> bool {
        let line_without_pairs = line.replace("\"\"", "");
        let after_quote =
            line_without_pairs.split_once('"').map_or("", |(_, after)| after.trim_matches(' '));
        let closes_cell = line_without_pairs.matches('"').count() % 2 == 1;
        (after_quote.is_empty() || after_quote.starts_with(self.delimiter))
            && (closes_cell || !self.is_whole_row(line))
    }

    /// Gives a row's cells the roles of their columns.
    pub(crate) fn fields(&self, mut cells: Vec<String>) -> Result<Fields, Error> {
        while cells.len() > self.roles.len() && cells.last().is_some_and(|it| it.trim().is_empty())
        {
            cells.pop();
        }
        if cells.len() > self.roles.len() {
            // Only moves may run over into further cells. Anything else shifts the columns.
            let moves = cells.split_off(self.roles.len() - 1).join(" ");
            if self.roles.last() != Some(&Some(Role::Moves)) || MoveLine::new(&moves).has_names() {
                let cause =
                    format!("the row has more cells than the {} of its header", self.roles.len());
                return Err(Error::Malformed(
                    cause + ": put quotes around a cell that holds the separator",
                ));
            }
            cells.push(moves);
        }
        let mut fields = Fields::default();
        for (role, cell) in self.roles.iter().zip(&cells) {
            let text = cell.strip_prefix('\'').filter(|text| needs_apostrophe(text));
            role.iter().for_each(|&role| fields.add(role, text.unwrap_or(cell)));
        }
        Ok(fields)
    }
}

struct Splitter(Box<csv_core::Reader>);

impl Splitter {
    fn new(delimiter: char) -> Self {
        Self(Box::new(ReaderBuilder::new().delimiter(delimiter as u8).build()))
    }

    fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        self.0.reset();
        let row = format!("{row}\n");
        let (mut rest, mut cell, mut cells) = (row.as_bytes(), vec![0; row.len()], Vec::new());
        loop {
            let (result, read, written) = self.0.read_field(rest, &mut cell);
            let ReadFieldResult::Field { record_end } = result else { return None };
            cells.push(String::from_utf8_lossy(&cell[..written]).into_owned());
            rest = &rest[read..];
            if record_end {
                return Some(cells);
            }
        }
    }
}
