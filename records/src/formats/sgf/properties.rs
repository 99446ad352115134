//! The names of SGF's properties.

use crate::note::Mark;
use crate::number::parse_rating;
use crate::record::is_placeholder;

/// Properties of a game, and the PGN tags that mean the same.
pub(super) const TAGS: [(&str, &str); 18] = [
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
    ("BR", "BlackRank"),
    ("WR", "WhiteRank"),
    ("BT", "BlackTeam"),
    ("WT", "WhiteTeam"),
    ("TM", "TimeControl"),
    ("RU", "Rules"),
    ("ON", "Opening"),
    ("AN", "Annotator"),
    ("GC", "Comment"),
    ("IM", "ImposedMoves"),
];

/// Outflank's property for a tag that SGF has no name for, as `name:value`.
pub(super) const OTHER_TAG: &str = "XT";

/// Outflank's property for the seconds that a move took.
pub(super) const MOVE_TIME: &str = "MT";

/// Outflank's property for the marks that SGF cannot express, by their numbers in PGN.
pub(super) const OTHER_MARK: &str = "NAG";

/// The marks that SGF can express, each with its property and value.
pub(super) const MARKS: [(Mark, &str, &str); 6] = [
    (Mark::GOOD, "TE", "1"),
    (Mark::BRILLIANT, "TE", "2"),
    (Mark::MISTAKE, "BM", "1"),
    (Mark::BLUNDER, "BM", "2"),
    (Mark::INTERESTING, "IT", ""),
    (Mark::DUBIOUS, "DO", ""),
];

/// Properties that say how to read the file, or that give the start position.
pub(super) const SETUP: [&str; 8] = ["FF", "GM", "CA", "SZ", "AB", "AW", "AE", "PL"];

/// Whether a tag can be written as a property of its own name, and be read back as the same tag.
pub(super) fn is_unreserved(name: &str) -> bool {
    let is_taken = ["B", "W", "C", "V", "RE", OTHER_TAG, MOVE_TIME, OTHER_MARK].contains(&name)
        || SETUP.contains(&name)
        || TAGS.iter().any(|(property, _)| *property == name)
        || MARKS.iter().any(|(_, property, _)| *property == name);
    !name.is_empty() && name.bytes().all(|it| it.is_ascii_uppercase()) && !is_taken
}

/// Whether the value of `BR` or `WR` is a rank such as `3d`, rather than a rating.
pub(super) fn is_rank(value: &str) -> bool {
    parse_rating(value).is_none() && !is_placeholder(value)
}
