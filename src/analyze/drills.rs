//! Mistakes saved for practice: GGF games that stop just before the mistake.

use outflank_records::{Record, ggf};
use outflank_study::{Profile, Review};

/// The comment by which a file of drills is known, so that it may be replaced.
const COMMENT: &str = "Outflank drill";

pub fn of_game(review: &Review) -> impl Iterator<Item = Record> {
    let marked = review.moves().iter().filter(|verdict| verdict.mark().is_some());
    marked.map(|verdict| review.record().truncated(verdict.ply()))
}

pub fn of_player(profile: &Profile) -> Vec<Record> {
    profile.worst().iter().map(|mistake| mistake.before.clone()).collect()
}

pub fn text(drills: &[Record]) -> String {
    let line = |drill: &Record| {
        let mut drill = drill.clone();
        drill.comment = Some(COMMENT.into());
        format!("{}\n", ggf::display(&drill).to_string().trim_end())
    };
    drills.iter().map(line).collect()
}

pub fn is_ours(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains(COMMENT)
}
