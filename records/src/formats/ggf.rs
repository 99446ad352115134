//! GGF, the format of the GGS server and of NBoard: `(;GM[Othello]BO[8 …]B[f5]W[d6//1.5];)`.

use std::fmt;

use outflank_board::{Color, Move, Position, Square};

use super::percent;
use crate::error::{Error, excerpt};
use crate::note::{MoveNote, Tag};
use crate::number::{parse_decimal, parse_rating};
use crate::record::{Record, known, on_one_line};
use crate::result::{Ending, GameResult};
use crate::result_text::{self, Statement};
use crate::time_control::{TimeControl, parse_time};
use crate::{side, variant};

/// NBoard refuses a game with a tag that it does not know, but skips any number of comments. So
/// what GGF has no tag for goes into a comment that begins with one of these.
const EVENT: &str = "Event: ";
const ENDING: &str = "Ending: ";
const RESULT: &str = "Result: ";
const IMPOSED_MOVES: &str = "Imposed moves: ";
const CLOCKS: [&str; 2] = ["Black's clock: ", "White's clock: "];
const EXTRAS: [&str; 6] = [EVENT, ENDING, RESULT, IMPOSED_MOVES, CLOCKS[0], CLOCKS[1]];

/// The tags that a record has fields for. The others are kept as they are.
const INTERPRETED: [&str; 17] = [
    "GM", "TY", "BO", "B", "W", "CO", "EV", "PC", "DT", "PB", "PW", "RB", "RW", "TI", "TB", "TW",
    "RE",
];

/// Reads one game. Text around it is ignored.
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
    let text = |value: Option<&str>| known(&percent::decode(value?));
    (record.event, record.site) = (text(tag("EV").or(extra(EVENT))), text(tag("PC")));
    record.date = text(tag("DT"));
    let remarks: Vec<_> = comments().filter(|comment| !is_extra(comment)).collect();
    record.comment = text(Some(&remarks.join(" ")));
    for (color, [name, rating, clock, exact_clock]) in [
        (Color::Black, ["PB", "RB", "TB", CLOCKS[0]]),
        (Color::White, ["PW", "RW", "TW", CLOCKS[1]]),
    ] {
        let rating = record.read_field("rating", tag(rating), parse_rating);
        let clock = extra(exact_clock).or(tag(clock)).or(tag("TI"));
        let clock = record.read_field("clock", clock, TimeControl::from_ggf);
        let player = record.player_mut(color);
        (player.name, player.rating) = (text(tag(name)), rating.filter(|&it| it != 0.0));
        player.clock = clock.filter(|clock| !clock.is_zero());
    }
    let komi = record.read_field("komi", tag("KM"), parse_decimal).unwrap_or(0.0);
    let statements = [
        result_text::read_field(&mut record, extra(ENDING)),
        result_text::read_field(&mut record, extra(RESULT)),
        record.read_field("result", tag("RE"), |text| parse_result(text, komi)),
    ];
    result_text::set_merged_result(&mut record, statements);
    record.set_imposed_moves(extra(IMPOSED_MOVES).and_then(|it| it.parse().ok()).unwrap_or(0));

    for &(name, value) in &tags {
        if let Some(color) =
            ["B", "b", "W", "w"].contains(&name).then(|| side::color(name)).flatten()
        {
            let (mv, note) = parse_move(value).ok_or_else(|| record.not_a_move(value))?;
            record.replay(Some(color), mv)?;
            record.add_to_last_note(&note);
            let mut extras = value.split('/').skip(1);
            record.read_field("evaluation", extras.next(), |_| note.eval);
            record.read_field("move time", extras.next(), |_| note.time);
        } else if !INTERPRETED.iter().any(|it| name.eq_ignore_ascii_case(it)) {
            record.tags.push(Tag::new(name, value));
        }
    }
    Ok(record)
}

/// Reads `move[/eval[/time]]`, which NBoard also sends on its own. An evaluation or a time that
/// cannot be read is left out.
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
    variant::check_size(numbers.find(|number| !number.is_empty()).unwrap_or_default())?;
    if kind.contains(['a', 'A']) {
        return Err(Error::Unsupported("anti-Othello".into()));
    } else if kind.contains(|it: char| it.is_alphabetic() && !"skrbwSKRBWx".contains(it)) {
        return Err(Error::Unsupported(format!("the type of game {:?}", excerpt(kind))));
    }
    Ok(())
}

fn parse_board(text: &str) -> Result<Position, Error> {
    let text = text.trim_start();
    let board = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    variant::check_size(&text[..text.len() - board.len()])?;
    Ok(board.parse()?)
}

fn parse_result(text: &str, komi: f64) -> Option<Statement> {
    let (margin, mark) = text.split_once(':').unwrap_or((text, ""));
    let (ending, komi) = match mark.trim() {
        "r" | "R" => (Ending::Resignation, 0.0),
        "t" | "T" => (Ending::Timeout, 0.0),
        "s" | "S" => (Ending::Agreement, komi),
        "" => (Ending::Normal, komi),
        _ => return Statement::parse(text, &Record::default()),
    };
    let Some(margin) = parse_decimal(margin) else {
        return Statement::parse(text, &Record::default());
    };
    let margin = (margin + komi).round();
    // Edax marks an unfinished game with -127.
    if margin.abs() > 64.0 {
        return (margin == -127.0).then(Statement::default);
    }
    let result = GameResult::scored(margin as i32, ending);
    // A resignation or a loss on time is scored as 64 discs by convention, so that is no real
    // margin.
    let winner = result.winner().filter(|_| ending.is_off_board() && margin.abs() == 64.0);
    Some(winner.map_or(result, |winner| GameResult::won_by(winner, ending)).into())
}

/// Other programs end a value at its first `]`, and NBoard's database ends a game at the first
/// `;)`.
fn escape(text: &str) -> String {
    let is_special = |rest: &str| rest.starts_with(['[', ']']) || rest.starts_with(";)");
    let text = percent::encode(&on_one_line(text), is_special);
    if is_extra(&text) { text.replacen(':', "%3A", 1) } else { text }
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
    let result = record.result();
    let text = result.map_or("?".into(), result_text);
    // What `RE` cannot express goes into comments, unless the final position shows it.
    let said = parse_result(&text, 0.0).and_then(|statement| statement.result);
    let result = result.filter(|&result| Some(result) != record.result_on_board());
    let unmarked = result
        .map(GameResult::ending)
        .filter(|&it| it != said.map_or(Ending::Normal, GameResult::ending));
    let uncounted =
        result.map(GameResult::short).filter(|it| Some(it) != said.map(GameResult::short).as_ref());
    let inexact =
        |clock: Option<TimeControl>| clock.filter(|&clock| clock.in_whole_seconds() != clock);
    for (prefix, text) in [
        (EVENT, event.as_deref().map(escape)),
        (ENDING, unmarked.map(|ending| ending.word().into())),
        (RESULT, uncounted),
        (IMPOSED_MOVES, Some(record.imposed_moves()).filter(|&it| it > 0).map(|it| it.to_string())),
        (CLOCKS[0], inexact(black.clock).map(TimeControl::to_ggf)),
        (CLOCKS[1], inexact(white.clock).map(TimeControl::to_ggf)),
    ] {
        write_tag(f, "CO", text.map(|text| format!("{prefix}{text}")))?;
    }
    write_tag(f, "RB", black.rating)?;
    write_tag(f, "RW", white.rating)?;
    let [black_clock, white_clock] =
        [black, white].map(|it| it.clock.map(TimeControl::in_whole_seconds));
    if black_clock == white_clock {
        write_tag(f, "TI", black_clock.map(TimeControl::to_ggf))?;
    } else {
        write_tag(f, "TB", black_clock.map(TimeControl::to_ggf))?;
        write_tag(f, "TW", white_clock.map(TimeControl::to_ggf))?;
    }
    write!(f, "TY[8]RE[{text}]")
}

fn write_tag(
    f: &mut fmt::Formatter<'_>,
    name: &str,
    value: Option<impl fmt::Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, "{name}[{value}]"))
}

/// GGF needs a margin. A loss off the board has 64 by convention, and any other win without a
/// margin cannot be written.
fn result_text(result: GameResult) -> String {
    let mark = match result.ending() {
        Ending::Timeout => ":t",
        ending if ending.is_off_board() => ":r",
        _ => "",
    };
    let wipeout = if result.winner() == Some(Color::Black) { 64 } else { -64 };
    let score = result.score(Color::Black).or((!mark.is_empty()).then_some(wipeout));
    score.map_or("?".into(), |score| format!("{score:+}.000{mark}"))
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
