//! Lines of bounded length, whatever ends them, with a look at those ahead.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, OnceLock};

use encoding_rs_io::DecodeReaderBytes;

use super::kind::LineKind;
use crate::encoding::Encoding;
use crate::error::Error;
use crate::fields::json;
use crate::limits::{MAX_LINE_BYTES, MAX_RECORD_BYTES, too_large};
use crate::normalize::normalize;

/// How far ahead a reader may look, in lines and in bytes.
const MAX_LINES_AHEAD: usize = 256;
const MAX_BYTES_AHEAD: usize = 2 * MAX_LINE_BYTES;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line without its line end, or what is left of one after a game.
pub(super) struct Line {
    pub(super) number: u64,
    /// The whole line, which its remainders share.
    whole: Arc<[u8]>,
    start: usize,
    text: OnceLock<String>,
    kind: OnceLock<LineKind>,
}

impl Line {
    pub(super) fn new(number: u64, bytes: &[u8]) -> Self {
        Self::within(number, bytes.into(), 0)
    }

    fn within(number: u64, whole: Arc<[u8]>, mut start: usize) -> Self {
        // Concatenated files can have a byte-order mark at the start of any line.
        if whole[start..].starts_with(BYTE_ORDER_MARK) {
            start += BYTE_ORDER_MARK.len();
        }
        Self { number, whole, start, text: OnceLock::new(), kind: OnceLock::new() }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.whole[self.start..]
    }

    /// The line as it was written, for names.
    pub(super) fn raw_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }

    /// The normalised line, for moves and boards.
    pub(super) fn text(&self) -> &str {
        self.text.get_or_init(|| normalize(&self.raw_text()).into_owned())
    }

    pub(super) fn kind(&self) -> LineKind {
        *self.kind.get_or_init(|| LineKind::of(self.bytes(), || self.text()))
    }
}

/// A queue of lines, with look-ahead. A line stays in it until it is skipped, so the line that ends
/// one record can begin the next. An input error looks like the end of the input until
/// [`Self::take_error`] is called.
pub(super) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    pub(super) encoding: Encoding,
    /// Whether a line that was taken had bytes that do not fit the encoding. The caller resets it.
    pub(super) has_taken_bad_bytes: bool,
    ahead: VecDeque<Arc<Line>>,
    error: Option<Error>,
    number: u64,
    /// The bytes that are known to be readable without blocking. The decoder may still hold them.
    arrived: usize,
    /// The last line ended with CR, so a LF may still belong to it.
    after_cr: bool,
    /// The last line was refused before its end.
    in_long_line: bool,
    has_ended: bool,
    /// Whether blocking for the next line is safe: no writer holds it back until it gets an answer.
    pub(super) may_wait: bool,
}

impl<R: Read> Lines<R> {
    /// `arrived` is the number of bytes that `input` can give at once.
    pub(super) fn new(input: R, encoding: Encoding, arrived: usize) -> Self {
        Self {
            input: BufReader::new(encoding.decoder(input)),
            encoding,
            has_taken_bad_bytes: false,
            ahead: VecDeque::new(),
            error: None,
            number: 0,
            arrived,
            after_cr: false,
            in_long_line: false,
            has_ended: false,
            may_wait: false,
        }
    }

    /// The line at `index` in the queue. This blocks until the line arrives.
    pub(super) fn wait_for(&mut self, index: usize) -> Option<Arc<Line>> {
        while self.ahead.len() <= index && self.load() {}
        self.ahead.get(index).cloned()
    }

    /// The line at `index` in the queue, unless it has not begun to arrive and blocking for it is
    /// unsafe.
    pub(super) fn peek(&mut self, index: usize) -> Option<Arc<Line>> {
        while self.ahead.len() <= index && self.has_more_buffered() && self.load() {}
        self.ahead.get(index).cloned()
    }

    /// As [`Self::peek`], for the first line from `index` on that is not blank, with its index.
    pub(super) fn peek_past_blanks(&mut self, index: usize) -> Option<(usize, Arc<Line>)> {
        let mut lines = (index..).map_while(|index| Some((index, self.peek(index)?)));
        lines.find(|(_, line)| line.kind() != LineKind::Blank)
    }

    /// Consumes the first `count` lines of the queue.
    pub(super) fn skip(&mut self, count: usize) {
        for line in self.ahead.drain(..count.min(self.ahead.len())) {
            self.has_taken_bad_bytes |= !self.encoding.fits(line.bytes());
        }
    }

    /// Consumes the first `count` bytes of the first line.
    pub(super) fn skip_bytes(&mut self, count: usize) {
        if let Some(line) = self.ahead.front_mut() {
            self.has_taken_bad_bytes |= !self.encoding.fits(&line.bytes()[..count]);
            *line = Line::within(line.number, line.whole.clone(), line.start + count).into();
        }
    }

    /// Makes two lines of the first, where a line end is missing.
    pub(super) fn split_first(&mut self, at: usize) {
        if let Some(line) = self.ahead.pop_front() {
            self.put_back(Line::within(line.number, line.whole.clone(), line.start + at));
            self.put_back(Line::new(line.number, &line.bytes()[..at]));
        }
    }

    pub(super) fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line.into());
    }

    /// Why there is no next line, and where, unless the input has simply ended.
    pub(super) fn take_error(&mut self) -> Option<(u64, Error)> {
        Some((self.number, self.error.take()?))
    }

    fn has_more_buffered(&self) -> bool {
        let line_feed = usize::from(self.after_cr && self.input.buffer().starts_with(b"\n"));
        self.may_wait || self.input.buffer().len().max(self.arrived) > line_feed
    }

    /// Adds a line to the queue, if there is one and there is room.
    fn load(&mut self) -> bool {
        let is_full = self.ahead.len() >= MAX_LINES_AHEAD
            || self.ahead.iter().map(|line| line.bytes().len()).sum::<usize>() > MAX_BYTES_AHEAD;
        if self.has_ended || self.error.is_some() || is_full {
            return false;
        }
        self.number += 1;
        match self.read_line() {
            Ok(Some(line)) if self.number == 1 && line.starts_with(b"XADEKOOB") => {
                self.end_with(Error::not_records(
                    "this is an Edax opening book, not games or positions",
                ));
            }
            Ok(Some(line)) if self.number > 1 && line.contains(&0) && is_otherwise_text(&line) => {
                self.error = Some(Error::malformed("the line holds a NUL byte, which is not text"));
            }
            Ok(Some(line)) if line.contains(&0) => {
                self.end_with(Error::not_records(
                    "this is neither text nor a WTHOR file: it has NUL bytes",
                ));
            }
            Ok(Some(line)) if line.len() > max_line_bytes(&line) => {
                self.error = Some(too_large("line", max_line_bytes(&line)));
            }
            Ok(Some(line)) => {
                self.ahead.push_back(Line::new(self.number, &line).into());
                return true;
            }
            Ok(None) => self.has_ended = true,
            Err(error) => self.end_with(error.into()),
        }
        false
    }

    fn end_with(&mut self, error: Error) {
        (self.error, self.has_ended) = (Some(error), true);
    }

    /// Reads one line. It never asks for a byte beyond the line's end, since a writer that awaits a
    /// reply would not send one.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) => return Ok(Some(line).filter(|line| !line.is_empty())),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                self.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            if !self.in_long_line {
                line.extend(&bytes[..end.unwrap_or(bytes.len())]);
            }
            self.after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            let length = end.map_or(bytes.len(), |end| end + 1);
            self.consume(length);
            if end.is_some() && !std::mem::take(&mut self.in_long_line) {
                return Ok(Some(line));
            }
            if line.len() > max_line_bytes(&line) {
                self.in_long_line = true;
                return Ok(Some(line));
            }
        }
    }

    fn consume(&mut self, count: usize) {
        self.input.consume(count);
        self.arrived = self.arrived.saturating_sub(count);
    }
}

fn is_otherwise_text(line: &[u8]) -> bool {
    let is_control = |symbol: char| symbol.is_control() && !matches!(symbol, '\0' | '\t');
    line[0] != 0 && str::from_utf8(line).is_ok_and(|text| !text.contains(is_control))
}

/// The most bytes that this line may have. JSON, GGF, SGF and the moves of PGN may be written
/// without a line break, and so may be longer.
fn max_line_bytes(line: &[u8]) -> usize {
    let head = &line[..line.len().min(64)];
    let head = head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(head).trim_ascii_start();
    let has_grammar = json::begins_document(head)
        || [&b"("[..], b";", b"1."].iter().any(|it| head.starts_with(it));
    if has_grammar { MAX_RECORD_BYTES } else { MAX_LINE_BYTES }
}
