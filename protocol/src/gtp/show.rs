//! Positions and results as GTP replies.

use outflank_board::{Color, Position, Square};

fn row(position: Position, row: u8) -> String {
    let squares = Square::all().filter(|square| square.row() == row);
    let symbol = |square| position.disc_at(square).map_or('.', Color::symbol).to_string();
    squares.map(symbol).collect::<Vec<_>>().join(" ")
}

pub fn board(position: Position) -> String {
    let rows: String = (0..8).map(|n| format!("{} {}\n", n + 1, row(position, n))).collect();
    let state =
        if position.is_over() { result(position) } else { format!("{} to move", position.side()) };
    format!("\n  a b c d e f g h\n{rows}{state}")
}

/// GoGui draws row 1 at the bottom.
pub fn gogui_board(position: Position) -> String {
    (0..8).rev().map(|n| row(position, n)).collect::<Vec<_>>().join("\n")
}

/// GoGui knows squares only in upper case, and `pass` only in lower.
pub fn gogui_moves(position: Position) -> String {
    if position.must_pass() {
        return "pass".into();
    }
    let names = position.legal_moves().into_iter().map(|square| square.to_string().to_uppercase());
    names.collect::<Vec<_>>().join(" ")
}

/// Black's lead: the tournament score once the game is over, and in discs until then.
pub fn score(position: Position) -> String {
    let discs = |color| position.discs(color).len() as i32;
    let lead = discs(Color::Black) - discs(Color::White);
    match position.outcome().map_or(lead, |outcome| outcome.score(Color::Black)) {
        0 => "0".into(),
        lead @ 1.. => format!("B+{lead}"),
        lead => format!("W+{}", -lead),
    }
}

pub fn result(position: Position) -> String {
    let Some(outcome) = position.outcome() else { return "The game is not over".into() };
    match outcome.winner() {
        Some(winner) => {
            let (most, fewest) = (outcome.discs(winner), outcome.discs(!winner));
            format!("{winner} wins by {most} discs to {fewest} ({})", score(position))
        }
        None => format!("A draw, with {} discs each", outcome.discs(Color::Black)),
    }
}
