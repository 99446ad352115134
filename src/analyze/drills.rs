//! The file of drills: GGF games, one a line, that stop just before a mistake.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use outflank_board::Color;
use outflank_records::{Record, ggf};
use outflank_study::{Exercise, Profile, Review};

/// The marked moves of one side, or of both.
pub fn of_game(review: &Review, side: Option<Color>) -> impl Iterator<Item = Exercise> {
    let marked = review.moves().iter().filter(|verdict| verdict.mark().is_some());
    let wanted = marked.filter(move |it| side.is_none_or(|side| side == it.position().side()));
    wanted.map(|verdict| Exercise::drill(review.record(), verdict))
}

pub fn of_player(profile: &Profile) -> Vec<Exercise> {
    profile.worst().iter().map(|it| Exercise::drill(&it.before, &it.verdict)).collect()
}

/// Adds the drills whose positions the file lacks, and returns their number.
pub fn add_to(path: &Path, drills: &[Exercise]) -> io::Result<usize> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let mut old = Vec::new();
    file.read_to_end(&mut old)?;
    let old = String::from_utf8_lossy(&old);
    let key = |record: &Record| record.position().canonical().0;
    let stored = old.lines().filter_map(|line| ggf::parse(line).ok());
    let mut known: HashSet<_> = stored.map(|record| key(&record)).collect();
    let new = drills.iter().filter(|drill| known.insert(key(&drill.record)));
    let lines: Vec<_> = new.map(|it| format!("{}\n", ggf::display(&it.to_record()))).collect();
    let line_end = if old.is_empty() || old.ends_with('\n') { "" } else { "\n" };
    file.write_all((line_end.to_owned() + &lines.concat()).as_bytes())?;
    file.sync_all().map(|()| lines.len())
}

pub fn is_ours(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains(Exercise::DRILL_COMMENT)
}
