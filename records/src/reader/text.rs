//! Tells each record's format from its first line, so that files of several formats can be joined.

use std::io::Read;

use super::lines::Lines;
use super::{MAX_RECORD_BYTES, Place, too_large, tree};
use crate::error::excerpt;
use crate::transcript::{self, count_squares, split_remark, words};
use crate::{Error, Record, obf, pgn};

/// A game has at most this many moves and passes, and so lines of them.
const MAX_MOVE_LINES: usize = 128;

/// What a line begins.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A blank line or a comment.
    Nothing,
    Board,
    Moves,
    Pgn,
    /// GGF or SGF, from this byte on.
    Tree(usize),
    Prose,
}

/// What came before, which decides what a line of prose means.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Nothing: prose is a title.
    Top,
    /// A title, which may still be underlined.
    Titled,
    /// A position or transcript: prose is a damaged record.
    List,
    /// A GGF, SGF or PGN game: prose between them is free.
    Games,
}

pub(super) struct TextReader<R> {
    lines: Lines<R>,
    games: u64,
    stage: Stage,
    /// Whether the next line can be had without waiting for whoever writes it.
    pub(super) may_read_ahead: bool,
}

impl<R: Read> TextReader<R> {
    pub(super) fn new(input: R) -> Self {
        Self { lines: Lines::new(input), games: 0, stage: Stage::Top, may_read_ahead: false }
    }

    pub(super) fn next(&mut self) -> Option<(Place, Result<Record, Error>)> {
        let kind = self.find_record().transpose()?;
        let is_game = matches!(kind, Ok(Kind::Moves | Kind::Pgn | Kind::Tree(_)));
        self.games += u64::from(is_game);
        let place = Place { line: Some(self.lines.number()), game: is_game.then_some(self.games) };
        Some((place, kind.and_then(|kind| self.read(kind))))
    }

    /// Moves to the next line that is a record, or ought to be.
    fn find_record(&mut self) -> Result<Option<Kind>, Error> {
        while self.lines.load()? {
            match self.kind() {
                Kind::Nothing => {}
                Kind::Prose if self.stage == Stage::Games => {}
                Kind::Prose if self.stage == Stage::Top => self.stage = Stage::Titled,
                kind => {
                    let is_game = matches!(kind, Kind::Pgn | Kind::Tree(_));
                    self.stage = if is_game { Stage::Games } else { Stage::List };
                    return Ok(Some(kind));
                }
            }
            self.lines.consume();
        }
        Ok(None)
    }

    fn kind(&self) -> Kind {
        let tree = || tree::find_start(self.lines.bytes()).map(Kind::Tree);
        if self.lines.is_partly_read() {
            return tree().unwrap_or(Kind::Nothing);
        }
        let line = self.lines.text();
        let is_blank = words(&line).next().is_none_or(|word| split_remark(word).0.is_empty());
        if is_blank || (self.stage != Stage::List && is_ruler(&line)) {
            Kind::Nothing
        } else if pgn::is_tag_line(&line) {
            Kind::Pgn
        } else if obf::resembles(&line) {
            Kind::Board
        } else if let Some(tree) = tree() {
            tree
        } else if transcript::resembles(&line) {
            Kind::Moves
        } else {
            Kind::Prose
        }
    }

    fn read(&mut self, kind: Kind) -> Result<Record, Error> {
        let record = match kind {
            Kind::Tree(start) => {
                self.lines.skip_bytes(start);
                return tree::read(&mut self.lines);
            }
            Kind::Pgn => return self.read_pgn(),
            Kind::Moves => return self.read_moves(),
            Kind::Board => obf::parse(&self.lines.text()),
            Kind::Prose | Kind::Nothing => Err(Error::malformed(format!(
                "{:?} is not a board, a move list or a game",
                excerpt(self.lines.text().trim())
            ))),
        };
        self.lines.consume();
        record
    }

    fn read_pgn(&mut self) -> Result<Record, Error> {
        let (mut parser, mut size) = (pgn::Parser::default(), 0);
        while !parser.is_complete() && self.lines.load()? {
            let line = self.lines.text();
            if parser.ends_before(&line) {
                break;
            }
            size += line.len();
            if size > MAX_RECORD_BYTES {
                return Err(too_large("game"));
            }
            parser.add_line(&line);
            self.lines.consume();
        }
        parser.finish()
    }

    /// Reads a transcript: one line, unless its moves are numbered and go on below.
    fn read_moves(&mut self) -> Result<Record, Error> {
        let mut text = self.lines.text().into_owned();
        self.lines.consume();
        // A program that feeds us lines awaits an answer to each. Only `1. f5 d6` is sure to go on.
        let may_wait = self.may_read_ahead || count_squares(&text) <= 2;
        // In `1. f5d6c3` it is the games that are numbered.
        if !(begins_numbering(&text) && may_wait && words(&text).all(|it| count_squares(it) <= 2)) {
            return transcript::parse(&text);
        }
        for _ in 0..MAX_MOVE_LINES {
            if text.len() > MAX_RECORD_BYTES {
                return Err(too_large("game"));
            }
            while self.lines.load()? && self.kind() == Kind::Nothing {
                self.lines.consume();
            }
            let line = self.lines.text();
            let joined = format!("{} {line}", split_remark(&text).0);
            if self.kind() != Kind::Moves || !continues(&line, &joined) {
                break;
            }
            text = joined;
            self.lines.consume();
        }
        transcript::parse(&text)
    }
}

/// Whether a line is only dashes or the like, too few or too many to be meant as a board.
fn is_ruler(line: &str) -> bool {
    let line = line.trim().as_bytes();
    line.iter().all(|&byte| byte == line[0] && b"-=*_.".contains(&byte)) && line.len() != 64
}

fn begins_numbering(line: &str) -> bool {
    line.trim_start().strip_prefix('1').is_some_and(|rest| rest.starts_with(['.', ')']))
}

/// Whether a line carries on a numbered game, rather than begins another.
fn continues(line: &str, joined: &str) -> bool {
    let stands_alone = transcript::parse(line).is_ok();
    let fits = || transcript::parse(joined).is_ok();
    match line.contains(['.', ')']) {
        true => !begins_numbering(line) && (!stands_alone || fits()),
        false => !stands_alone && fits(),
    }
}
