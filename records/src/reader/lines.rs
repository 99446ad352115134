//! Lines of bounded length, whatever ends them.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{MAX_RECORD_BYTES, too_large};
use crate::Error;

/// A cursor over lines. A line stays current until it is consumed, so that the line that ends one
/// record can begin the next.
pub(super) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    /// Where the unread part of the line begins, or `None` once it is consumed.
    unread: Option<usize>,
    number: u64,
    /// The last line ended with CR, so a LF may still belong to it.
    after_cr: bool,
    /// The last line was refused before its end.
    in_long_line: bool,
    has_failed: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::new(input),
            line: Vec::new(),
            unread: None,
            number: 0,
            after_cr: false,
            in_long_line: false,
            has_failed: false,
        }
    }

    /// Makes a line current, unless the input is at its end.
    pub(super) fn load(&mut self) -> Result<bool, Error> {
        if self.unread.is_some() || self.has_failed {
            return Ok(!self.has_failed);
        }
        self.number += 1;
        let found = self.read_line().inspect_err(|_| self.has_failed = true)?;
        let is_book = self.line.starts_with(b"XADEKOOB");
        if is_book || self.line.contains(&0) {
            self.has_failed = true;
            return Err(Error::not_records(match is_book {
                true => "this is an Edax opening book, not games or positions",
                false => "this is neither text nor a WTHOR file",
            }));
        }
        if self.line.len() > MAX_RECORD_BYTES {
            return Err(too_large("line"));
        }
        self.unread = found.then_some(0);
        Ok(found)
    }

    /// Never asks for a byte beyond the line's end, which a waiting writer would not send.
    fn read_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            let bytes = match self.input.fill_buf() {
                Ok([]) => return Ok(!self.line.is_empty()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            if !self.in_long_line {
                self.line.extend(&bytes[..end.unwrap_or(bytes.len())]);
            }
            self.after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            let length = end.map_or(bytes.len(), |end| end + 1);
            self.input.consume(length);
            if end.is_some() && !std::mem::take(&mut self.in_long_line) {
                return Ok(true);
            }
            if self.line.len() > MAX_RECORD_BYTES {
                self.in_long_line = true;
                return Ok(true);
            }
        }
    }

    /// The number of the current line.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    /// The unread part of the current line, without its line end.
    pub(super) fn bytes(&self) -> &[u8] {
        self.unread.map_or(&[], |unread| &self.line[unread..])
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }

    /// Whether some of the current line has been read.
    pub(super) fn is_partly_read(&self) -> bool {
        self.unread.is_some_and(|unread| unread > 0)
    }

    pub(super) fn skip_bytes(&mut self, count: usize) {
        self.unread = self.unread.map(|unread| unread + count);
    }

    pub(super) fn consume(&mut self) {
        self.unread = None;
    }
}
