//! Replies in the forms that NBoard's parser takes: ASCII only, and numbers without exponents.

use std::time::Duration;

use outflank_board::{Move, Position};
use outflank_engine::{Line, Report};

use crate::Choice;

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

/// A `search` line for each move. NBoard drops moves whose depth differs, so all show the least.
pub fn hints(position: Position, report: &Report) -> Vec<String> {
    let certainty = |line: &&Line| (line.is_exact(), line.depth(), line.confidence());
    let Some(least) = report.lines().iter().min_by_key(certainty) else { return Vec::new() };
    let depth = match least.confidence() {
        _ if least.is_exact() => "100%".into(),
        percent @ ..100 if least.depth() >= position.empties() => format!("{percent}%"),
        _ => least.depth().to_string(),
    };
    let hint = |line: &Line| {
        let moves: Vec<_> = line.moves().iter().copied().map(move_name).collect();
        format!("search {} {:.2} 0 {depth}", moves.join("-"), line.score().discs())
    };
    report.lines().iter().map(hint).collect()
}

/// Text of any origin, made safe: one character outside Latin-1 makes NBoard deaf for good.
pub fn ascii(text: &str) -> String {
    text.replace(|symbol: char| symbol != ' ' && !symbol.is_ascii_graphic(), "?")
}
