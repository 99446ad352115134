//! PGN: tag lines such as `[Black "Ada"]`, and then numbered moves.

use std::fmt;

use outflank_board::{Color, Position};

use crate::clock::parse_decimal;
use crate::error::excerpt;
use crate::record::{XOT_MOVES, known, on_one_line};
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

/// Gathers a game line by line, since only its content shows where it ends.
#[derive(Default)]
pub(crate) struct Parser {
    tags: Vec<(String, String)>,
    /// The main line, without comments.
    move_text: String,
    has_event: bool,
    in_comment: bool,
    open_variations: usize,
    error: Option<Error>,
}

impl Parser {
    /// Whether a line belongs to the next game rather than to this one.
    pub(crate) fn ends_before(&self, line: &str) -> bool {
        split_tag_name(line).is_some_and(|(name, _)| {
            (self.has_event && name.eq_ignore_ascii_case("Event"))
                || (!self.in_comment && !self.move_text.is_empty())
        })
    }

    /// Whether the moves have been closed by a result.
    pub(crate) fn is_complete(&self) -> bool {
        self.closing_result().is_some() && !self.in_comment
    }

    pub(crate) fn add_line(&mut self, mut line: &str) {
        while !self.in_comment
            && let Some((name, rest)) = split_tag_name(line)
        {
            self.has_event |= name.eq_ignore_ascii_case("Event");
            let Some((value, after)) = split_tag_value(rest) else {
                let cause = format!("the tag {} does not end with \"]", excerpt(name));
                self.error.get_or_insert(Error::Malformed(cause));
                return;
            };
            self.tags.push((name.into(), value));
            line = after;
        }
        if self.in_comment || !line.starts_with(['%', '#']) {
            self.add_move_text(line);
        }
    }

    fn add_move_text(&mut self, line: &str) {
        for symbol in line.chars().chain([' ']) {
            match symbol {
                '}' => self.in_comment = false,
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
        (last == "*" || parse_result(last, Ending::Normal).is_some()).then_some(last)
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
            return Err(Error::malformed("a comment or variation is never closed"));
        }
        let variant = self.tag("Variant").unwrap_or_default();
        if !VARIANTS.iter().any(|name| variant.eq_ignore_ascii_case(name)) {
            return Err(Error::Unsupported(format!("the variant {:?}", excerpt(variant))));
        }
        let mut record = Record::from(self.tag("FEN").map_or(Ok(Position::START), fen::parse)?);
        self.describe(&mut record);
        if variant.eq_ignore_ascii_case("xot") {
            record.set_imposed_moves(XOT_MOVES);
        }
        for word in self.move_text.split_whitespace() {
            let is_pass = word == "--";
            if is_pass || !(transcript::is_number(word) || word.starts_with('$')) {
                transcript::play_word(&mut record, word)?;
            }
        }
        Ok(record)
    }

    fn describe(&self, record: &mut Record) {
        let field = |name| known(self.tag(name)?);
        let rating = |names: [&str; 2]| names.iter().find_map(|it| parse_decimal(self.tag(it)?));
        (record.event, record.site) = (field("Event"), field("Site"));
        record.date = self.tag("Date").and_then(|date| known(date.trim_end_matches(".??")));
        record.comment = field("Comment");
        (record.black.name, record.white.name) = (field("Black"), field("White"));
        record.black.rating = rating(["BlackElo", "BlackRating"]);
        record.white.rating = rating(["WhiteElo", "WhiteRating"]);

        let termination = self.tag("Termination").unwrap_or_default();
        let ending = TERMINATIONS.iter().find(|(_, name)| termination.eq_ignore_ascii_case(name));
        let ending = ending.map_or(Ending::Normal, |&(ending, _)| ending);
        let results = self.tag("Result").into_iter().chain(self.closing_result());
        record.set_result(results.filter_map(|result| parse_result(result, ending)).next());
    }
}

/// Splits `[Name "rest`.
fn split_tag_name(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = line.split_at(line.find(|it: char| !it.is_alphanumeric() && it != '_')?);
    Some((name, rest.trim_start().strip_prefix('"')?))
}

/// Splits `value"]rest`. Not every program escapes quotes, so only one before `]` ends the value.
fn split_tag_value(text: &str) -> Option<(String, &str)> {
    let (mut value, mut symbols) = (String::new(), text.chars());
    loop {
        match symbols.next()? {
            '\\' if symbols.as_str().starts_with(['"', '\\']) => value.extend(symbols.next()),
            '"' if symbols.as_str().trim_start().starts_with(']') => {
                return Some((value, &symbols.as_str().trim_start()[1..]));
            }
            symbol => value.push(symbol),
        }
    }
}

/// Reads points or discs. Either way, Black's come first.
fn parse_result(text: &str, ending: Ending) -> Option<GameResult> {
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
            write!(f, "{mv}")?;
        }
        writeln!(f, "\n{result}")
    })
}

fn write_tags(f: &mut fmt::Formatter<'_>, record: &Record, result: &str) -> fmt::Result {
    let or_unknown = |text: &Option<String>| text.clone().or(Some("?".into()));
    let ending = record.result().map(GameResult::ending);
    let termination = TERMINATIONS.iter().find(|&&(listed, _)| Some(listed) == ending);
    let start = record.game().start();
    for (name, text) in [
        ("Event", or_unknown(&record.event)),
        ("Site", or_unknown(&record.site)),
        ("Date", Some(record.date.as_deref().map_or("????.??.??".into(), date::for_pgn))),
        ("Round", Some("?".into())),
        ("Black", or_unknown(&record.black.name)),
        ("White", or_unknown(&record.white.name)),
        ("Result", Some(result.into())),
        ("BlackElo", record.black.rating.map(|rating| rating.to_string())),
        ("WhiteElo", record.white.rating.map(|rating| rating.to_string())),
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
