use outflank_board::{Move, Position};

use super::syntax::{is_tag_line, read_comment, split_tag_name, split_tag_value};
use crate::error::{Error, excerpt};
use crate::formats::builder::{Builder, Cursor, MAX_NESTING, too_deep};
use crate::formats::{fen, header};
use crate::normalize::normalize;
use crate::note::{Mark, Tag};
use crate::record::{Record, Unread};
use crate::result_text::parse_notation;

/// Tags that a game has only once, so that a second begins the next game.
const SINGLE_TAGS: [&str; 3] = ["Event", "Black", "White"];

/// Tags that give the start position.
const START_TAGS: [&str; 5] = ["FEN", "StartPosition", "StartPos", "Position", "Board"];

/// Reads one game, with its comments, marks and variations.
pub fn parse(text: &str) -> Result<Record, Error> {
    let mut parser = Parser::default();
    text.lines().for_each(|line| parser.add_line(line));
    parser.finish()
}

fn is_result(word: &str) -> bool {
    let is_pair = word.starts_with(char::is_numeric) && word.contains(['-', ':']);
    matches!(word, "*" | "0-0") || (is_pair && parse_notation(word).is_some())
}

enum Token {
    Move(Move),
    /// `--`, which is a pass where one is due, and otherwise stands for a missing half of a pair.
    Dashes,
    Mark(Mark),
    Comment(String),
    Open,
    Close,
    Unknown(String),
}

/// Gathers a game line by line, since only its content shows where it ends.
#[derive(Default)]
pub(crate) struct Parser {
    tags: Vec<Tag>,
    tokens: Vec<Token>,
    /// The result after the last move so far.
    closing_result: Option<String>,
    /// Which of [`SINGLE_TAGS`] the game has.
    has_single_tag: [bool; 3],
    has_move_text: bool,
    /// Whether a comment has begun with `;`.
    pub(crate) has_line_comment: bool,
    is_after_blank: bool,
    open_comment: Option<String>,
    open_variations: usize,
    error: Option<Error>,
}

impl Parser {
    /// Whether a line belongs to the next game rather than to this one.
    pub(crate) fn ends_before(&self, line: &str) -> bool {
        split_tag_name(line).is_some_and(|(name, _)| {
            let single = SINGLE_TAGS.iter().position(|it| it.eq_ignore_ascii_case(name));
            // A comment may quote a tag, but one that is never closed must not swallow a game.
            let is_after_moves = match self.open_comment {
                Some(_) => self.is_after_blank,
                None => self.has_move_text,
            };
            is_after_moves || single.is_some_and(|index| self.has_single_tag[index])
        })
    }

    /// Where a tag follows a result on its line, because files were joined without a line end.
    pub(crate) fn find_joined_game(&self, line: &[u8]) -> Option<usize> {
        let start = line.iter().position(|&byte| byte == b'[')?;
        let before = String::from_utf8_lossy(&line[..start]);
        let last = before.trim_end_matches('\u{feff}').split_whitespace().next_back()?;
        let tag = String::from_utf8_lossy(&line[start..line.len().min(start + 80)]);
        (self.open_comment.is_none() && is_result(last) && is_tag_line(&tag)).then_some(start)
    }

    /// Whether the result that ends the move text has been read.
    pub(crate) fn is_complete(&self) -> bool {
        self.closing_result.is_some() && self.open_comment.is_none()
    }

    /// Whether a comment or a variation is still open.
    pub(crate) fn is_within_note(&self) -> bool {
        self.open_comment.is_some() || self.open_variations > 0
    }

    /// Whether there is a comment or a mark.
    pub(crate) fn has_notes(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Comment(_) | Token::Mark(_)))
    }

    /// Whether the text begins with a move, and later has one directly after an opening parenthesis.
    pub(crate) fn has_variation(&self) -> bool {
        let is_move = |token: &Token| matches!(token, Token::Move(_));
        let begins_variation = |pair: &[Token]| matches!(pair[0], Token::Open) && is_move(&pair[1]);
        self.tokens.first().is_some_and(is_move) && self.tokens.windows(2).any(begins_variation)
    }

    pub(crate) fn add_line(&mut self, mut line: &str) {
        self.is_after_blank = line.trim().is_empty();
        while self.open_comment.is_none()
            && let Some((name, rest)) = split_tag_name(line)
        {
            for (has, tag) in self.has_single_tag.iter_mut().zip(SINGLE_TAGS) {
                *has |= name.eq_ignore_ascii_case(tag);
            }
            let Some((value, after)) = split_tag_value(rest) else {
                let cause = format!("the tag {} does not end with \"]", excerpt(name));
                self.error.get_or_insert(Error::Malformed(cause));
                return;
            };
            self.tags.push(Tag::new(name, value));
            line = after;
        }
        if self.open_comment.is_some() || !line.starts_with(['%', '#']) {
            self.add_move_text(line);
        }
    }

    fn add_move_text(&mut self, mut rest: &str) {
        loop {
            if let Some(mut comment) = self.open_comment.take() {
                let (text, after) = rest.split_at(rest.find('}').unwrap_or(rest.len()));
                // Comments do not nest, so the moves since the first brace would be lost.
                if text.contains('{') {
                    self.error.get_or_insert_with(never_closed);
                }
                comment += text;
                let Some(after) = after.strip_prefix('}') else {
                    self.open_comment = Some(comment + "\n");
                    return;
                };
                self.tokens.push(Token::Comment(comment));
                rest = after;
            }
            let (moves, after) = rest.split_at(rest.find(['{', ';']).unwrap_or(rest.len()));
            self.add_moves(&normalize(moves));
            let Some(after) = after.strip_prefix('{') else {
                self.has_line_comment |= !after.is_empty();
                self.tokens.extend(after.get(1..).map(|text| Token::Comment(text.into())));
                return;
            };
            (self.open_comment, rest) = (Some(String::new()), after);
        }
    }

    /// Splits text without comments into tokens. Move numbers are dropped: some programs count
    /// pairs and others single moves.
    fn add_moves(&mut self, mut rest: &str) {
        while let Some(first) = rest.chars().next() {
            let run = |is_part: fn(char) -> bool| {
                let tail = &rest[first.len_utf8()..];
                &rest[..rest.len() - tail.trim_start_matches(is_part).len()]
            };
            let mut word = &rest[..first.len_utf8()];
            let token = match first {
                '(' if self.open_variations == MAX_NESTING => {
                    self.error.get_or_insert_with(too_deep);
                    None
                }
                '(' => {
                    self.open_variations += 1;
                    Some(Token::Open)
                }
                ')' if self.open_variations > 0 => {
                    self.open_variations -= 1;
                    Some(Token::Close)
                }
                '-' if rest.starts_with("--") => {
                    word = "--";
                    Some(Token::Dashes)
                }
                '!' | '?' => {
                    word = run(|it| matches!(it, '!' | '?'));
                    Mark::parse(&word[..word.len().min(2)]).map(Token::Mark)
                }
                '$' => {
                    word = run(|it| it.is_ascii_digit());
                    Mark::parse(word).map(Token::Mark)
                }
                _ if is_in_assessment(first) => {
                    word = run(is_in_assessment);
                    assessment(word).map(Token::Mark)
                }
                '*' | '0'..='9' => {
                    word = run(|it| it.is_ascii_digit() || "-:/⁄".contains(it));
                    self.has_move_text = true;
                    if self.open_variations == 0 && is_result(word) {
                        self.closing_result = Some(word.into());
                    }
                    None
                }
                _ if first.is_alphanumeric() => {
                    let mv = leading_move(rest);
                    word = mv.map_or_else(|| run(char::is_alphanumeric), |(text, _)| text);
                    (self.has_move_text, self.closing_result) = (true, None);
                    Some(mv.map_or_else(|| Token::Unknown(word.into()), |it| Token::Move(it.1)))
                }
                _ => None,
            };
            self.tokens.extend(token.filter(|_| self.error.is_none()));
            rest = &rest[word.len()..];
        }
    }

    pub(crate) fn finish(mut self) -> Result<Record, Error> {
        if let Some(error) = self.error {
            return Err(error);
        }
        if self.is_within_note() {
            return Err(never_closed());
        }
        header::check_variant(&self.tags)?;
        let mut record = build(start_position(&mut self.tags)?, self.tokens)?;
        header::read(&mut record, self.tags, self.closing_result.as_deref())?;
        Ok(record)
    }
}

fn is_in_assessment(symbol: char) -> bool {
    "+-=/±∓⩲⩱∞".contains(symbol)
}

/// The annotation glyph that a symbol for the assessment of a position stands for.
fn assessment(symbol: &str) -> Option<Mark> {
    Some(Mark(match symbol {
        "=" => 10,
        "∞" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" => 18,
        "-+" => 19,
        _ => return None,
    }))
}

/// The move with which a text begins. Moves may be run together, but `a10` is not a1.
fn leading_move(text: &str) -> Option<(&str, Move)> {
    [4, 2].into_iter().find_map(|length| {
        let (name, after) = text.split_at_checked(length)?;
        let is_pass = name.eq_ignore_ascii_case("pp");
        let is_word = length == 2 || name.starts_with(['p', 'P']);
        let mv = if is_pass { Move::Pass } else { is_word.then(|| name.parse().ok())?? };
        (!after.starts_with(|it: char| it.is_ascii_digit())).then_some((name, mv))
    })
}

fn start_position(tags: &mut Vec<Tag>) -> Result<Position, Error> {
    let is_set_up = header::take(tags, "SetUp").is_some_and(|it| it.trim() == "1");
    let mut texts = START_TAGS.iter().filter_map(|name| header::take(tags, name));
    match texts.find(|text| !text.trim().is_empty()) {
        Some(text) => text.parse().or_else(|_| fen::parse(&text)),
        None if is_set_up => Err(Error::malformed("SetUp announces a board, but FEN is missing")),
        None => Ok(Position::START),
    }
}

fn build(start: Position, tokens: Vec<Token>) -> Result<Record, Error> {
    let mut builder = Builder::new(start.into());
    let mut outer_lines = Vec::new();
    // The comments before a variation's first move, which become that move's.
    let mut preface: Option<Vec<String>> = None;
    for token in tokens {
        let is_pass_due = || builder.line().is_some_and(|line| line.position().must_pass());
        let mut comments = Vec::new();
        match token {
            Token::Dashes if !is_pass_due() => {}
            Token::Dashes | Token::Move(_) => {
                builder.play(None, if let Token::Move(mv) = token { mv } else { Move::Pass })?;
                comments = preface.take().unwrap_or_default();
            }
            Token::Mark(mark) if builder.mover().is_some() => {
                builder.annotate(|it| it.add_mark(mark))
            }
            Token::Mark(mark) => {
                builder.record.unread.push(Unread { what: "mark", text: mark.to_string() })
            }
            Token::Comment(text) => preface.as_mut().unwrap_or(&mut comments).push(text),
            // A variation replaces the move before it.
            Token::Open => {
                let mut fork = builder.fork();
                if let Cursor::Variation(line) = &mut fork {
                    line.undo();
                }
                outer_lines.push(std::mem::replace(&mut builder.cursor, fork));
                preface.get_or_insert_default();
            }
            Token::Close => {
                builder.cursor = outer_lines.pop().unwrap_or(Cursor::Game);
                comments = preface.take().unwrap_or_default();
            }
            Token::Unknown(text) => builder.not_a_move(&text)?,
        }
        for text in comments {
            let mover = builder.mover();
            builder.annotate(|note| read_comment(&text, mover, note));
        }
    }
    Ok(builder.record)
}

fn never_closed() -> Error {
    Error::malformed("a comment or variation is never closed")
}
