//! Colours and the side to move, in words.

use outflank_board::Color;

use crate::normalize::plain_square;

const NAMES: [(Color, [&str; 5]); 2] = [
    (Color::Black, ["black", "dark", "noir", "黒", "黑"]),
    (Color::White, ["white", "light", "blanc", "白", "白"]),
];

/// Words that may stand between a board and its side, as in `side to move: X`.
const FILLERS: [&str; 8] = ["side", "turn", "to", "move", "play", "next", "player", "s"];

/// The colour that a word names: `X`, `w`, `Black`.
pub(crate) fn color(word: &str) -> Option<Color> {
    let is_named = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    let by_name = NAMES.iter().find(|(_, names)| is_named(names)).map(|&(color, _)| color);
    by_name.or_else(|| Color::from_symbol(plain_square(word.parse().ok()?)))
}

pub(crate) fn is_filler(word: &str) -> bool {
    FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler))
}

/// The side to move that a text states: `White to move`, `Black's turn`, `Next: X`, or only `O`.
pub(crate) fn stated_in(text: &str) -> Option<Color> {
    let text = text.to_lowercase().replace("番", " turn ").replace("先", " turn ");
    let is_in_word =
        |symbol: char| symbol.is_alphanumeric() || color(&symbol.to_string()).is_some();
    let words: Vec<_> = text.split(|it| !is_in_word(it)).filter(|it| !it.is_empty()).collect();
    let at = |index: usize| match words[index..] {
        [side, "to", "move" | "play" | "go", ..] | [side, "s", "turn" | "move", ..] => color(side),
        ["to", "move" | "play", side, ..] | ["next" | "current", "player", side, ..] => color(side),
        ["turn" | "next" | "side", side, ..] | [side, "turn", ..] => color(side),
        _ => None,
    };
    match words[..] {
        [only] => color(only),
        _ => (0..words.len()).find_map(at),
    }
}
