//! Games as the rows of a spreadsheet, under a line that names the columns.

use std::borrow::Cow;
use std::fmt;

use csv_core::{ReadFieldResult, ReaderBuilder};
use outflank_board::{Color, Position};

use crate::fields::{Fields, Role};
use crate::record::on_one_line;
use crate::{Error, Record, transcript};

/// The line that names the columns of [`display`], with no line end.
pub const HEADER: &str = "black,white,black_rating,white_rating,event,site,date,winner,\
    black_discs,white_discs,ending,imposed_moves,start,moves,board,side,expected_score,comment";

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// A game on one line, with no line end. Text that a spreadsheet would take for a formula or a
/// number begins with an apostrophe, and boards have `.` for an empty square for the same reason.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let (result, game) = (record.result(), record.game());
        let score = result.and_then(|result| result.score(Color::Black));
        let squares = |position: Position| position.squares_text().replace('-', ".");
        let start = game.start();
        let text = |text: &Option<String>| text.as_deref().map(text_cell);
        let is_plain_date = |date: &&String| date.starts_with(|it: char| it.is_ascii_digit());
        let cells = [
            text(&record.black.name),
            text(&record.white.name),
            record.black.rating.map(|rating| rating.to_string()),
            record.white.rating.map(|rating| rating.to_string()),
            text(&record.event),
            text(&record.site),
            record.date.as_ref().filter(is_plain_date).map(|it| quoted(it)).or(text(&record.date)),
            result.map(|it| it.winner().map_or("draw".into(), |it| it.to_string().to_lowercase())),
            score.map(|score| ((64 + score) / 2).to_string()),
            score.map(|score| (64 - (64 + score) / 2).to_string()),
            result.map(|result| result.ending().word().into()),
            Some(record.imposed_moves()).filter(|&count| count > 0).map(|count| count.to_string()),
            (start != Position::START && !game.history().is_empty())
                .then(|| format!("{} {}", squares(start), start.side().symbol())),
            Some(transcript::squares(game).to_string()),
            Some(squares(game.position())),
            Some(game.position().side().symbol().into()),
            record.expected.score.map(|score| score.to_string()),
            text(&record.comment),
        ];
        f.write_str(&cells.map(Option::unwrap_or_default).join(","))
    })
}

fn text_cell(text: &str) -> String {
    let text = on_one_line(text);
    quoted(&if needs_apostrophe(&text) { format!("'{text}") } else { text })
}

fn quoted(text: &str) -> String {
    let text = on_one_line(text);
    let is_plain = !text.contains(DELIMITERS) && !text.contains('"');
    if is_plain { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}

/// Whether a spreadsheet would compute a text, or turn it into a number or a date.
fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches(|symbol: char| symbol == '\'' || symbol.is_whitespace());
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || (text.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
            && (!text.contains(char::is_alphabetic) || text.parse::<f64>().is_ok()))
}

/// The columns that a header line has named.
pub(crate) struct Table {
    roles: Vec<Option<Role>>,
    splitter: Splitter,
}

impl Table {
    /// The table that a line heads, if it names a column of moves or boards, or both players.
    pub(crate) fn from_header(line: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().max_by_key(|&it| line.matches(it).count())?;
        // Building a splitter takes far longer than this glance.
        line.split(delimiter).find_map(Role::of).filter(|_| line.contains(delimiter))?;
        let mut splitter = Splitter::new(delimiter);
        let roles: Vec<_> = splitter.cells(line)?.iter().map(|name| Role::of(name)).collect();
        let has = |role| roles.contains(&Some(role));
        let has_players = has(Role::Name(Color::Black)) && has(Role::Name(Color::White));
        (has(Role::Moves) || has(Role::Board) || has_players).then_some(Self { roles, splitter })
    }

    /// The cells of a row, or `None` if a quoted cell goes on in the next line.
    pub(crate) fn cells(&mut self, row: &str) -> Option<Vec<String>> {
        self.splitter.cells(row)
    }

    /// Whether a line fills every column and holds a record. Such a line is a row even if it
    /// looks like a comment, JSON, a tag or a header, as a player's name can.
    pub(crate) fn is_whole_row(&mut self, line: &str) -> bool {
        let cells = self.cells(line).filter(|cells| cells.len() == self.roles.len());
        let record = cells.and_then(|cells| self.fields(cells).ok()?.record());
        record.is_some_and(|record| record.is_ok())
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
            if self.roles.last() != Some(&Some(Role::Moves))
                || transcript::MoveLine::new(&moves).has_names()
            {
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
            cells.push(Cow::into_owned(String::from_utf8_lossy(&cell[..written])));
            rest = &rest[read..];
            if record_end {
                return Some(cells);
            }
        }
    }
}
