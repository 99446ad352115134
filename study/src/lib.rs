//! What a person wants to know about Othello games, as data. This crate does no input or output.
//!
//! | To | Use |
//! |---|---|
//! | Judge each move of a game | [`Reviewer`], which gives a [`Review`] |
//! | Sum up one player's reviews | [`Profile`] |
//! | Say why a move is good or bad | [`Reason::for_move`], [`Verdict::reasons`] |
//! | Teach a beginner | [`Lesson`], [`Problem::count`], [`Term`] |
//! | Count the games through a position | [`Explorer`] |
//! | Set an endgame puzzle | [`PuzzleFinder`] |
//! | Judge a move in a puzzle or a drill | [`Goal::judge`] |
//! | Build, drill and check a player's openings | [`Repertoire`], [`Builder`] and [`Drill`] |
//! | Say when a position should be practised again | [`Schedule`] |
//! | Keep a game that a person plays | [`CasualGame`] |
//! | Begin a game at random, or with corners | [`balanced_opening`], [`Handicap`] |
//! | Play like one person | [`Likeness`] |
//!
//! ```
//! use outflank_board::Color;
//! use outflank_engine::{Engine, Evaluator, Options, Stop};
//! use outflank_records::transcript;
//! use outflank_study::{ReviewOptions, Reviewer};
//!
//! let record = transcript::parse("e6f4e3f6g5d6e7f5c5")?;
//! let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic()))?;
//! let mut options = ReviewOptions::default();
//! options.limits.level = Some(4);
//! let mut reviewer = Reviewer::new(&record, None, &options);
//! let review = reviewer.run(&mut engine, &Stop::default(), |_| {}).unwrap();
//! assert!(review.loss(Color::White).discs() > 32.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `Stop` pauses a review or a search for puzzles. Starting that again resumes it.
//! Results implement `Serialize` with the JSON that every front end shares, and
//! reasons implement `Display` with an English sentence that a front end may use or replace.

mod annotate;
mod casual;
mod exercise;
mod explorer;
mod features;
mod handicap;
pub mod json;
mod key_moves;
mod lesson;
mod likeness;
mod namesakes;
mod opening;
mod phrases;
mod profile;
mod puzzle;
mod reason;
mod repertoire;
mod review;
mod schedule;
mod share;
mod term;
mod typed;
mod words;

pub use casual::{CasualGame, Objection};
pub use exercise::{Attempt, Exercise, Goal};
pub use explorer::{Continuation, Explorer, Tally};
pub use handicap::Handicap;
pub use lesson::{BadProblem, Feedback, Lesson, Problem};
pub use likeness::{Likeness, LikenessError};
pub use namesakes::Namesakes;
pub use opening::{balanced_opening, is_balanced, random_opening};
pub use phrases::count;
pub use profile::{Mistake, OpeningRecord, PeriodRecord, Phase, Profile};
pub use puzzle::{Puzzle, PuzzleFinder};
pub use reason::{Reason, Topic};
pub use repertoire::{
    BuildOptions, Builder, Departure, Drill, Forecaster, Habits, Hole, Leak, Leaver,
};
pub use repertoire::{
    Opponents, Recall, Repertoire, RepertoireError, Survey, Temptation, Trap, Unsound,
};
pub use review::{Finish, Review, ReviewOptions, Reviewer, Severity, Source, Verdict};
pub use schedule::{Progress, Schedule, ScheduleError, Trial};
pub use share::Share;
pub use term::Term;
pub use typed::{continue_opening, is_one_game};
