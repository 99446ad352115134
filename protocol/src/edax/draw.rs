//! Edax's two drawings of a position. Some callers read them, and some count their lines.

use outflank_board::{Color, Move, Position, Square};

use super::{game::ConsoleGame, row};

const COLUMNS: &str = "  A B C D E F G H";
const WIDE_COLUMNS: &str = "A  B  C  D  E  F  G  H";

/// The board above each problem of `-solve`.
pub fn problem(position: Position) -> String {
    let (mover, empties) = (position.side(), position.empties());
    let counts = |color| {
        let (discs, moves) = (position.discs(color).len(), mobility(position, color));
        format!(" {}: discs = {discs:2}    moves = {moves:2}", symbol(color))
    };
    let remark = |row| match row {
        1 => format!(" {} to move", symbol(mover)),
        3 => counts(mover),
        4 => counts(!mover),
        5 => format!("  empties = {empties:2}      ply = {:2}", 61 - empties.cast_signed()),
        _ => String::new(),
    };
    let rows: String = (0..8).map(|row| discs(position, row) + &remark(row) + "\n").collect();
    format!("{COLUMNS}\n{rows}{COLUMNS}\n")
}

/// The board before each prompt: the position, the players, and the moves in their order.
pub fn console(game: &ConsoleGame) -> String {
    let position = game.position();
    let row = |row| {
        let (discs, state, number) = (discs(position, row), state(game, row), row + 1);
        format!("{discs}{state:24}{number} |{} {number}\n", move_numbers(game, row))
    };
    let edge = |name| format!("{COLUMNS}{name:^29}{WIDE_COLUMNS}\n");
    edge("BLACK") + &(0..8).map(row).collect::<String>() + &edge("WHITE")
}

fn state(game: &ConsoleGame, row: u8) -> String {
    let position = game.position();
    let color = if row < 4 { Color::Black } else { Color::White };
    match (row, position.outcome()) {
        (0 | 7, _) => format!("{:>17}", row::time(game.time_spent(color))),
        (1 | 6, _) => {
            format!("{:5} discs {:3} moves", position.discs(color).len(), mobility(position, color))
        }
        (3, None) => {
            format!(
                "  ply {:2} ({:2} empties)",
                game.game().history().len() + 1,
                position.empties()
            )
        }
        (3, Some(_)) => "       Game over".into(),
        (4, None) => format!("    {}'s turn ({})", position.side(), symbol(position.side())),
        (4, Some(outcome)) => match outcome.winner() {
            Some(winner) => format!("       {winner} won"),
            None => "          draw".into(),
        },
        _ => String::new(),
    }
}

fn discs(position: Position, row: u8) -> String {
    let mark = |square| match position.disc_at(square) {
        Some(color) => symbol(color),
        None if position.legal_moves().contains(square) => '.',
        None => '-',
    };
    let marks: String = squares(row).flat_map(|square| [mark(square), ' ']).collect();
    format!("{0} {marks}{0}", row + 1)
}

fn move_numbers(game: &ConsoleGame, row: u8) -> String {
    let played = || game.game().moves().filter_map(Move::square);
    let cell = |square| match game.game().start().disc_at(square) {
        Some(Color::Black) => "##|".into(),
        Some(Color::White) => "()|".into(),
        None => played()
            .position(|played| played == square)
            .map_or("  |".into(), |index| format!("{:2}|", index + 1)),
    };
    squares(row).map::<String, _>(cell).collect()
}

fn squares(row: u8) -> impl Iterator<Item = Square> {
    Square::all().filter(move |square| square.row() == row)
}

fn symbol(color: Color) -> char {
    if color == Color::Black { '*' } else { 'O' }
}

/// How many moves `color` would have, whoever's turn it is.
fn mobility(position: Position, color: Color) -> u32 {
    let turn = Position::new(position.discs(Color::Black), position.discs(Color::White), color);
    turn.map_or(0, |turn| turn.legal_moves().len())
}
