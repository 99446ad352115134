//! What a move does to mobility, corners and edges, laid out by topic.

use outflank_board::{Position, Square};
use outflank_study::effects;

use crate::analyze::text::count;

/// Describes a legal move, one sentence a line.
pub fn explain(before: Position, square: Square) -> String {
    let flips = count(before.flips(square).len(), "disc");
    let mut text = format!("{}'s {square} flips {flips}.", before.side());
    for on_topic in effects(before, square).chunk_by(|a, b| a.topic() == b.topic()) {
        let mut heading = format!("{}:", on_topic[0].topic());
        for effect in on_topic {
            text += &format!("\n  {:10}{effect}", std::mem::take(&mut heading));
        }
    }
    text
}
