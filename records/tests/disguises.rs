//! Random games and boards in random disguises. Each reads as the clean one, or is refused.

mod common;

use common::*;
use outflank_board::{Color, Game, Move, Position, Square};
use outflank_records::Reader;
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

const ROUNDS: usize = 1500;

fn pick<'a>(rng: &mut StdRng, choices: &[&'a str]) -> &'a str {
    choices.choose(rng).unwrap()
}

fn full_width(text: &str) -> String {
    let widen = |symbol: char| match symbol.is_ascii_alphanumeric() {
        true => char::from_u32(u32::from(symbol) + 0xfee0).unwrap(),
        false => symbol,
    };
    text.chars().map(widen).collect()
}

fn labelled(rng: &mut StdRng, text: &str) -> String {
    let before = [
        "",
        "",
        "- ",
        "* ",
        "• ",
        "17,",
        "Line one: ",
        "棋譜：",
        "#4 ",
        "A1\t",
        "Ada vs Bo | ",
        "\"",
    ];
    let after =
        ["", "", " 33-31", "\t12", ",Ada,Bo", " (rapid)", " # seen in 2020", " | 2024-03-09", "\""];
    format!("{}{text}{}", pick(rng, &before), pick(rng, &after))
}

fn move_list(rng: &mut StdRng, game: &Game) -> String {
    let separator =
        pick(rng, &["", "", " ", ", ", "-", "/", "\t", "→", "、", ";", " > ", "_", "."]);
    let pass = pick(rng, &["", "pass", "PA", "--"]);
    let is_numbered = separator == " " && rng.random();
    let moves = game.moves().filter(|mv| *mv != Move::Pass || !pass.is_empty());
    let names: Vec<_> = (0..)
        .zip(moves)
        .map(|(index, mv)| {
            let number = if is_numbered && index % 2 == 0 {
                format!("{}. ", index / 2 + 1)
            } else {
                "".into()
            };
            number + &mv.square().map_or(pass.into(), |square| square.to_string())
        })
        .collect();
    let width = *[99, 99, 99, 20, 10, 2, 1].choose(rng).unwrap();
    let lines: Vec<_> = names.chunks(width).map(|line| line.join(separator)).collect();
    let text = lines.join("\n");
    let text = [text.clone(), text.to_uppercase(), full_width(&text)].choose(rng).unwrap().clone();
    labelled(rng, &text)
}

/// Eight rows of cells, with or without coordinates and borders.
fn grid(rng: &mut StdRng, cell: impl Fn(Square) -> String, separators: &[&str]) -> String {
    let (separator, has_coordinates) = (pick(rng, separators), rng.random());
    let is_upside_down = has_coordinates && rng.random_ratio(1, 4);
    let border = if separator == " | " && rng.random() { "+---+---+---+---+---+\n" } else { "" };
    let mut text = if has_coordinates { "  a b c d e f g h\n".into() } else { String::new() };
    for row in (0..8).map(|row| if is_upside_down { 7 - row } else { row }) {
        let cells: Vec<_> = (0..8).map(|column| cell(Square::new(column, row).unwrap())).collect();
        let gap = if separator.is_empty() { " " } else { separator };
        let number = if has_coordinates { format!("{}{gap}", row + 1) } else { String::new() };
        text += &format!("{border}{number}{}\n", cells.join(separator));
    }
    text + border
}

fn disguised_game(rng: &mut StdRng, game: &Game) -> String {
    let squares: Vec<_> = game.moves().filter_map(Move::square).collect();
    let plain: String = squares.iter().map(Square::to_string).collect();
    match rng.random_range(0..10) {
        0 => {
            let blank = pick(rng, &[".", "--", "00"]);
            let cell = |square| match squares.iter().position(|&it| it == square) {
                Some(index) => format!("{:02}", index + 1),
                None => match Position::START.disc_at(square) {
                    Some(color) => if color == Color::Black { "##" } else { "()" }.into(),
                    None => blank.into(),
                },
            };
            grid(rng, cell, &[" ", " | ", "\t", ","])
        }
        1 => {
            let name = |mv: Move| mv.square().map_or("-".into(), |square| square.to_string());
            let moves: Vec<_> =
                game.moves().map(|mv| format!("{{\"m\":\"{}\"}}", name(mv))).collect();
            format!("{{\"position\":{{\"moves\":[{}]}}}}", moves.join(pick(rng, &[",", ",\n"])))
        }
        2 => format!("{plain}\nBlack: Ada\nWhite: Bo\nNotes:"),
        _ => move_list(rng, game),
    }
}

fn disguised_board(rng: &mut StdRng, position: Position) -> String {
    let symbols =
        *[["X", "O", "-"], ["*", "O", "."], ["b", "w", "."], ["●", "○", "・"]].choose(rng).unwrap();
    let symbol = |color: Option<Color>| symbols[color.map_or(2, |color| color as usize)];
    let cell = |square| symbol(position.disc_at(square)).to_owned();
    let (side, name) = (symbol(Some(position.side())), position.side());
    if rng.random_ratio(1, 3) {
        let rows = grid(rng, cell, &["", " ", " | ", "\t"]);
        return match rng.random() {
            true => format!("{rows}{name} to move"),
            false => format!("{rows}Turn: {side}"),
        };
    }
    let rows: Vec<String> =
        (0..8).map(|row| (0..8).map(|it| cell(Square::new(it, row).unwrap())).collect()).collect();
    let sides = [side.into(), format!(" {side}"), format!(",{name}"), format!(" ({name} to move)")];
    let text = rows.join(pick(rng, &["", "", " ", "/"])) + sides.choose(rng).unwrap();
    labelled(rng, &text)
}

/// Reads a file of disguised records. It may be refused, but what is read must be the clean ones.
fn is_read(rng: &mut StdRng, records: &[String], clean: &[String]) -> bool {
    let title = pick(rng, &["", "", "Club night\n", "\u{feff}Games of 2024\n=====\n\n"]);
    let text = format!("{title}{}\n", records.join(pick(rng, &["\n", "\n\n"])));
    let text = text.replace('\n', pick(rng, &["\n", "\r\n"]));
    let read: Result<Vec<_>, _> = Reader::from_bytes(&text).unwrap().map(|(_, it)| it).collect();
    let Ok(read) = read.inspect_err(|error| println!("{error}:\n{text}")) else { return false };
    assert_eq!(read.iter().map(moves).collect::<Vec<_>>(), clean, "{text}");
    assert!(read.iter().all(|record| record.expected.score.is_none()), "{text}");
    true
}

fn count_read(seed: u64, mut sample: impl FnMut(&mut StdRng) -> (String, Game)) -> usize {
    let rng = &mut StdRng::seed_from_u64(seed);
    let is_round_read = |_: &usize| {
        let (texts, games): (Vec<_>, Vec<_>) =
            (0..rng.random_range(1..3)).map(|_| sample(rng)).unzip();
        let clean: Vec<_> = games.into_iter().map(|game| moves(&game.into())).collect();
        is_read(rng, &texts, &clean)
    };
    (0..ROUNDS).filter(is_round_read).count()
}

#[test]
fn a_disguised_game_never_reads_as_another() {
    let read = count_read(1, |rng| {
        let length = *[6, 13, 30, 99].choose(rng).unwrap();
        let game = random_game(rng, Position::START, length);
        (disguised_game(rng, &game), game)
    });
    assert!(read > ROUNDS * 98 / 100, "only {read} of {ROUNDS} were read");
}

#[test]
fn a_disguised_board_never_reads_as_another() {
    let read = count_read(2, |rng| {
        let length = rng.random_range(0..70);
        let position = random_game(rng, Position::START, length).position();
        (disguised_board(rng, position), Game::new(position))
    });
    assert!(read > ROUNDS * 98 / 100, "only {read} of {ROUNDS} were read");
}

/// One move is spoiled, so that no reading of the text is right.
#[test]
fn a_mistyped_game_is_never_accepted() {
    let rng = &mut StdRng::seed_from_u64(3);
    for _ in 0..ROUNDS {
        let game = random_game(rng, Position::START, 20);
        let mut names: Vec<_> =
            game.moves().filter_map(Move::square).map(|it| it.to_string()).collect();
        let spoiled = rng.random_range(0..names.len());
        names[spoiled] = pick(rng, &["d4", "e5", "c9", "a0", "f55"]).into();
        let text = names.join(pick(rng, &["", " ", ",", "-", "\t"]));
        let text = labelled(rng, &text);
        assert!(Reader::from_bytes(&text).unwrap().any(|(_, it)| it.is_err()), "{text}");
    }
}
