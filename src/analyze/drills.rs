//! Mistakes saved for practice: GGF games that stop just before the mistake.

use outflank_board::Color;
use outflank_records::{Record, ggf};
use outflank_study::{Profile, Review};

/// The comment by which a file of drills is known, so that it may be replaced.
const COMMENT: &str = "Outflank drill";

/// The marked moves of one side, or of both.
pub fn of_game(review: &Review, side: Option<Color>) -> impl Iterator<Item = Record> {
    let marked = review.moves().iter().filter(|verdict| verdict.mark().is_some());
    let wanted = marked.filter(move |it| side.is_none_or(|side| side == it.position().side()));
    wanted.map(|verdict| review.record().truncated(verdict.ply()))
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
