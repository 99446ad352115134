use outflank_board::{Move, Position};
use outflank_engine::{Engine, EngineError, Limits, Line, Options, Report, Stop};
use outflank_jobs::split::{Job, Problem, Split, Status, TooDeep, Worker};
use outflank_jobs::*;

use super::prelude::*;

constants! { split: JOBS_FILE: &str }

functions! { split:
    fn is_in(dir: &Path) -> bool;
}

implements! { Split: AutoTraits }
functions! { Split:
    fn create(dir: &Path, problem: Problem) -> Result<Split, Error>;
    fn open(dir: &Path) -> Result<Split, Error>;
    fn advance(
        &mut self, engine: &mut Engine, limits: &Limits, stop: &Stop, progress: impl FnMut(usize)
    ) -> Result<Status, Error>;
    fn status(&self) -> Status;
    fn jobs_left(&self) -> Vec<Job>;
    fn worker(&self, shard: Shard) -> Result<Worker, Error>;
    fn best_move(&self) -> Option<Move>;
    fn answer(&self, engine: &mut Engine, stop: &Stop) -> Answer;
}

implements! { Status: Clone + Debug + Default + PartialEq + AutoTraits }
fields! { Status:
    is_done: bool, bounds: Bounds, round: u32, jobs: usize, jobs_left: usize, jobs_solved: usize,
    nodes: u64, planning_nodes: u64, seconds: f64
}

implements! { Job: Copy + Debug + Eq + Serialize + DeserializeOwned + Display + AutoTraits }
functions! { Job:
    fn from_comment(position: Position, comment: &str) -> Option<Job>;
    fn position(&self) -> Position;
    fn window(&self) -> (i32, i32);
}

implements! { Problem: Copy + Debug + Eq + Serialize + DeserializeOwned + AutoTraits }
fields! { Problem: window: (i32, i32), all_moves: bool }
functions! { Problem:
    fn new(position: Position, job_empties: u32) -> Result<Problem, TooDeep>;
}

implements! { TooDeep: Clone + Eq + StdError + AutoTraits }

implements! { Worker: AutoTraits }
functions! { Worker:
    fn open(dir: &Path, shard: Shard, job: &Job) -> Result<Worker, Error>;
    fn save(&self, job: &Job, answer: &Answer) -> Result<(), Error>;
}
const _: for<'a> fn(&'a Worker, &Job) -> Option<&'a Answer> = Worker::recall;

implements! { Answer: Clone + Debug + PartialEq + Serialize + DeserializeOwned + AutoTraits }
fields! { Answer:
    position: Position, best: Variation, moves: Vec<Variation>, nodes: u64, seconds: f64
}
functions! { Answer:
    fn new(position: Position, report: &Report) -> Answer;
}

implements! { Variation:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + for<'a> From<&'a Line> + AutoTraits
}
fields! { Variation:
    line: Vec<Move>, score: f64, bounds: Bounds, depth: u32, confidence: u32, is_from_book: bool
}
functions! { Variation:
    fn from_book(mv: Move, score: f64, level: u32) -> Variation;
    fn first_move(&self) -> Option<Move>;
}

implements! { Bounds:
    Copy + Debug + Eq + Serialize + DeserializeOwned + Default + Neg<Output = Bounds> + Display +
    AutoTraits
}
fields! { Bounds: lower: i32, upper: i32 }
const _: Bounds = Bounds { lower: -2, upper: 2 };
constants! { Bounds: UNKNOWN: Bounds, WIN: Bounds }
functions! { Bounds:
    fn is_exact(self) -> bool;
    fn contains(self, score: i32) -> bool;
    fn settle(self, window: (i32, i32)) -> bool;
}

implements! { Error: StdError + From<EngineError> + Send + Sync + Unpin }
variants! { Error:
    Engine(EngineError), Threads(io::Error), Io(PathBuf, io::Error), Refused(PathBuf, String)
}

implements! { Feed<u8>: Iterator<Item = u8> + Send + Unpin }
fn _feed<T: Send + 'static>(source: impl Iterator<Item = T> + Send + 'static, stop: &Stop) -> bool {
    let mut feed: Feed<T> = Feed::new(source, stop);
    let _: &[T] = feed.look_ahead(1_usize, Duration::ZERO);
    feed.has_ended()
}

implements! { Pool: Clone + Debug + AutoTraits }
fields! { Pool: in_turn_up_to: usize, patience: Duration }
functions! { Pool:
    fn new(options: Options) -> Pool;
    fn engines(&self) -> usize;
}
fn _run<T: Send, R: Send, E: From<Error> + Send>(
    pool: &Pool,
    feed: Feed<T>,
    work: impl Fn(&mut Engine, T) -> R + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    pool.run(feed, work, deliver)
}

implements! { ParseShardError: Clone + Eq + StdError + AutoTraits }

implements! { Shard:
    Copy + Debug + Ord + Default + Display + FromStr<Err = ParseShardError> + AutoTraits
}
functions! { Shard:
    fn new(index: usize, count: usize) -> Option<Shard>;
    fn index(self) -> usize;
    fn count(self) -> usize;
    fn holds(self, item: u64) -> bool;
}
