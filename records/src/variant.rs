//! The fields that say which game a record is of. What is not known to be Othello is refused.

use crate::error::{Error, excerpt};

/// The length of an XOT opening, which is drawn at random and imposed on both players.
pub(crate) const XOT_MOVES: usize = 8;

/// Words that name standard Othello, or a kind of game that is played by its rules. `0` and `false`
/// are how sites that number their variants say "none". SGF editors put Go's rules in every file.
const USUAL_RULES: &[&str] = &[
    "othello",
    "reversi",
    "standard",
    "normal",
    "classic",
    "regular",
    "default",
    "none",
    "game",
    "8",
    "8x8",
    "0",
    "false",
    "xot",
    "from",
    "position",
    "random",
    "opening",
    "rated",
    "unrated",
    "ranked",
    "casual",
    "friendly",
    "tournament",
    "match",
    "online",
    "live",
    "bullet",
    "blitz",
    "rapid",
    "classical",
    "correspondence",
    "wof",
    "rules",
    "japanese",
    "chinese",
    "null",
    "reversi1",
    "midgame",
    "endgame",
    "puzzle",
    "problem",
    "human",
    "computer",
    "ai",
    "bot",
    "vs",
    "pvp",
    "swiss",
    "league",
    "club",
    "practice",
    "training",
];

/// Parts of the names of games with other rules.
const OTHER_RULES: [&str; 9] =
    ["anti", "reverse", "loser", "misere", "misère", "suicide", "hexa", "6x6", "10x10"];

/// Refuses any variant that changes the rules, and gives the number of moves that it imposes.
pub(crate) fn check(variant: &str) -> Result<Option<usize>, Error> {
    let name = variant.to_lowercase();
    let words = || name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    match words().all(|word| USUAL_RULES.contains(&word)) {
        true => Ok(words().any(|word| word == "xot").then_some(XOT_MOVES)),
        false => Err(unsupported(variant)),
    }
}

/// Refuses a text that names other rules, in a field that may also describe anything else.
pub(crate) fn check_mode(mode: &str) -> Result<(), Error> {
    let name = mode.to_lowercase();
    let has_other_rules = OTHER_RULES.iter().any(|part| name.contains(part));
    if has_other_rules { Err(unsupported(mode)) } else { Ok(()) }
}

fn unsupported(variant: &str) -> Error {
    Error::Unsupported(format!("the variant or type of game {:?}", excerpt(variant.trim())))
}

/// Refuses any board size but 8.
pub(crate) fn check_size(size: &str) -> Result<(), Error> {
    match size.trim() {
        "" | "null" | "64" | "8" | "8.0" | "8:8" | "8x8" | "8X8" | "8×8" => Ok(()),
        size => Err(Error::Unsupported(match size.parse::<u8>() {
            Ok(size) => format!("a {size}x{size} board"),
            Err(_) => format!("board size {:?}", excerpt(size)),
        })),
    }
}
