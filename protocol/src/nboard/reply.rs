//! Replies in the forms that NBoard's parser takes: ASCII only, and numbers without exponents.

use std::time::Duration;

use outflank_board::{Color, Move, Position};
use outflank_book::BookMove;
use outflank_engine::{Line, Report, Score};

use outflank_player::Choice;

fn move_name(mv: Move) -> String {
    mv.square().map_or("PA".into(), |square| square.to_string().to_uppercase())
}

/// NBoard runs the engine's clock by the time given here.
pub fn choice(choice: Choice, elapsed: Duration) -> String {
    let score = choice.score.map(|score| format!("{score:.2}")).unwrap_or_default();
    format!("=== {}/{score}/{:.3}", move_name(choice.mv), elapsed.as_secs_f64())
}

pub fn node_stats(nodes: u64, elapsed: Duration) -> String {
    format!("nodestats {nodes} {:.3}", elapsed.as_secs_f64())
}

pub fn book_hint(known: &BookMove, value: Score) -> String {
    // The book does not count games.
    format!("book {} {:.2} 0 {}", move_name(known.mv()), value.discs(), known.level())
}

/// `search` lines for the moves that bring the book's up to `count`, and then the node count.
pub fn hints(position: Position, report: &Report, known: &[BookMove], count: usize) -> String {
    let is_new = |line: &&Line| known.iter().all(|known| Some(known.mv()) != line.first_move());
    let lines = report.lines().iter().filter(is_new).take(count - known.len());
    // NBoard drops moves whose depth differs, so all show the least.
    let least = lines.clone().min_by_key(|line| (line.is_exact(), line.depth(), line.confidence()));
    let depth = least.map(|line| depth_label(position, line)).unwrap_or_default();
    let hint = |line: &Line| {
        let moves: Vec<_> = line.moves().iter().copied().map(move_name).collect();
        format!("search {} {:.2} 0 {depth}\n", moves.join("-"), line.score().discs())
    };
    lines.map(hint).chain([node_stats(report.nodes(), report.elapsed())]).collect()
}

fn depth_label(position: Position, line: &Line) -> String {
    match line.confidence() {
        _ if line.is_exact() => "100%".into(),
        percent @ ..100 if line.depth() >= position.empties() => format!("{percent}%"),
        _ => line.depth().to_string(),
    }
}

/// The value of the position after `ply` moves, given for `side`. NBoard wants it for Black.
pub fn analysis(ply: usize, side: Color, score: Score) -> String {
    let for_black = if side == Color::Black { score } else { -score };
    format!("analysis {ply} {:.2}", for_black.discs())
}

/// Text of any origin, made safe: one character outside Latin-1 makes NBoard deaf for good.
pub fn ascii(text: &str) -> String {
    text.replace(|symbol: char| symbol != ' ' && !symbol.is_ascii_graphic(), "?")
}
