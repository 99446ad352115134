//! What a move does to mobility, corners and edges, in plain words.

use outflank_board::{Bitboard, Color, Position, Square};

use super::table::list;

/// Describes a legal move, one sentence a line.
pub fn explain(before: Position, square: Square) -> String {
    let Ok(after) = before.play(square.into()) else { return String::new() };
    let effect = Effect { before, after, square, mover: before.side() };
    let flips = count(before.flips(square).len(), "disc");
    let points = [effect.mobility(), effect.corners(), vec![effect.edges()]];
    let mut text = format!("{}'s {square} flips {flips}.", effect.mover);
    for (topic, sentences) in ["Mobility:", "Corners:", "Edges:"].into_iter().zip(points) {
        text += &format!("\n  {topic:10}{}", sentences.join(&format!("\n{:12}", "")));
    }
    text
}

struct Effect {
    before: Position,
    after: Position,
    square: Square,
    mover: Color,
}

impl Effect {
    fn mobility(&self) -> Vec<String> {
        let Self { before, after, mover, .. } = *self;
        let other = !mover;
        let (had, has) = (moves_of(before, other).len(), moves_of(after, other).len());
        let change = match has {
            _ if after.is_over() => return vec!["Neither side can move, so the game ends.".into()],
            0 => format!("{other} is left without a move, and must pass."),
            _ if has < had => format!("It cuts {other}'s choice from {had} moves to {has}."),
            _ if has > had => {
                format!("It widens {other}'s choice from {had} to {}.", count(has, "move"))
            }
            _ => format!("{other} still has {}.", count(has, "move")),
        };
        let (had, has) = (moves_of(before, mover).len(), moves_of(after, mover).len());
        vec![change, format!("{mover} had {}, and now has {has}.", count(had, "move"))]
    }

    fn corners(&self) -> Vec<String> {
        let Self { before, after, square, mover } = *self;
        let (other, played) = (!mover, square.bitboard());
        let reach = |position, color| moves_of(position, color) & Bitboard::CORNERS;
        let (had, has) = (reach(before, other), reach(after, other));
        let beside = played.neighbors() & Bitboard::CORNERS & after.empty_squares() & !has;
        let facts = [
            (played & Bitboard::CORNERS, "It takes ".into(), ", which can never be flipped."),
            (has & !had, format!("It lets {other} take "), "."),
            (has & had, format!("{other} can still take "), "."),
            (had & !has & !played, format!("It keeps {other} out of "), "."),
            (beside, "It lies next to the empty corner ".into(), ", which often loses it later."),
            (reach(after, mover), format!("{mover} threatens to take "), "."),
        ];
        let mut sentences: Vec<_> = (facts.into_iter())
            .filter(|(corners, ..)| !corners.is_empty())
            .map(|(corners, start, end)| format!("{start}{}{end}", list(corners, "or")))
            .collect();
        if sentences.is_empty() {
            sentences.push("None is within either side's reach.".into());
        }
        sentences
    }

    fn edges(&self) -> String {
        let Self { before, after, mover, .. } = *self;
        let gained = after.discs(mover) & !before.discs(mover) & Bitboard::EDGES;
        let safe = after.stable_discs(mover) & !before.stable_discs(mover) & Bitboard::EDGES;
        let gain = format!("It gains {} on the edge", count(gained.len(), "disc"));
        match (gained.len(), safe.len()) {
            (0, _) => "It gains no disc on an edge.".into(),
            (_, 0) => format!("{gain}, not yet safe from being flipped."),
            (_, safe) => format!("{gain}, and makes {safe} there safe for good."),
        }
    }
}

/// The moves that `color` would have if it were its turn.
fn moves_of(position: Position, color: Color) -> Bitboard {
    let turn = Position::new(position.discs(Color::Black), position.discs(Color::White), color);
    turn.map_or(Bitboard::EMPTY, Position::legal_moves)
}

fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
