//! GGF, the format of the GGS server and of NBoard: `(;GM[Othello]BO[8 …]B[f5]W[d6//1.5];)`.

use std::fmt;

use outflank_board::{Color, Move, Position, Square};

use crate::clock::{parse_decimal, parse_time};
use crate::error::excerpt;
use crate::record::{known, on_one_line};
use crate::{Clock, Ending, Error, GameResult, MoveNote, Record, sgf};

/// NBoard refuses a game with a tag that it does not know, but skips any number of comments. So what
/// GGF has no tag for goes into a comment that begins with one of these.
const EVENT: &str = "Event: ";
const ENDING: &str = "Ending: ";
const IMPOSED_MOVES: &str = "Imposed moves: ";
const CLOCKS: [&str; 2] = ["Black's clock: ", "White's clock: "];
const EXTRAS: [&str; 5] = [EVENT, ENDING, IMPOSED_MOVES, CLOCKS[0], CLOCKS[1]];

/// Reads one game. Text around it, unknown tags and unreadable times or evaluations are ignored.
pub fn parse(text: &str) -> Result<Record, Error> {
    let tags = tags(text)?;
    let tag = |wanted: &str| {
        tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
    };
    check_game_type(tag("GM").unwrap_or_default(), tag("TY").unwrap_or_default())?;
    let mut record = Record::from(tag("BO").map_or(Ok(Position::START), parse_board)?);

    let comments =
        || tags.iter().filter(|(name, _)| name.eq_ignore_ascii_case("CO")).map(|it| it.1);
    let extra = |prefix| comments().find_map(|comment| comment.strip_prefix(prefix));
    let text = |value: Option<&str>| known(&unescape(value?));
    (record.event, record.site) = (text(tag("EV").or(extra(EVENT))), text(tag("PC")));
    record.date = text(tag("DT"));
    record.comment = text(comments().find(|comment| !is_extra(comment)));
    for (player, [name, rating, clock, exact_clock]) in [
        (&mut record.black, ["PB", "RB", "TB", CLOCKS[0]]),
        (&mut record.white, ["PW", "RW", "TW", CLOCKS[1]]),
    ] {
        player.name = text(tag(name));
        player.rating = tag(rating).and_then(parse_decimal);
        player.clock = extra(exact_clock).or(tag(clock)).or(tag("TI")).and_then(Clock::parse);
    }
    let komi = tag("KM").and_then(parse_decimal).unwrap_or(0.0);
    let result = tag("RE").and_then(|result| parse_result(result, komi));
    let ending = extra(ENDING).map(Ending::from_words);
    record.set_result(result.map(|result| ending.map_or(result, |it| result.ended_by(it))));
    record.set_imposed_moves(extra(IMPOSED_MOVES).and_then(|it| it.parse().ok()).unwrap_or(0));

    for &(name, value) in &tags {
        let color = match name {
            "B" | "b" => Color::Black,
            "W" | "w" => Color::White,
            _ => continue,
        };
        let (mv, note) = parse_move(value).ok_or_else(|| record.not_a_move(value))?;
        record.replay(Some(color), mv, note)?;
    }
    Ok(record)
}

/// Reads `move[/eval[/time]]`, which NBoard also sends on its own. Only the move must be sound.
pub fn parse_move(text: &str) -> Option<(Move, MoveNote)> {
    let mut parts = text.split('/');
    let mv = parts.next()?.trim().parse().ok()?;
    let eval = parts.next().and_then(parse_decimal);
    Some((mv, MoveNote::new(eval, parts.next().and_then(parse_time))))
}

/// The names and values between `(;` and `;)`.
fn tags(text: &str) -> Result<Vec<(&str, &str)>, Error> {
    let (_, mut rest) =
        text.split_once("(;").ok_or_else(|| Error::malformed("a GGF game begins with \"(;\""))?;
    let mut tags = Vec::new();
    loop {
        rest = rest.trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace());
        if rest.starts_with(')') {
            return Ok(tags);
        }
        let cut_short = || Error::malformed("the game is cut short: it does not end with \";)\"");
        let (name, after) = split_name(rest).ok_or_else(|| match rest.contains(')') {
            true => Error::malformed(format!("{:?} is not a GGF tag", excerpt(rest))),
            false => cut_short(),
        })?;
        // NBoard does not escape names, so a `]` ends a value only where the game can go on.
        let end = after.match_indices(']').map(|(end, _)| end).find(|end| {
            let next = after[end + 1..].trim_start();
            next.starts_with([';', ')']) || split_name(next).is_some()
        });
        let end = end.ok_or_else(cut_short)?;
        tags.push((name, &after[..end]));
        rest = &after[end + 1..];
    }
}

/// Splits `NAME[rest`.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_alphanumeric())?);
    Some((name, rest.trim_start().strip_prefix('[')?)).filter(|_| !name.is_empty())
}

/// Komi, paired and random-start games follow the usual rules, and so are accepted.
fn check_game_type(game: &str, kind: &str) -> Result<(), Error> {
    if !["", "othello", "reversi"].iter().any(|name| game.trim().eq_ignore_ascii_case(name)) {
        return Err(Error::Unsupported(format!("the game {:?}", excerpt(game))));
    }
    let mut numbers = kind.split(|symbol: char| !symbol.is_ascii_digit());
    Error::check_size(numbers.find(|number| !number.is_empty()).unwrap_or_default())?;
    if kind.contains(['a', 'A']) {
        return Err(Error::Unsupported("anti-Othello".into()));
    }
    Ok(())
}

fn parse_board(text: &str) -> Result<Position, Error> {
    let text = text.trim_start();
    let board = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    Error::check_size(&text[..text.len() - board.len()])?;
    Ok(board.parse()?)
}

pub(crate) fn parse_result(text: &str, komi: f64) -> Option<GameResult> {
    // A game without `GM` may be SGF, whose result names the winner.
    if text.starts_with(['B', 'W']) {
        return sgf::parse_result(text);
    }
    let (margin, mark) = text.split_once(':').unwrap_or((text, ""));
    let (ending, komi) = match mark.trim() {
        "r" | "R" => (Ending::Resignation, 0.0),
        "t" | "T" => (Ending::Timeout, 0.0),
        "s" | "S" => (Ending::Agreement, komi),
        _ => (Ending::Normal, komi),
    };
    // Edax marks an unfinished game with -127.
    let margin = (parse_decimal(margin)? + komi).round();
    (margin.abs() <= 64.0).then(|| GameResult::scored(margin as i32, ending))
}

/// GGF has no escapes, and other programs end a value at its first `]`. Percent codes keep a game
/// readable for them and give us the text back. A `%` is coded only where it could be misread.
fn escape(text: &str) -> String {
    let text =
        on_one_line(text).replace("%25", "%2525").replace("%5", "%255").replace("%3", "%253");
    // NBoard's database ends a game at the first `;)`, even in a name.
    let text = text.replace('[', "%5B").replace(']', "%5D").replace(";)", "%3B)");
    if is_extra(&text) { text.replacen(':', "%3A", 1) } else { text }
}

fn unescape(text: &str) -> String {
    let codes = [("%5D", "]"), ("%5B", "["), ("%3B", ";"), ("%3A", ":"), ("%25", "%")];
    match text.contains('%') {
        true => codes.iter().fold(text.into(), |text, (code, symbol)| text.replace(code, symbol)),
        false => text.into(),
    }
}

fn is_extra(comment: &str) -> bool {
    EXTRAS.iter().any(|prefix| comment.starts_with(prefix))
}

/// A game on one line, with no line end.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_str("(;GM[Othello]")?;
        write_header(f, record)?;
        write_board(f, record.game().start())?;
        for (&(position, mv), note) in record.game().history().iter().zip(record.notes()) {
            f.write_str(if position.side() == Color::Black { "B[" } else { "W[" })?;
            write_move(f, mv, note)?;
            f.write_str("]")?;
        }
        f.write_str(";)")
    })
}

fn write_header(f: &mut fmt::Formatter<'_>, record: &Record) -> fmt::Result {
    let Record { black, white, site, event, date, comment, .. } = record;
    for (name, text) in
        [("PC", site), ("DT", date), ("PB", &black.name), ("PW", &white.name), ("CO", comment)]
    {
        write_tag(f, name, text.as_deref().map(escape))?;
    }
    let ending = record.result().map(GameResult::ending);
    let unmarked = ending.filter(|ending| matches!(ending, Ending::Agreement | Ending::Forfeit));
    let inexact = |clock: Option<Clock>| clock.filter(|&clock| clock.in_whole_seconds() != clock);
    for (prefix, text) in [
        (EVENT, event.as_deref().map(escape)),
        (ENDING, unmarked.map(|ending| ending.word().into())),
        (IMPOSED_MOVES, Some(record.imposed_moves()).filter(|&it| it > 0).map(|it| it.to_string())),
        (CLOCKS[0], inexact(black.clock).map(|clock| clock.to_string())),
        (CLOCKS[1], inexact(white.clock).map(|clock| clock.to_string())),
    ] {
        write_tag(f, "CO", text.map(|text| format!("{prefix}{text}")))?;
    }
    write_tag(f, "RB", black.rating)?;
    write_tag(f, "RW", white.rating)?;
    let [black_clock, white_clock] = [black, white].map(|it| it.clock.map(Clock::in_whole_seconds));
    if black_clock == white_clock {
        write_tag(f, "TI", black_clock)?;
    } else {
        write_tag(f, "TB", black_clock)?;
        write_tag(f, "TW", white_clock)?;
    }
    write!(f, "TY[8]RE[{}]", record.result().map_or("?".into(), result_text))
}

fn write_tag(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    value: Option<impl fmt::Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, "{name}[{value}]"))
}

/// GGF needs a margin, so a win without one is written as a resignation by 64 discs.
fn result_text(result: GameResult) -> String {
    let score = result.score(Color::Black);
    let mark = match result.ending() {
        Ending::Timeout => ":t",
        Ending::Normal | Ending::Agreement if score.is_some() => "",
        _ => ":r",
    };
    let wipeout = if result.winner() == Some(Color::Black) { 64 } else { -64 };
    format!("{:+}.000{mark}", score.unwrap_or(wipeout))
}

fn write_board(f: &mut fmt::Formatter<'_>, position: Position) -> fmt::Result {
    let symbol = |color| if color == Color::Black { '*' } else { 'O' };
    let mut rows = String::with_capacity(72);
    for square in Square::all() {
        rows.extend((square.column() == 0).then_some(' '));
        rows.push(position.disc_at(square).map_or('-', symbol));
    }
    write!(f, "BO[8{rows} {}]", symbol(position.side()))
}

fn write_move(f: &mut fmt::Formatter<'_>, mv: Move, note: &MoveNote) -> fmt::Result {
    match mv {
        Move::Play(square) => write!(f, "{square}")?,
        Move::Pass => f.write_str("PA")?,
    }
    match note.eval {
        Some(eval) => write!(f, "/{eval:.2}")?,
        None if note.time.is_some() => f.write_str("/")?,
        None => {}
    }
    note.time.map_or(Ok(()), |time| write!(f, "/{:.3}", time.as_secs_f64()))
}
