//! Answers for people to read.

use std::io::{self, Write};

use indicatif::HumanCount;
use outflank_board::{Bounds, Color, FinalScore, Position, Square};
use outflank_engine::{Score, explain};
use outflank_jobs::{Answer, Variation};

pub fn write_heading(out: &mut impl Write, has_shares: bool) -> io::Result<()> {
    write!(out, "     #  Empties  Move{}", if has_shares { "  People" } else { "" })?;
    writeln!(out, "   Score  Proof        Depth            Nodes    Seconds  Line")
}

/// A row for the answer, and one for each further move that it values.
pub fn write_rows(out: &mut impl Write, number: u64, answer: &Answer) -> io::Result<()> {
    write!(out, "{number:>6}  {:>7}", answer.position.empties())?;
    let cost = format!("{:>15}  {:>9.3}", HumanCount(answer.nodes).to_string(), answer.seconds);
    write_variation(out, &answer.best, answer.share_of(&answer.best), &cost)?;
    for other in answer.moves.iter().filter(|it| it.first_move() != answer.best.first_move()) {
        write!(out, "{:15}", "")?;
        write_variation(out, other, answer.share_of(other), "")?;
    }
    Ok(())
}

fn write_variation(
    out: &mut impl Write,
    variation: &Variation,
    share: Option<f64>,
    cost: &str,
) -> io::Result<()> {
    let mv = variation.first_move().map_or("none".into(), |mv| mv.to_string());
    let (score, proof, depth) = (score(variation), proof(variation.bounds), depth(variation));
    let share = share.map_or(String::new(), |share| format!("  {:>5.1}%", 100.0 * share));
    write!(out, "  {mv:<4}{share}  {score:>6}  {proof:<10}  {depth:>6}  {cost:>26} ")?;
    variation.line.iter().try_for_each(|mv| write!(out, " {mv}"))?;
    writeln!(out, "{}", if variation.line.is_empty() { " (the game is over)" } else { "" })
}

pub fn score(variation: &Variation) -> String {
    match variation.bounds {
        bounds if bounds.is_exact() => bounds.to_string(),
        Bounds::WIN => ">0".into(),
        bounds if bounds == -Bounds::WIN => "<0".into(),
        Bounds::UNKNOWN => format!("{:+.2}", variation.score),
        Bounds { lower, upper: FinalScore::MAX } => format!(">={lower}"),
        Bounds { lower: FinalScore::MIN, upper } => format!("<={upper}"),
        _ => format!("{:+.2}", variation.score),
    }
}

fn proof(bounds: Bounds) -> &'static str {
    match bounds {
        _ if bounds.is_exact() => "exact",
        Bounds::WIN => "win",
        _ if bounds == -Bounds::WIN => "loss",
        _ => "not proven",
    }
}

pub fn depth(variation: &Variation) -> String {
    match variation.confidence {
        _ if variation.is_from_book => "book".into(),
        100 => variation.depth.to_string(),
        percent => format!("{}@{percent}%", variation.depth),
    }
}

/// The board, with a dot on each legal move.
pub fn write_board(out: &mut impl Write, position: Position) -> io::Result<()> {
    let discs =
        |color: Color| format!("{color} ({}) has {}", color.symbol(), position.discs(color).len());
    let turn = match position.is_over() {
        true => "The game is over".into(),
        false => format!("{} to move", position.side()),
    };
    let mut notes = [String::new(), turn, discs(Color::Black), discs(Color::White)].into_iter();
    writeln!(out, "  a b c d e f g h")?;
    for row in 0..8 {
        let mut line = (row + 1).to_string();
        for square in Square::all().filter(|square| square.row() == row) {
            let empty = if position.legal_moves().contains(square) { '.' } else { '-' };
            line.extend([' ', position.disc_at(square).map_or(empty, Color::symbol)]);
        }
        writeln!(out, "{}", format!("{line}   {}", notes.next().unwrap_or_default()).trim_end())?;
    }
    writeln!(out)
}

/// The terms of the classic evaluation, for the side to move.
pub fn write_terms(out: &mut impl Write, position: Position) -> io::Result<()> {
    let (mover, opponent) = (position.side(), !position.side());
    writeln!(out, "\n        Classic evaluation  {mover}  {opponent}   Discs")?;
    let mut total = Score::default();
    for term in explain(position) {
        let (name, value) = (term.name, term.value.discs());
        writeln!(
            out,
            "        {name:<18}  {:>5}  {:>5}  {value:>+6.2}",
            term.mover, term.opponent
        )?;
        total = total + term.value;
    }
    writeln!(out, "        {:<32}  {:>+6.2}\n", "total", total.discs())
}
