//! SGF, with squares spelled `f5` or `fe`: `(;GM[2]SZ[8];B[f5];W[d6])`.

use std::{borrow::Cow, fmt};

use encoding_rs::{Encoding, WINDOWS_1252};
use outflank_board::{Bitboard, Color, Move, Position, Square};

use crate::clock::parse_decimal;
use crate::error::excerpt;
use crate::record::{known, on_one_line};
use crate::{Ending, Error, GameResult, MoveNote, Record, date, ggf};

/// A line of play with a variation at every move and pass nests about 120 deep.
const MAX_NESTING: usize = 1000;

/// A property's name with one of its values.
type Property<'a> = (&'a str, String);

/// Reads the main line of one game tree.
pub fn parse(text: &str) -> Result<Record, Error> {
    let properties = main_line(text)?;
    let get = |wanted| properties.iter().find(|(name, _)| *name == wanted).map(|(_, it)| it.trim());
    match get("GM") {
        None | Some("2") => Error::check_size(get("SZ").unwrap_or_default())?,
        Some("1") => return Err(Error::Unsupported("Go (GM[1])".into())),
        Some(game) => return Err(Error::Unsupported(format!("SGF game {:?}", excerpt(game)))),
    }
    // GoGui counts rows from the bottom. The start is not its own mirror image, so the rules can
    // show that a game from it was written the other way than its program suggests.
    let is_gogui = get("AP").is_some_and(|program| program.to_lowercase().contains("gogui"));
    let (usual, other) = if is_gogui { (Rows::Up, Rows::Down) } else { (Rows::Down, Rows::Up) };
    let is_proof =
        |it: &Record| it.game().start() == Position::START && it.game().history().len() >= 2;
    let mut record = replay(&properties, usual)
        .or_else(|error| replay(&properties, other).ok().filter(is_proof).ok_or(error))?;

    let field = |name| known(get(name)?);
    (record.event, record.site) = (field("EV"), field("PC"));
    (record.date, record.comment) = (field("DT"), field("GC"));
    (record.black.name, record.white.name) = (field("PB"), field("PW"));
    record.black.rating = get("BR").and_then(parse_decimal);
    record.white.rating = get("WR").and_then(parse_decimal);
    record.set_result(get("RE").and_then(parse_result));
    record.set_imposed_moves(get("IM").and_then(|count| count.parse().ok()).unwrap_or(0));
    Ok(record)
}

/// The direction in which a row's letter counts, when a square is spelled with two letters.
#[derive(Clone, Copy)]
enum Rows {
    Down,
    Up,
}

fn replay(properties: &[Property], rows: Rows) -> Result<Record, Error> {
    let first_move = properties.iter().position(|(name, _)| mover(name).is_some());
    let (setup, play) = properties.split_at(first_move.unwrap_or(properties.len()));
    let first_mover = play.first().and_then(|(name, _)| mover(name));
    let mut record = Record::from(start_position(setup, first_mover, rows)?);
    for (name, value) in play {
        if let Some(color) = mover(name) {
            let mv = parse_move(value.trim(), rows).ok_or_else(|| record.not_a_move(value))?;
            record.replay(Some(color), mv, MoveNote::default())?;
        } else if matches!(*name, "AB" | "AW" | "AE") {
            return Err(Error::malformed(format!("{name} changes the board after the first move")));
        }
    }
    Ok(record)
}

/// SGF names its character set in `CA`, and is Latin-1 without it, where it is not UTF-8.
pub(crate) fn decode(tree: &[u8]) -> Cow<'_, str> {
    str::from_utf8(tree).map(Cow::from).unwrap_or_else(|_| {
        let text = String::from_utf8_lossy(tree);
        let label = text.split_once("CA[").and_then(|(_, rest)| rest.split(']').next());
        let encoding = label.and_then(|label| Encoding::for_label(label.as_bytes()));
        encoding.unwrap_or(WINDOWS_1252).decode(tree).0
    })
}

/// The properties up to the first `)`: the main line takes the first branch everywhere, so it is
/// complete before any variation begins.
fn main_line(text: &str) -> Result<Vec<Property<'_>>, Error> {
    let begin = text.find('(').ok_or_else(|| Error::malformed("an SGF game begins with \"(\""))?;
    let cut_short = || Error::malformed("the game is cut short: it does not end with \")\"");
    let (mut rest, mut name) = (&text[begin..], "");
    let (mut properties, mut depth, mut on_main_line) = (Vec::new(), 0, true);
    loop {
        rest = rest.trim_start();
        let mut length = 1;
        match rest.chars().next().ok_or_else(cut_short)? {
            '(' if depth == MAX_NESTING => {
                return Err(Error::malformed(format!("variations nest over {MAX_NESTING} deep")));
            }
            '(' => (depth, name) = (depth + 1, ""),
            ')' if depth == 1 => return Ok(properties),
            ')' => (depth, on_main_line) = (depth - 1, false),
            ';' => name = "",
            '[' if !name.is_empty() => {
                let value;
                (value, length) = read_value(rest).ok_or_else(cut_short)?;
                properties.extend(on_main_line.then_some((name, value)));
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
fn read_value(text: &str) -> Option<(String, usize)> {
    let mut value = String::new();
    let mut symbols = text.char_indices().skip(1).peekable();
    loop {
        match symbols.next()? {
            (end, ']') => return Some((value, end + 1)),
            (_, '\\') => match symbols.next()?.1 {
                '\r' => _ = symbols.next_if(|&(_, next)| next == '\n'),
                '\n' => {}
                protected => value.push(protected),
            },
            (_, symbol) => value.push(symbol),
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

fn start_position(
    setup: &[Property],
    first_mover: Option<Color>,
    rows: Rows,
) -> Result<Position, Error> {
    let (mut black, mut white, mut side) = (Bitboard::EMPTY, Bitboard::EMPTY, None);
    let mut cleared = Bitboard::EMPTY;
    for (name, value) in setup {
        match *name {
            "AE" => cleared |= parse_rectangle(value, rows).unwrap_or(Bitboard::EMPTY),
            "AB" => black |= parse_rectangle(value, rows)?,
            "AW" => white |= parse_rectangle(value, rows)?,
            "PL" => side = mover(value.trim()),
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
fn parse_rectangle(text: &str, rows: Rows) -> Result<Bitboard, Error> {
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

fn parse_square(text: &str, rows: Rows) -> Option<Square> {
    let index = |letter: u8| letter.to_ascii_lowercase().wrapping_sub(b'a');
    match *text.trim().as_bytes() {
        [column, row] if row.is_ascii_alphabetic() => match rows {
            Rows::Down => Square::new(index(column), index(row)),
            Rows::Up => Square::new(index(column), 7_u8.checked_sub(index(row))?),
        },
        _ => text.trim().parse().ok(),
    }
}

fn parse_move(text: &str, rows: Rows) -> Option<Move> {
    match text {
        "" | "tt" => Some(Move::Pass),
        _ => parse_square(text, rows).map(Move::Play).or_else(|| text.parse().ok()),
    }
}

pub(crate) fn parse_result(text: &str) -> Option<GameResult> {
    // A game without `GM` may be GGF, whose result is Black's margin.
    if text.starts_with(['+', '-']) {
        return ggf::parse_result(text, 0.0);
    }
    let Some((winner, how)) = text.split_once('+') else {
        let is_draw = parse_decimal(text) == Some(0.0) || text.eq_ignore_ascii_case("draw");
        return is_draw.then(|| GameResult::scored(0, Ending::Normal));
    };
    let winner = mover(winner)?;
    if let Some(margin) = parse_decimal(how) {
        let score = if winner == Color::Black { margin } else { -margin };
        return Some(GameResult::scored(score.round() as i32, Ending::Normal));
    }
    let ending = match how.bytes().next().map(|initial| initial.to_ascii_uppercase()) {
        Some(b'R') => Ending::Resignation,
        Some(b'T') => Ending::Timeout,
        Some(b'F') => Ending::Forfeit,
        _ => Ending::Normal,
    };
    Some(GameResult::won_by(winner, ending))
}

/// A game on one line, with no line end. Squares are spelled `f5`. Edax stops reading at a written
/// pass, so only one that ends the record, and cannot be inferred, is written.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_str("(;FF[4]GM[2]CA[UTF-8]SZ[8]")?;
        write_header(f, record)?;
        let start = record.game().start();
        for color in [Color::Black, Color::White] {
            if !start.discs(color).is_empty() {
                write!(f, "A{}", initial(color))?;
            }
            start.discs(color).into_iter().try_for_each(|square| write!(f, "[{square}]"))?;
        }
        // A game that sets up no disc would have the standard start.
        if start.empties() == 64 {
            f.write_str("AE[d4][e4][d5][e5]")?;
        }
        write!(f, "PL[{}]", initial(start.side()))?;
        let history = record.game().history();
        for (index, (position, mv)) in history.iter().enumerate() {
            match mv {
                Move::Play(square) => write!(f, ";{}[{square}]", initial(position.side()))?,
                Move::Pass if index + 1 < history.len() => {}
                Move::Pass => write!(f, ";{}[PA]", initial(position.side()))?,
            }
        }
        f.write_str(")")
    })
}

fn write_header(f: &mut fmt::Formatter<'_>, record: &Record) -> fmt::Result {
    for (name, text) in [
        ("EV", &record.event),
        ("PC", &record.site),
        ("DT", &record.date.as_deref().map(date::for_sgf)),
        ("PB", &record.black.name),
        ("PW", &record.white.name),
        ("BR", &record.black.rating.map(|rating| rating.to_string())),
        ("WR", &record.white.rating.map(|rating| rating.to_string())),
        ("RE", &record.result().map(result_text)),
        ("GC", &record.comment),
        ("IM", &Some(record.imposed_moves()).filter(|&count| count > 0).map(|it| it.to_string())),
    ] {
        if let Some(text) = text {
            write!(f, "{name}[{}]", on_one_line(text).replace('\\', "\\\\").replace(']', "\\]"))?;
        }
    }
    Ok(())
}

fn result_text(result: GameResult) -> String {
    let Some(winner) = result.winner() else { return "0".into() };
    let how = match result.ending() {
        Ending::Resignation => "R".into(),
        Ending::Timeout => "T".into(),
        Ending::Forfeit => "F".into(),
        _ => result.score(winner).map(|margin| margin.to_string()).unwrap_or_default(),
    };
    format!("{}+{how}", initial(winner))
}

fn initial(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}
