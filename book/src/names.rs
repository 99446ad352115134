//! The names of well-known openings.

use outflank_board::{Game, Position};

use crate::node::Key;

const OPENINGS: [(&str, &str); 20] = [
    ("Perpendicular", "f5 d6"),
    ("Diagonal", "f5 f6"),
    ("Parallel", "f5 f4"),
    ("Tiger", "f5 d6 c3 d3 c4"),
    ("Aubrey", "f5 d6 c3 d3 c4 b3"),
    ("Stephenson", "f5 d6 c3 d3 c4 f4 f6"),
    ("Brightwell", "f5 d6 c3 d3 c4 f4 e3"),
    ("Leader's Tiger", "f5 d6 c3 d3 c4 f4 e6"),
    ("Cat", "f5 d6 c4 d3 c5"),
    ("Italian", "f5 d6 c4 d3 e6"),
    ("Horse", "f5 d6 c5 f4 d3"),
    ("Shaman", "f5 d6 c5 f4 e3 c6 f3"),
    ("Inoue", "f5 d6 c5 f4 e3 c6 e6"),
    ("Rose", "f5 d6 c5 f4 e3 c6 d3 f6 e6 d7"),
    ("Cow", "f5 f6 e6 f4 e3"),
    ("Chimney", "f5 f6 e6 f4 e3 d6"),
    ("Heath", "f5 f6 e6 f4 g5"),
    ("Snake", "f5 f6 e6 f4 g6"),
    ("Buffalo", "f5 f6 e6 f4 c3"),
    ("Raccoon Dog", "f5 f6 e6 f4 g4"),
];

/// The name of the last well-known opening that a game passes through, in any orientation and by
/// any order of moves.
pub fn opening_name(game: &Game) -> Option<&'static str> {
    let named = OPENINGS.map(|(name, moves)| (name, key_after(moves)));
    let positions = game.history().iter().map(|&(position, _)| position).chain([game.position()]);
    positions.map(Key::of).rev().find_map(|key| Some(named.iter().find(|it| it.1 == key)?.0))
}

fn key_after(moves: &str) -> Key {
    let play = |position: Position, name: &str| position.play(name.parse().ok()?).ok();
    Key::of(moves.split(' ').try_fold(Position::START, play).expect("the openings are legal"))
}

#[test]
fn no_position_has_two_names() {
    let keys = std::collections::HashSet::from(OPENINGS.map(|(_, moves)| key_after(moves)));
    assert_eq!(keys.len(), OPENINGS.len());
}
