//! One deep solve, cut into rounds of independent jobs.
//!
//! The top of the game tree is searched with null windows, down to a *frontier* of positions with
//! few enough empties. There, a selective search *guesses* whether a solve would fail high or low.
//! The frontier positions on which the result rests become the [`Job`]s of a *round*, which
//! [`Worker`]s solve anywhere. [`Split::advance`] backs their proven bounds up by negamax, and
//! either has the proof or plans another round where a guess was wrong. So a wrong guess costs
//! time, but never changes the score.
//!
//! ```
//! use outflank_engine::{Engine, Evaluator, Limits, Options, Stop};
//! use outflank_jobs::split::{Problem, Split};
//! use outflank_jobs::Answer;
//! use outflank_store::Shard;
//!
//! # let folder = tempfile::tempdir()?;
//! let position = "OOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXOXOXOXOOXOXOXOX-OXXOO---------- X".parse()?;
//! let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic()))?;
//! let (mut limits, stop) = (Limits::default(), Stop::default());
//!
//! let mut split = Split::create(folder.path(), Problem::new(position, 8)?)?;
//! while !split.advance(&mut engine, &Limits::default(), &stop, |_| {})?.is_done {
//!     let worker = split.worker(Shard::default())?;
//!     for job in split.jobs_left() {
//!         limits.window = job.window();
//!         let report = engine.search(job.position(), &limits, &stop, |_| {});
//!         worker.save(&job, &Answer::new(job.position(), &report))?;
//!     }
//! }
//! assert_eq!(split.status().bounds, engine.solve(position).best().bounds());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod folder;
mod guess;
mod job;
mod line;
pub(crate) mod local;
mod pivot;
mod plan;
mod problem;
mod tree;
mod worker;

pub use folder::{JOBS_FILE, Split, Status, is_in};
pub use job::Job;
pub use problem::{Problem, TooDeep};
pub use worker::Worker;
