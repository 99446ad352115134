//! What a search found, as a page shows it.

use outflank_board::{Move, Position};
use outflank_book::Book;
use outflank_engine::{Line, Report};
use outflank_player::{Appraisal, Valuation};
use outflank_study::effects;
use serde_json::{Value, json};

use super::deepening::Cost;

/// The value of each move that was searched, best first, with the best line.
pub fn values(position: Position, report: &Report, book: Option<&Book>, cost: Cost) -> Value {
    let appraisal = Appraisal::new(position, report, book);
    let is_best = |line: &&Line| line.first_move() == appraisal.best().first_move();
    let line = report.lines().iter().find(is_best).map_or(&[][..], Line::moves);
    json!({
        "moves": appraisal.moves().iter().map(valued_move).collect::<Value>(),
        "line": line.iter().map(Move::to_string).collect::<Value>(),
        "proven": report.best().is_exact(),
        "depth": report.best().depth(),
        "confidence": report.best().confidence(),
        "empties": position.empties(),
        "nodes": cost.nodes,
        "seconds": cost.time.as_secs_f64(),
    })
}

/// The best move, with what it does.
pub fn hint(position: Position, report: &Report, book: Option<&Book>) -> Value {
    let appraisal = Appraisal::new(position, report, book);
    let square = appraisal.best().first_move().and_then(Move::square);
    let mut hint = valued_move(appraisal.best());
    hint["reasons"] = json!(square.map_or(Vec::new(), |square| effects(position, square)));
    hint
}

fn valued_move(valuation: &Valuation) -> Value {
    let kind = match valuation {
        Valuation::Book(_) => "book",
        Valuation::Search(line) if line.is_exact() => "exact",
        Valuation::Search(_) => "estimate",
    };
    let mv = valuation.first_move().map(|mv| mv.to_string());
    json!({ "move": mv, "score": valuation.score().discs(), "kind": kind })
}
