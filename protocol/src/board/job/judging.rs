//! Jobs that judge moves: reviews, a player's record, and practice.

use std::sync::Arc;

use outflank_board::{Color, Move, Position, Square};
use outflank_engine::Score;
use outflank_records::{MoveNote, NameQuery, Record};
use outflank_study::{Profile, PuzzleFinder, Review, ReviewOptions, Reviewer};
use serde_json::json;

use super::task::Goal;
use super::{Turn, Work};
use crate::board::{Error, GameText};

/// A review is sent again whenever this share of its work has refined it.
const REFRESH_SHARE: f64 = 0.02;
/// The level at which a move of a drill is judged.
const DRILL_LEVEL: u32 = 10;

/// A review that begins at its first step, when the player's book is at hand.
struct LazyReview {
    record: Record,
    level: u32,
    reviewer: Option<Reviewer>,
}

impl LazyReview {
    fn new(record: Record, level: u32) -> Self {
        Self { record, level, reviewer: None }
    }

    /// Gives the review once it is final.
    fn step(&mut self, turn: &mut Turn) -> Option<Review> {
        let reviewer = self.reviewer.get_or_insert_with(|| {
            let mut options = ReviewOptions::default();
            options.limits.level = Some(self.level);
            Reviewer::new(&self.record, turn.player.book(), &options)
        });
        let has_more = reviewer.step(turn.player.engine_mut(), turn.slice, turn.stop);
        if has_more { None } else { reviewer.review() }
    }
}

pub fn review(record: Record, level: u32) -> Work {
    let (mut review, mut shown) = (LazyReview::new(record, level), 0.0);
    Box::new(move |turn| {
        if let Some(review) = review.step(turn) {
            return Ok(Some(json!(review)));
        }
        let is_refined = |it: &&Reviewer| it.progress() >= shown + REFRESH_SHARE;
        if let Some(reviewer) = review.reviewer.as_ref().filter(is_refined) {
            shown = reviewer.progress();
            (turn.progress)(json!({ "share": shown, "review": reviewer.review() }));
        }
        Ok(None)
    })
}

/// Judges one move of a puzzle or a drill.
pub fn attempt(position: Position, square: Square, goal: Goal) -> Result<Work, Error> {
    let mut record = Record::from(position);
    record.play(Move::Play(square), MoveNote::default())?;
    let level = match goal {
        // At this level every puzzle is solved exactly.
        Goal::Win => *PuzzleFinder::SIZES.end(),
        Goal::Sound => DRILL_LEVEL,
    };
    let mut review = LazyReview::new(record, level);
    Ok(Box::new(move |turn| {
        Ok(review.step(turn).map(|review| {
            let verdict = &review.moves()[0];
            let passed = match goal {
                Goal::Win => verdict.score() > Score::default(),
                Goal::Sound => verdict.mark().is_none(),
            };
            json!({ "passed": passed, "verdict": verdict })
        }))
    }))
}

/// Reviews each game of one player, and reports the totals after each.
pub fn profile(games: &Arc<[Record]>, player: &str, level: u32) -> Result<Work, Error> {
    let (games, name) = (games.clone(), NameQuery::whole(player));
    let own_game = |(index, record)| Some((index, name.color_in(record)?));
    let own: Vec<(usize, Color)> = games.iter().enumerate().filter_map(own_game).collect();
    let &(first, _) = own.first().ok_or(Error::NoSuchPlayer)?;
    let (mut profile, mut done) = (Profile::new(player), 0);
    let mut review = LazyReview::new(games[first].clone(), level);
    Ok(Box::new(move |turn| {
        let Some(finished) = review.step(turn) else { return Ok(None) };
        profile.add(&finished, own[done].1);
        done += 1;
        let before = profile.worst().iter().map(|mistake| GameText::from(mistake.before.game()));
        let totals =
            json!({ "profile": profile, "total": own.len(), "before": before.collect::<Vec<_>>() });
        let Some(&(next, _)) = own.get(done) else { return Ok(Some(totals)) };
        review = LazyReview::new(games[next].clone(), level);
        (turn.progress)(totals);
        Ok(None)
    }))
}

/// Finds a puzzle in the games, or in games of the engine's own if none are given.
pub fn puzzle(games: Option<&[Record]>, empties: u32, seed: u64) -> Work {
    let mut finder = match games {
        Some(games) => PuzzleFinder::in_games(games, empties, seed),
        None => PuzzleFinder::generated(empties, seed),
    };
    Box::new(move |turn| match finder.step(turn.player.engine_mut(), turn.slice, turn.stop) {
        Some(puzzle) => Ok(Some(json!(GameText::from(puzzle.record())))),
        None if finder.is_exhausted() => Err(Error::NoPuzzle),
        None => Ok(None),
    })
}
