//! Jobs that judge moves: reviews, a player's record, and practice.

use std::sync::Arc;

use outflank_board::{Color, Position, Square};
use outflank_book::Book;
use outflank_records::{NameQuery, Record};
use outflank_study::{Goal, Profile, PuzzleFinder, ReviewOptions, Reviewer};

use super::messages::{Difficulty, PlayerRecord, PuzzleText};
use super::{Context, JobProgress, JobResult, Work};
use crate::board::{Error, GameText};

/// A review is reported again whenever it has advanced by this share.
const REPORT_SHARE: f64 = 0.005;

fn new_reviewer(record: &Record, book: Option<&Book>, level: u32) -> Reviewer {
    let mut options = ReviewOptions::default();
    options.limits.level = Some(level);
    Reviewer::new(record, book, &options)
}

pub fn review(record: Record, level: u32) -> Work {
    let (mut begun, mut share) = (None, 0.0);
    Box::new(move |Context { player, stop, progress }| {
        let (engine, book) = player.engine_and_book();
        let reviewer = begun.get_or_insert_with(|| new_reviewer(&record, book, level));
        let mut is_first_report = true;
        let review = reviewer.run(engine, stop, |reviewer| {
            if std::mem::take(&mut is_first_report) || reviewer.progress() >= share + REPORT_SHARE {
                share = reviewer.progress().max(share);
                progress(JobProgress::Review { share, review: reviewer.review().map(Box::new) });
            }
        });
        let Some(mut review) = review else { return Ok(None) };
        let people = player.settings().people.clone();
        review.compare_with_people(&people, player.engine_mut());
        Ok(Some(JobResult::Review(review.into())))
    })
}

/// Judges one move of a puzzle or a drill.
pub fn attempt(position: Position, square: Square, goal: Goal) -> Work {
    Box::new(move |Context { player, stop, .. }| {
        let (engine, book) = player.engine_and_book();
        Ok(goal.judge(position, square.into(), engine, book, stop)?.map(JobResult::Attempt))
    })
}

/// Reviews each game of one player, and reports the totals before each.
pub fn profile(games: &Arc<[Record]>, name: &str, level: u32) -> Result<Work, Error> {
    let (games, query) = (games.clone(), NameQuery::whole(name));
    let own_game = |(index, record)| Some((index, query.color_in(record)?));
    let own: Vec<(usize, Color)> = games.iter().enumerate().filter_map(own_game).collect();
    if own.is_empty() {
        return Err(Error::NoSuchPlayer);
    }
    let (mut profile, mut done, mut begun) = (Profile::new(name), 0, None);
    Ok(Box::new(move |Context { player, stop, progress }| {
        let (engine, book) = player.engine_and_book();
        while let Some(&(index, color)) = own.get(done) {
            if done > 0 {
                progress(JobProgress::Profile(player_record(&profile, own.len())));
            }
            let reviewer = begun.get_or_insert_with(|| new_reviewer(&games[index], book, level));
            let Some(review) = reviewer.run(engine, stop, |_| {}) else { return Ok(None) };
            profile.add(&review, color);
            (done, begun) = (done + 1, None);
        }
        Ok(Some(JobResult::Profile(player_record(&profile, own.len()))))
    }))
}

fn player_record(profile: &Profile, total: usize) -> PlayerRecord {
    let before = profile.worst().iter().map(|mistake| GameText::from(mistake.before.game()));
    PlayerRecord { profile: profile.clone(), total, before: before.collect() }
}

/// Finds a puzzle in the games, or in games of the engine's own if none are given.
pub fn puzzle(games: Option<&[Record]>, empties: u32, seed: u64, difficulty: Difficulty) -> Work {
    let mut finder = match games {
        Some(games) => PuzzleFinder::in_games(games, empties, seed),
        None => PuzzleFinder::generated(empties, seed),
    };
    Box::new(move |Context { player, stop, .. }| {
        let people = player.settings().people.clone();
        let Some(set) = finder.find_set(&people, player.engine_mut(), stop) else {
            return Ok(None);
        };
        let chosen = match difficulty {
            Difficulty::Easier => set.first(),
            Difficulty::Middling => set.get(set.len() / 2),
            Difficulty::Harder => set.last(),
        };
        let (puzzle, share) = chosen.ok_or(Error::NoPuzzle)?;
        Ok(Some(JobResult::Puzzle(PuzzleText {
            game: puzzle.record().into(),
            difficulty: share.as_puzzle(),
        })))
    })
}
