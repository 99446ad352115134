//! One deep solve, cut into rounds of independent jobs.
//!
//! Searches guess the top of the proof tree. Its frontier becomes the [`Job`]s of a round, which
//! [`Worker`]s solve anywhere. [`Split::advance`] backs their results up, and either has the proof
//! or plans another round where a guess was wrong. Guesses choose the work and never the answer.
//!
//! ```
//! use outflank_engine::{Engine, Evaluator, Limits, Options, Stop};
//! use outflank_jobs::split::{Problem, Split};
//! use outflank_jobs::{Answer, Shard};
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
//! assert_eq!(split.status().bounds.lower, engine.solve(position).best().lower());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod folder;
mod guess;
mod job;
mod line;
mod plan;
mod problem;
mod tree;
mod worker;

pub use folder::{JOBS_FILE, Split, Status, is_in};
pub use job::Job;
pub use problem::{Problem, TooDeep};
pub use worker::Worker;
