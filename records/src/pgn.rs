//! PGN: tag lines such as `[Black "Ada"]`, and then numbered moves.

use std::fmt;

use outflank_board::{Color, Move, Position};

use crate::clock::parse_decimal;
use crate::error::excerpt;
use crate::normalize::normalize;
use crate::record::{XOT_MOVES, known, on_one_line};
use crate::transcript::MoveLine;
use crate::{Ending, Error, GameResult, Record, date, fen, transcript};

/// Values of the `Termination` tag. The first two are the standard's.
const TERMINATIONS: [(Ending, &str); 4] = [
    (Ending::Timeout, "time forfeit"),
    (Ending::Forfeit, "rules infraction"),
    (Ending::Resignation, "resignation"),
    (Ending::Agreement, "agreement"),
];

/// Variants that play by the usual rules. An XOT game lists its opening moves.
const VARIANTS: [&str; 7] =
    ["", "xot", "standard", "normal", "othello", "reversi", "from position"];

/// Tags that a game has only once, so that a second begins the next game.
const SINGLE_TAGS: [&str; 3] = ["Event", "Black", "White"];

/// NBoard needs a number for each rating.
const UNRATED: f64 = 0.0;

/// Six pairs of moves stay within PGN's 80 columns, even with passes.
const MOVES_PER_LINE: usize = 12;

/// Reads one game. Move numbers, comments and variations are ignored.
pub fn parse(text: &str) -> Result<Record, Error> {
    let mut parser = Parser::default();
    text.lines().for_each(|line| parser.add_line(line));
    parser.finish()
}

/// Whether a line begins with a tag.
pub(crate) fn is_tag_line(line: &str) -> bool {
    split_tag_name(line).is_some()
}

/// Where a tag follows a closing result on its line, because files were joined without a line end.
pub(crate) fn find_joined_game(line: &[u8]) -> Option<usize> {
    let start = line.iter().position(|&byte| byte == b'[')?;
    let before = String::from_utf8_lossy(&line[..start]);
    let last = before.trim_end_matches('\u{feff}').split_whitespace().next_back()?;
    let tag = String::from_utf8_lossy(&line[start..line.len().min(start + 80)]);
    (is_result(last) && is_tag_line(&tag)).then_some(start)
}

fn is_result(word: &str) -> bool {
    word == "*" || parse_result(word, Ending::Normal).is_some()
}

/// Gathers a game line by line, since only its content shows where it ends.
#[derive(Default)]
pub(crate) struct Parser {
    tags: Vec<(String, String)>,
    /// The main line, without comments.
    move_text: String,
    /// Which of [`SINGLE_TAGS`] it has.
    has_single_tag: [bool; 3],
    is_after_blank: bool,
    in_comment: bool,
    open_variations: usize,
    error: Option<Error>,
}

impl Parser {
    /// Whether a line belongs to the next game rather than to this one.
    pub(crate) fn ends_before(&self, line: &str) -> bool {
        split_tag_name(line).is_some_and(|(name, _)| {
            let single = SINGLE_TAGS.iter().position(|it| it.eq_ignore_ascii_case(name));
            // A comment may quote a tag, but one that is never closed must not swallow a game.
            let is_after_moves = match self.in_comment {
                true => self.is_after_blank,
                false => !self.move_text.is_empty(),
            };
            is_after_moves || single.is_some_and(|index| self.has_single_tag[index])
        })
    }

    /// Whether the moves have been closed by a result.
    pub(crate) fn is_complete(&self) -> bool {
        self.closing_result().is_some() && !self.in_comment
    }

    pub(crate) fn add_line(&mut self, mut line: &str) {
        self.is_after_blank = line.trim().is_empty();
        while !self.in_comment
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
            self.tags.push((name.into(), value));
            line = after;
        }
        if self.in_comment || !line.starts_with(['%', '#']) {
            self.add_move_text(&normalize(line));
        }
    }

    fn add_move_text(&mut self, line: &str) {
        for symbol in line.chars().chain([' ']) {
            match symbol {
                '}' => self.in_comment = false,
                // Comments do not nest, so the moves since the first brace would be lost.
                '{' if self.in_comment => _ = self.error.get_or_insert_with(never_closed),
                _ if self.in_comment => {}
                '{' => self.in_comment = true,
                ';' => break,
                '(' => self.open_variations += 1,
                ')' => self.open_variations = self.open_variations.saturating_sub(1),
                _ if self.open_variations > 0 => {}
                '!' | '?' => {}
                _ if transcript::is_separator(symbol) => {}
                _ => {
                    self.move_text.push(symbol);
                    continue;
                }
            }
            self.end_word();
        }
        self.end_word();
    }

    fn end_word(&mut self) {
        if !self.move_text.is_empty() && !self.move_text.ends_with(' ') {
            self.move_text.push(' ');
        }
    }

    fn closing_result(&self) -> Option<&str> {
        // A result is short, so only the end of the text is searched, however long it grows.
        let end = self.move_text.ceil_char_boundary(self.move_text.len().saturating_sub(16));
        let last = self.move_text[end..].split_whitespace().next_back()?;
        is_result(last).then_some(last)
    }

    /// The first of a tag's values: Edax repeats `Date` with nonsense.
    fn tag(&self, wanted: &str) -> Option<&str> {
        let tag = self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        tag.map(|(_, value)| value.trim())
    }

    pub(crate) fn finish(mut self) -> Result<Record, Error> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        if self.in_comment || self.open_variations > 0 {
            return Err(never_closed());
        }
        let variant = self.tag("Variant").unwrap_or_default();
        if !VARIANTS.iter().any(|name| variant.eq_ignore_ascii_case(name)) {
            return Err(Error::Unsupported(format!("the variant {:?}", excerpt(variant))));
        }
        let mut record = Record::from(self.tag("FEN").map_or(Ok(Position::START), fen::parse)?);
        self.describe(&mut record);
        let xot = variant.eq_ignore_ascii_case("xot").then_some(XOT_MOVES);
        let imposed = self.tag("ImposedMoves").and_then(|count| count.parse().ok());
        record.set_imposed_moves(imposed.or(xot).unwrap_or(0));
        MoveLine::new(&self.move_text).play_strictly(&mut record)?;
        Ok(record)
    }

    fn describe(&self, record: &mut Record) {
        let field = |name| known(self.tag(name)?);
        let rating = |names: [&str; 2]| {
            names.iter().find_map(|it| parse_decimal(self.tag(it)?)).filter(|&it| it != UNRATED)
        };
        (record.event, record.site) = (field("Event"), field("Site"));
        record.date = self.tag("Date").and_then(|date| known(date.trim_end_matches(".??")));
        record.comment = field("Comment");
        (record.black.name, record.white.name) = (field("Black"), field("White"));
        record.black.rating = rating(["BlackElo", "BlackRating"]);
        record.white.rating = rating(["WhiteElo", "WhiteRating"]);

        let ending = self.tag("Termination").map_or(Ending::Normal, Ending::from_words);
        let results = self.tag("Result").into_iter().chain(self.closing_result());
        record.set_result(results.filter_map(|result| parse_result(result, ending)).next());
    }
}

fn never_closed() -> Error {
    Error::malformed("a comment or variation is never closed")
}

/// Splits `[Name "rest`. A word processor curls the quotes.
fn split_tag_name(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
    let line = line.strip_prefix('[')?.trim_start();
    let (name, rest) = line.split_at(line.find(|it: char| !it.is_alphanumeric() && it != '_')?);
    Some((name, rest.trim_start().strip_prefix(['"', '“', '„'])?)).filter(|_| !name.is_empty())
}

/// Splits `value"]rest`. Not every program escapes quotes, so only one before `]` ends the value.
fn split_tag_value(text: &str) -> Option<(String, &str)> {
    split_at_quote(text, &['"']).or_else(|| split_at_quote(text, &['”', '“']))
}

fn split_at_quote<'a>(text: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let (mut value, mut symbols) = (String::new(), text.chars());
    loop {
        match symbols.next()? {
            '\\' if symbols.as_str().starts_with(['"', '\\']) => value.extend(symbols.next()),
            quote if quotes.contains(&quote) && symbols.as_str().trim_start().starts_with(']') => {
                return Some((value, &symbols.as_str().trim_start()[1..]));
            }
            symbol => value.push(symbol),
        }
    }
}

/// Reads points or discs. Either way, Black's come first.
pub(crate) fn parse_result(text: &str, ending: Ending) -> Option<GameResult> {
    match text.split_once('-')? {
        ("1", "0") => Some(GameResult::won_by(Color::Black, ending)),
        ("0", "1") => Some(GameResult::won_by(Color::White, ending)),
        ("1/2", "1/2") => Some(GameResult::scored(0, ending)),
        (black, white) => {
            let discs = |text: &str| text.trim().parse::<u8>().ok().map(i32::from);
            Some(GameResult::scored(discs(black)? - discs(white)?, ending))
        }
    }
}

/// A game on several lines, each with its line end. A blank line should come before the next game.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let result = record.result().map_or("*".into(), result_text);
        write_tags(f, record, &result)?;
        for (index, mv) in record.game().moves().enumerate() {
            f.write_str(if index % MOVES_PER_LINE == 0 { "\n" } else { " " })?;
            if index % 2 == 0 {
                write!(f, "{}. ", index / 2 + 1)?;
            }
            match mv {
                Move::Play(square) => write!(f, "{square}")?,
                // Edax and NBoard know no other spelling.
                Move::Pass => f.write_str("--")?,
            }
        }
        writeln!(f, "\n{result}")
    })
}

fn write_tags(f: &mut fmt::Formatter<'_>, record: &Record, result: &str) -> fmt::Result {
    let or_unknown = |text: &Option<String>| text.clone().or(Some("?".into()));
    let ending = record.result().map(GameResult::ending);
    let termination = TERMINATIONS.iter().find(|&&(listed, _)| Some(listed) == ending);
    let (start, imposed) = (record.game().start(), record.imposed_moves());
    for (name, text) in [
        ("Event", or_unknown(&record.event)),
        ("Site", or_unknown(&record.site)),
        ("Date", Some(record.date.as_deref().map_or("????.??.??".into(), date::for_pgn))),
        ("Round", Some("?".into())),
        ("Black", or_unknown(&record.black.name)),
        ("White", or_unknown(&record.white.name)),
        ("Result", Some(result.into())),
        // NBoard refuses a game without a time of day and two ratings.
        ("Time", Some("??:??:??".into())),
        ("BlackElo", Some(record.black.rating.unwrap_or(UNRATED).to_string())),
        ("WhiteElo", Some(record.white.rating.unwrap_or(UNRATED).to_string())),
        ("Variant", (imposed == XOT_MOVES).then(|| "xot".into())),
        ("ImposedMoves", (imposed != 0 && imposed != XOT_MOVES).then(|| imposed.to_string())),
        ("Termination", termination.map(|&(_, name)| name.into())),
        ("Comment", record.comment.clone()),
        ("FEN", (start != Position::START).then(|| fen::text(start))),
    ] {
        if let Some(text) = text {
            let text = on_one_line(&text).replace('\\', "\\\\").replace('"', "\\\"");
            writeln!(f, "[{name} \"{text}\"]")?;
        }
    }
    Ok(())
}

/// Discs, with the empty squares counted for the winner; points if the margin is not known.
fn result_text(result: GameResult) -> String {
    match result.score(Color::Black) {
        Some(score) => format!("{}-{}", (64 + score) / 2, (64 - score) / 2),
        None if result.winner() == Some(Color::Black) => "1-0".into(),
        None => "0-1".into(),
    }
}
