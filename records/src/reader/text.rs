//! Tells each record's format from its first line, so that files of several formats can be joined.

use std::io::Read;
use std::mem;

use super::kind::{LineKind, split_field, split_key};
use super::lines::{Line, Lines};
use super::{around, blocks, drawing, parentheses, untagged, wrapped};
use crate::error::{Error, excerpt};
use crate::field_names::Role;
use crate::fields::{csv::Columns, gathered::Fields, json::Document};
use crate::guess::{board, move_line::MoveLine};
use crate::limits::{MAX_LINE_BYTES, too_large};
use crate::place::{Place, PlacedRecord};
use crate::record::Record;
use crate::side;

/// Longer prose than this is a document, and not a title.
const MAX_TITLE_LINES: usize = 50;

/// This many lines of prose in a row give one error. Fewer give one each, as bad records.
const PARAGRAPH_LINES: usize = 3;

/// What came before, which decides what a line of prose means.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Nothing yet but this many lines of prose. Further prose is still part of the title.
    Top(usize),
    /// A position or transcript: prose is a heading or a damaged record.
    List,
    /// A record with an end of its own, such as GGF or a drawing: prose between such records is
    /// ignored.
    Games,
}

/// A record that has been read, and whether it is counted among the games.
struct Parsed {
    record: Result<Record, Error>,
    is_game: bool,
}

impl Parsed {
    fn game(record: Result<Record, Error>) -> Option<Self> {
        Some(Self { record, is_game: true })
    }

    fn other(record: Result<Record, Error>) -> Option<Self> {
        Some(Self { record, is_game: false })
    }
}

pub(super) struct TextReader<R> {
    pub(super) lines: Lines<R>,
    games: u64,
    stage: Stage,
    /// The fields and the heading since the last record, and that record's own heading.
    fields: Fields,
    heading: Option<String>,
    previous_heading: Option<String>,
    is_after_blank: bool,
    /// Whether a record other than the first has had a heading.
    has_headings: bool,
    columns: Option<Columns>,
    /// The JSON whose records are being read, and the line on which it begins.
    json: (Document, u64),
    has_reported_encoding: bool,
}

impl<R: Read> TextReader<R> {
    pub(super) fn new(lines: Lines<R>) -> Self {
        Self {
            lines,
            games: 0,
            stage: Stage::Top(0),
            fields: Fields::default(),
            heading: None,
            previous_heading: None,
            is_after_blank: false,
            has_headings: false,
            columns: None,
            json: Default::default(),
            has_reported_encoding: false,
        }
    }

    pub(super) fn next(&mut self) -> Option<PlacedRecord> {
        let (number, found) = loop {
            if let Some(found) = self.json.0.next().and_then(Parsed::game) {
                break (self.json.1, found);
            }
            let Some(line) = self.lines.wait_for(0) else {
                let (number, error) = self.lines.take_error()?;
                break (number, Parsed::other(Err(error))?);
            };
            let mut found = self.read(&line);
            if found.is_some() {
                self.note_end_of_record(&line);
            }
            if self.is_garbled(&line, found.as_ref()) {
                self.json = Default::default();
                found = Parsed::game(Err(self.lines.encoding.mismatch()));
                if mem::replace(&mut self.has_reported_encoding, true) {
                    self.games += 1;
                    continue;
                }
            }
            if let Some(found) = found {
                break (line.number, found);
            }
        };
        self.games += u64::from(found.is_game);
        Some((
            Place { line: Some(number), game: found.is_game.then_some(self.games) },
            found.record,
        ))
    }

    /// Whether a record that was just read has bytes that do not fit the encoding. In titles and
    /// comment lines they do no harm.
    fn is_garbled(&mut self, line: &Line, found: Option<&Parsed>) -> bool {
        let has_record = match found {
            Some(found) => !matches!(found.record, Err(Error::NotRecords(_))),
            // These lines belong to the record that follows them.
            None if line.kind() == LineKind::Field || !self.fields.is_empty() => return false,
            None => {
                !self.json.0.is_empty() || self.columns.is_some() && line.kind() != LineKind::Blank
            }
        };
        mem::take(&mut self.lines.has_taken_bad_bytes) && has_record
    }

    /// Whether another record has begun to arrive, or the input is a file.
    pub(super) fn has_more_buffered(&mut self) -> bool {
        self.lines.may_wait || !self.json.0.is_empty() || self.lines.peek_past_blanks(0).is_some()
    }

    fn note_end_of_record(&mut self, first: &Line) {
        self.previous_heading = self.heading.take();
        (self.fields, self.is_after_blank) = (Fields::default(), false);
        // Reading ahead cannot deadlock once more input is buffered behind a record of several
        // lines: the sender is not waiting for replies. The rest is then read like a file.
        if !self.lines.may_wait && matches!(first.kind(), LineKind::Moves) {
            let next = self.lines.peek(0).filter(|next| next.number > first.number + 1);
            self.lines.may_wait = next.is_some_and(|next| next.kind() != LineKind::Blank);
        }
    }

    /// Takes one or more lines, and gives their record if they hold one.
    fn read(&mut self, line: &Line) -> Option<Parsed> {
        let kind = line.kind();
        match kind {
            LineKind::TooLong => {
                self.lines.skip(1);
                return Parsed::other(Err(too_large("line", MAX_LINE_BYTES)));
            }
            LineKind::Json | LineKind::Pgn | LineKind::Parentheses(0)
                if !self.is_whole_row(line) =>
            {
                self.columns = None
            }
            _ if self.read_header(line) => return None,
            _ => {
                if let Some(found) = self.read_row(line) {
                    return found;
                }
            }
        }
        if !matches!(kind, LineKind::Json | LineKind::Pgn | LineKind::Parentheses(_))
            && let Some(found) = self.read_drawing(line)
        {
            return Some(found);
        }
        self.read_kind(line)
    }

    fn read_kind(&mut self, line: &Line) -> Option<Parsed> {
        let kind = line.kind();
        self.stage = match kind {
            LineKind::Json | LineKind::Pgn | LineKind::Parentheses(_) => Stage::Games,
            LineKind::Board | LineKind::Moves | LineKind::Numbers => Stage::List,
            LineKind::Blank | LineKind::Field | LineKind::Prose | LineKind::TooLong => self.stage,
        };
        match kind {
            LineKind::Json => match blocks::read_json(&mut self.lines) {
                Ok(document) => self.json = (document, line.number),
                Err(error) => return Parsed::other(Err(error)),
            },
            LineKind::Pgn => return Parsed::game(blocks::read_pgn(&mut self.lines)),
            LineKind::Parentheses(0) => return Parsed::game(parentheses::read(&mut self.lines)),
            LineKind::Parentheses(start) => self.lines.split_first(start),
            LineKind::Moves => {
                let record = untagged::read(&mut self.lines)
                    .unwrap_or_else(|| wrapped::read(&mut self.lines));
                return Parsed::game(self.with_metadata(record));
            }
            LineKind::Board => return Parsed::other(self.read_board(line)),
            LineKind::Numbers => {
                self.lines.skip(1);
                return Parsed::other(Err(Error::numbers()));
            }
            LineKind::Prose | LineKind::TooLong => return self.read_prose(line),
            LineKind::Field => {
                self.fields.extend(&around::fields_in(line));
                self.lines.skip(1);
            }
            LineKind::Blank => {
                self.is_after_blank = true;
                self.lines.skip(1);
            }
        }
        None
    }

    /// Gives a record the fields above and below it.
    fn with_metadata(&mut self, record: Result<Record, Error>) -> Result<Record, Error> {
        around::take_fields_below(&mut self.lines, &mut self.fields, false);
        self.fields.add_metadata(record?)
    }

    fn read_board(&mut self, line: &Line) -> Result<Record, Error> {
        self.lines.skip(1);
        let mut record = board::parse(line.text(), None);
        if matches!(record, Err(Error::Ambiguous(_))) {
            around::take_fields_below(&mut self.lines, &mut self.fields, true);
            record = board::parse(line.text(), self.fields.side());
        }
        around::take_fields_below(&mut self.lines, &mut self.fields, false);
        // Moves on a line of their own could be the answer, unless they are labelled as played.
        if let Ok(record) = &mut record
            && let Some((index, next)) = self.lines.peek_past_blanks(0)
            && next.kind() == LineKind::Moves
            && split_field(line.text()).is_some()
            && let Some((Role::Moves, moves)) = split_field(next.text())
        {
            self.lines.skip(index + 1);
            MoveLine::new(moves).continue_game(record)?;
        }
        self.with_metadata(record)
    }

    fn read_drawing(&mut self, line: &Line) -> Option<Parsed> {
        let grid = drawing::read(&mut self.lines, line)?;
        let is_game = grid.as_ref().is_ok_and(|grid| grid.is_sheet());
        let needs_side = grid.as_ref().is_ok_and(|grid| !grid.is_sheet() && grid.side.is_none());
        if needs_side && !self.fields.has(Role::Side) {
            self.lines.wait_for(0);
            // Programs print disc counts and the like between a drawing and its side to move.
            let is_remark = |line: &Line| {
                line.kind() == LineKind::Prose && side::stated_in(line.text()).is_none()
            };
            while self.lines.peek(0).is_some_and(|line| is_remark(&line)) {
                self.lines.skip(1);
            }
        }
        around::take_fields_below(&mut self.lines, &mut self.fields, needs_side);
        self.stage = Stage::Games;

        let record =
            grid.and_then(|grid| self.fields.add_metadata(grid.record(self.fields.side())?));
        Some(Parsed { record, is_game })
    }

    fn is_whole_row(&mut self, line: &Line) -> bool {
        self.columns.as_mut().is_some_and(|columns| columns.is_whole_row(line.text()))
    }

    fn read_header(&mut self, line: &Line) -> bool {
        let may_be_header = match line.kind() {
            LineKind::Prose | LineKind::Field => true,
            kind => {
                kind == LineKind::Blank && matches!(line.bytes(), [b'#', b',' | b';' | b'\t', ..])
            }
        };
        let columns = may_be_header.then(|| Columns::from_header(line.text())).flatten();
        let Some(columns) = columns.filter(|_| !self.is_whole_row(line)) else { return false };
        (self.columns, self.stage) = (Some(columns), Stage::List);
        (self.fields, self.heading) = (Fields::default(), None);
        self.lines.skip(1);
        true
    }

    /// Reads a row of the current table. The outer `None` means that the line is no row.
    fn read_row(&mut self, line: &Line) -> Option<Option<Parsed>> {
        let columns = self.columns.as_mut()?;
        // A row can begin like a comment, with a name such as `#1 fan`.
        let is_comment = line.text().starts_with("# ") || line.text().starts_with("% ");
        if (is_comment && !columns.is_whole_row(line.text()))
            || !line.text().contains(char::is_alphanumeric)
        {
            return None;
        }
        let Some((cells, length)) = blocks::peek_row(&mut self.lines, columns) else {
            self.lines.skip(1);
            return Some(Parsed::game(Err(Error::malformed(
                "a quote opens a cell, and is never closed",
            ))));
        };
        if cells.len() < 2 {
            return None;
        }
        let (row, fields) = (cells.join("\t").replace('\n', " "), columns.fields(cells));
        // An OBF line has a cell for each scored move, so it may have more cells than the header.
        // It is then read as a board, not as a row.
        if fields.is_err() && line.kind() == LineKind::Board {
            return None;
        }
        self.lines.skip(length);
        let mut fields = match fields {
            Ok(fields) => fields,
            Err(error) => return Some(Parsed::game(Err(error))),
        };
        if let Some(record) = fields.record() {
            return Some(Parsed::game(record));
        } else if fields.get(Role::Moves) == Some("") {
            return Some(Parsed::game(Err(Error::malformed("the row has no moves"))));
        }
        // No column is named for the moves, so they are looked for as on any other line.
        fields.retain(|_, value| {
            MoveLine::new(value).has_names() || !MoveLine::new(value).resembles_moves()
        });
        self.fields = fields;
        self.lines.put_back(Line::new(line.number, row.as_bytes()));
        let row = self.lines.peek(0)?;
        if matches!(row.kind(), LineKind::Parentheses(_)) {
            // GGF and SGF bring their own fields.
            self.columns = None;
            return Some(None);
        } else if row.kind().is_record() {
            return Some(self.read_kind(&row));
        }
        self.lines.skip(1);
        Some(Parsed::game(Err(not_a_record(line))))
    }

    fn read_prose(&mut self, line: &Line) -> Option<Parsed> {
        let lines = &mut self.lines;
        let is_unknown_field = split_key(line.text()).is_some()
            && (!self.fields.is_empty()
                || lines.peek(1).is_some_and(|next| next.kind() == LineKind::Field));
        let previous = self.previous_heading.as_deref();
        let is_ignored = match &mut self.stage {
            Stage::Top(count) => mem::replace(count, *count + 1) < MAX_TITLE_LINES,
            Stage::Games => true,
            Stage::List if is_unknown_field => true,
            Stage::List => {
                let is_expected = self.is_after_blank || self.has_headings;
                let is_heading = around::is_heading(lines, line, previous, is_expected);
                self.has_headings |= is_heading;
                is_heading
            }
        };
        lines.skip(1);
        if is_ignored {
            self.heading.get_or_insert_with(|| excerpt(line.text().trim()));
            return None;
        }
        let is_prose = |line: &Line| matches!(line.kind(), LineKind::Prose | LineKind::Field);
        let mut index = 0;
        let is_paragraph = (1..PARAGRAPH_LINES).all(|_| {
            let next = lines.peek_past_blanks(index).filter(|(_, line)| is_prose(line));
            next.map(|(found, _)| index = found + 1).is_some()
        });
        while is_paragraph
            && let Some((index, _)) = lines
                .peek_past_blanks(0)
                .filter(|(_, line)| is_prose(line) && !drawing::may_begin(line))
        {
            lines.skip(index + 1);
        }
        (self.stage, self.heading) = (Stage::List, None);
        Parsed::other(Err(not_a_record(line)))
    }
}

fn not_a_record(line: &Line) -> Error {
    let text = excerpt(line.raw_text().trim());
    Error::NotRecords(format!("{text:?} is not a board, a move list or a game"))
}
