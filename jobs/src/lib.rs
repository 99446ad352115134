//! Othello searches in bulk: spread over threads, cut into shards, and kept in files.
//!
//! A [`Pool`] runs a stream of searches on all threads and hands the results back in order:
//!
//! ```
//! use outflank_board::Position;
//! use outflank_engine::{Evaluator, Options, Stop};
//! use outflank_jobs::{Error, Feed, Pool};
//!
//! let black: Position = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOXXXXXXXXXXXXXXXXXXXXXXOOXXXXXXO- X".parse()?;
//! let mut options = Options::with_evaluator(Evaluator::classic());
//! options.threads = 2;
//!
//! let mut scores = Vec::new();
//! Pool::new(options).run(
//!     Feed::new([black; 3].into_iter(), &Stop::default()),
//!     |engine, position| engine.solve(position).best().score().discs(),
//!     |score| Ok::<(), Error>(scores.push(score)),
//! )?;
//! assert_eq!(scores, [0.0; 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod batch;
mod error;
mod feed;
mod files;
mod pool;
pub mod split;
mod text;

pub use answer::{Answer, Variation};
pub use batch::{
    Batch, Input, Merged, Outcome, Question, Setup, WLD_WINDOW, is_in as is_batch_folder,
};
pub use error::Error;
pub use feed::Feed;
pub use pool::Pool;
pub use split::local::{Activity, local_problem, solve_locally};
