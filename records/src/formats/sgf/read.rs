use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use outflank_board::{Bitboard, Color, Move, Position, Square};

use super::properties::{MARKS, MOVE_TIME, OTHER_MARK, OTHER_TAG, SETUP, TAGS, is_rank};
use crate::error::{Error, excerpt};
use crate::formats::builder::{Builder, MAX_NESTING, flip_for_white, too_deep};
use crate::formats::header;
use crate::note::{Mark, Tag};
use crate::number::parse_decimal;
use crate::record::Record;
use crate::time_control::parse_time;
use crate::variant;

enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name with one of its values.
    Property(&'a str, Cow<'a, str>),
}

impl Token<'_> {
    fn property(&self) -> Option<(&str, &str)> {
        let Self::Property(name, value) = self else { return None };
        Some((name, value))
    }
}

/// Reads one game tree.
pub fn parse(text: &str) -> Result<Record, Error> {
    let tokens = tokens(text)?;
    let get = |wanted| main_line(&tokens).find(|(name, _)| *name == wanted).map(|it| it.1.trim());
    match get("GM") {
        None | Some("2") => variant::check_size(get("SZ").unwrap_or_default())?,
        Some("1") => return Err(Error::Unsupported("Go (GM[1])".into())),
        Some(game) => return Err(Error::Unsupported(format!("SGF game {:?}", excerpt(game)))),
    }
    if get("HA").is_some_and(|it| !["", "0"].contains(&it)) && get("AB").or(get("AW")).is_none() {
        return Err(Error::malformed("HA gives a handicap, but no AB or AW places its discs"));
    }
    // GoGui counts rows from the bottom, and other programs from the top. If the expected order
    // fails, the other is accepted for two or more legal moves from the standard start, which is
    // not its own mirror image.
    let is_gogui = get("AP").is_some_and(|program| program.to_lowercase().contains("gogui"));
    let (usual, other) =
        if is_gogui { (RowOrder::Up, RowOrder::Down) } else { (RowOrder::Down, RowOrder::Up) };
    let is_convincing =
        |it: &Record| it.game().start() == Position::START && it.game().history().len() >= 2;
    build(&tokens, usual)
        .or_else(|error| build(&tokens, other).ok().filter(is_convincing).ok_or(error))
}

/// The properties up to the first `)`: the main line takes the first branch everywhere, so it is
/// complete before any variation begins.
fn main_line<'a>(tokens: &'a [Token]) -> impl Iterator<Item = (&'a str, &'a str)> {
    tokens.iter().take_while(|token| !matches!(token, Token::Close)).filter_map(Token::property)
}

/// The direction in which a row's letter counts, when a square is spelled with two letters.
#[derive(Clone, Copy)]
enum RowOrder {
    Down,
    Up,
}

fn build(tokens: &[Token], rows: RowOrder) -> Result<Record, Error> {
    let setup = main_line(tokens).take_while(|(name, _)| mover(name).is_none());
    let first_mover = main_line(tokens).find_map(|(name, _)| mover(name));
    let mut builder = Builder::new(start_position(setup, first_mover, rows)?.into());
    let (mut forks, mut tags, mut result) = (Vec::new(), Vec::new(), None);
    let (mut has_moved, mut is_main_line, mut is_root) = (false, true, true);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Open => forks.push(builder.fork()),
            Token::Close => {
                is_main_line = false;
                builder.cursor = forks.pop().unwrap_or(builder.cursor);
            }
            // A node's properties come in any order, and all belong to its move.
            Token::Node => {
                let node = tokens[index + 1..].iter().map_while(Token::property);
                for (color, value) in node.filter_map(|(name, it)| Some((mover(name)?, it))) {
                    has_moved = true;
                    match parse_move(value.trim(), rows) {
                        Some(mv) => builder.play(Some(color), mv)?,
                        None => builder.not_a_move(value)?,
                    }
                }
                // Edax puts the first move into the root node.
                is_root = index == 1 || (is_main_line && !has_moved);
            }
            Token::Property(name, _) if mover(name).is_some() => {}
            Token::Property(name @ ("AB" | "AW" | "AE"), _) if !is_root => builder
                .fail(Error::malformed(format!("{name} changes the board after the first move")))?,
            Token::Property(name, _) if SETUP.contains(name) => {}
            Token::Property("RE", value) if is_main_line => result = result.or(Some(&**value)),
            Token::Property(name, value) => {
                let is_about_game = is_main_line && TAGS.iter().any(|(it, _)| it == name);
                if is_about_game || (is_root && *name != "C") {
                    tags.push(game_tag(name, value));
                } else {
                    annotate(&mut builder, name, value);
                }
            }
        }
    }
    header::read(&mut builder.record, tags, result)?;
    Ok(builder.record)
}

/// A property of the whole game, under PGN's name for it.
fn game_tag(property: &str, value: &str) -> Tag {
    let mut names = TAGS.iter().filter(|(listed, _)| *listed == property).map(|&(_, name)| name);
    let name = if is_rank(value) { names.next_back() } else { names.next() };
    name.map_or_else(|| tag(property, value), |name| Tag::new(name, value))
}

fn tag(property: &str, value: &str) -> Tag {
    let named = value.split_once(':').filter(|_| property == OTHER_TAG);
    let (name, value) = named.unwrap_or((property, value));
    Tag::new(name, value)
}

fn annotate(builder: &mut Builder, name: &str, value: &str) {
    let mover = builder.mover();
    // The value of `TE` or `BM` is its emphasis. Any value but 2 counts as 1.
    let marks = MARKS.iter().filter(|&&(_, listed, _)| listed == name);
    let mark = marks.min_by_key(|(.., emphasis)| *emphasis != value.trim()).map(|it| it.0);
    let mark = mark.or_else(|| value.parse().ok().filter(|_| name == OTHER_MARK).map(Mark));
    builder.annotate(|note| {
        if name == "C" {
            note.add_comment(value);
        } else if let Some(mark) = mark {
            note.add_mark(mark);
        } else if let ("V", Some(eval), Some(mover)) = (name, parse_decimal(value), mover) {
            note.eval.get_or_insert(flip_for_white(eval, mover));
        } else if let (MOVE_TIME, Some(time)) = (name, parse_time(value)) {
            note.time.get_or_insert(time);
        } else {
            note.tags.push(tag(name, value));
        }
    });
}

/// The text of a game that is UTF-8, or else in the character set that its `CA` names.
pub(crate) fn decode(game: &[u8]) -> Option<Cow<'_, str>> {
    str::from_utf8(game).ok().map(Cow::from).or_else(|| {
        let start = game.windows(3).position(|name| name == b"CA[")? + 3;
        let label = game[start..].split(|&byte| byte == b']').next()?;
        let encoding = Encoding::for_label(label).unwrap_or(UTF_8);
        encoding.decode_without_bom_handling_and_without_replacement(game)
    })
}

fn tokens(text: &str) -> Result<Vec<Token<'_>>, Error> {
    let begin = text.find('(').ok_or_else(|| Error::malformed("an SGF game begins with \"(\""))?;
    let cut_short = || Error::malformed("the game is cut short: it does not end with \")\"");
    let (mut rest, mut name) = (&text[begin..], "");
    let (mut tokens, mut depth) = (Vec::new(), 0);
    loop {
        rest = rest.trim_start();
        let mut length = 1;
        match rest.chars().next().ok_or_else(cut_short)? {
            '(' if depth == MAX_NESTING => return Err(too_deep()),
            '(' => {
                (depth, name) = (depth + 1, "");
                tokens.push(Token::Open);
            }
            ')' if depth == 1 && rest.contains("(;") => {
                return Err(Error::malformed("a second game follows the first"));
            }
            ')' if depth == 1 => return Ok(tokens),
            ')' => {
                (depth, name) = (depth - 1, "");
                tokens.push(Token::Close);
            }
            ';' => {
                name = "";
                tokens.push(Token::Node);
            }
            '[' if !name.is_empty() => {
                let value;
                (value, length) = read_value(rest).ok_or_else(cut_short)?;
                // Some programs leave out the `;` that begins a branch.
                if matches!(tokens.last(), Some(Token::Open | Token::Close)) {
                    tokens.push(Token::Node);
                }
                tokens.push(Token::Property(name, value));
            }
            'A'..='Z' => {
                length = rest.find(|it: char| !it.is_ascii_alphanumeric()).ok_or_else(cut_short)?;
                name = &rest[..length];
            }
            _ => return Err(Error::malformed(format!("{:?} is not SGF", excerpt(rest)))),
        }
        rest = &rest[length..];
    }
}

/// The text of a `[value]`, and the bytes that it takes with its brackets.
fn read_value(text: &str) -> Option<(Cow<'_, str>, usize)> {
    let end = text.bytes().position(|byte| matches!(byte, b']' | b'\\' | b'\r'))?;
    if text[end..].starts_with(']') {
        return Some((text[1..end].into(), end + 1));
    }
    let mut value = String::new();
    let mut symbols = text.char_indices().skip(1).peekable();
    loop {
        let (symbol, is_escaped) = match symbols.next()? {
            (end, ']') => return Some((value.into(), end + 1)),
            (_, '\\') => (symbols.next()?.1, true),
            (_, symbol) => (symbol, false),
        };
        if symbol == '\r' {
            symbols.next_if(|&(_, next)| next == '\n');
        }
        match symbol {
            '\r' | '\n' if is_escaped => {}
            '\r' => value.push('\n'),
            _ => value.push(symbol),
        }
    }
}

fn mover(name: &str) -> Option<Color> {
    match name {
        "B" | "b" => Some(Color::Black),
        "W" | "w" => Some(Color::White),
        _ => None,
    }
}

fn start_position<'a>(
    setup: impl Iterator<Item = (&'a str, &'a str)>,
    first_mover: Option<Color>,
    rows: RowOrder,
) -> Result<Position, Error> {
    let (mut black, mut white, mut side) = (Bitboard::EMPTY, Bitboard::EMPTY, None);
    let mut cleared = Bitboard::EMPTY;
    for (name, value) in setup {
        match name {
            "AE" => cleared |= parse_rectangle(value, rows)?,
            "AB" => black |= parse_rectangle(value, rows)?,
            "AW" => white |= parse_rectangle(value, rows)?,
            "PL" => side = parse_side(value.trim())?,
            _ => {}
        }
    }
    if (black | white).is_empty() {
        [black, white] =
            [Color::Black, Color::White].map(|color| Position::START.discs(color) & !cleared);
    } else {
        side = side.or(first_mover);
    }
    Position::new(black, white, side.unwrap_or(Color::Black))
        .ok_or_else(|| Error::malformed("AB and AW put two discs on one square"))
}

/// Reads a square, or two corners such as `aa:cb`.
fn parse_rectangle(text: &str, rows: RowOrder) -> Result<Bitboard, Error> {
    if text.is_empty() {
        return Ok(Bitboard::EMPTY);
    }
    let (from, to) = text.split_once(':').unwrap_or((text, text));
    let (from, to) = parse_square(from, rows).zip(parse_square(to, rows)).ok_or_else(|| {
        Error::malformed(format!("a starting disc is on {:?}, which is no square", excerpt(text)))
    })?;
    let is_between = |line: u8, a: u8, b: u8| (a.min(b)..=a.max(b)).contains(&line);
    let inside = Square::all()
        .filter(|square| is_between(square.column(), from.column(), to.column()))
        .filter(|square| is_between(square.row(), from.row(), to.row()));
    Ok(inside.fold(Bitboard::EMPTY, |set, square| set | square.bitboard()))
}

fn parse_square(text: &str, rows: RowOrder) -> Option<Square> {
    let index = |letter: u8| letter.to_ascii_lowercase().wrapping_sub(b'a');
    match *text.trim().as_bytes() {
        [column, row] if row.is_ascii_alphabetic() => match rows {
            RowOrder::Down => Square::new(index(column), index(row)),
            RowOrder::Up => Square::new(index(column), 7_u8.checked_sub(index(row))?),
        },
        _ => text.trim().parse().ok(),
    }
}

fn parse_move(text: &str, rows: RowOrder) -> Option<Move> {
    match text {
        "" | "tt" => Some(Move::Pass),
        _ => parse_square(text, rows).map(Move::Play).or_else(|| text.parse().ok()),
    }
}

/// Early versions of SGF number the colours.
fn parse_side(text: &str) -> Result<Option<Color>, Error> {
    match text {
        "" => Ok(None),
        "1" => Ok(Some(Color::Black)),
        "2" => Ok(Some(Color::White)),
        _ => crate::side::color(text).map(Some).ok_or_else(|| {
            Error::malformed(format!("PL gives the move to {:?}, not to B or W", excerpt(text)))
        }),
    }
}
