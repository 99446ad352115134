//! Replies in the forms that NBoard's parser takes: ASCII only, and numbers without exponents.

use std::time::Duration;

use outflank_board::{Color, Move, Position};
use outflank_engine::{Line, Score};

use outflank_player::{Choice, Hint, Valuation};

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

/// The lines that answer one `hint`.
pub struct HintLines {
    position: Position,
    has_sent_book: bool,
}

impl HintLines {
    pub fn new(position: Position) -> Self {
        Self { position, has_sent_book: false }
    }

    /// The `book` lines the first time, and each time the `search` lines and the node count.
    pub fn of(&mut self, hint: &Hint) -> Vec<String> {
        let (mut lines, mut searched) = (Vec::new(), Vec::new());
        for valuation in hint.moves() {
            match valuation {
                Valuation::Search(line) => searched.push(line),
                Valuation::Book { .. } if self.has_sent_book => {}
                // The 0 is a number of games, which the book does not count.
                Valuation::Book { line, score, level } => {
                    lines.push(format!(
                        "book {} {:.2} 0 {level}",
                        move_name(line[0]),
                        score.discs()
                    ));
                }
            }
        }
        self.has_sent_book = true;
        // NBoard drops moves whose depth differs, so all show the least.
        let least = searched.iter().min_by_key(|it| (it.is_exact(), it.depth(), it.confidence()));
        let depth = least.map(|line| depth_label(self.position, line)).unwrap_or_default();
        lines.extend(searched.iter().map(|line| {
            let moves: Vec<_> = line.moves().iter().copied().map(move_name).collect();
            format!("search {} {:.2} 0 {depth}", moves.join("-"), line.score().discs())
        }));
        lines.extend(hint.report().map(|report| node_stats(report.nodes(), report.elapsed())));
        lines
    }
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

/// Text of any origin, made safe: one character outside Latin-1 makes NBoard stop reading.
pub fn ascii(text: &str) -> String {
    text.replace(|symbol: char| symbol != ' ' && !symbol.is_ascii_graphic(), "?")
}
