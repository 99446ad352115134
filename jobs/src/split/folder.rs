//! A split's folder: the tree with the current round, and `jobs.obf`, which is derived from it.

use std::fs;
use std::path::{Path, PathBuf};

use outflank_board::{Bounds, Move, Position};
use outflank_engine::{Engine, Estimate, Limits, Stop};
use outflank_store::Shard;
use outflank_store::{Lock, check_output, journal, remove_drafts, replace};
use serde::{Deserialize, Serialize};

use super::guess::{Guesser, Halt};
use super::job::{Job, Round};
use super::line::Tracer;
use super::plan::{Planner, Task};
use super::problem::Problem;
use super::tree::{Guess, Key, Tree};
use super::worker::{self, Worker};
use crate::{answer::Answer, error::Error, files};

/// The name of the file that lists the current round's jobs.
pub const JOBS_FILE: &str = "jobs.obf";
const TREE_FILE: &str = "tree.jsonl";
/// The cost of a round is estimated from at most this many of its jobs.
const ESTIMATED_JOBS: usize = 32;

/// The second line of the tree's file. The round's tasks follow, and then the guesses.
#[derive(Serialize, Deserialize)]
struct Header {
    problem: Problem,
    round: u32,
    planning_nodes: u64,
    tasks: usize,
    guesses: usize,
}

/// A line of the tree's file after its header.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    Task(Task),
    Guess(Key, Guess),
}

/// How far a split has come.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// Whether all that the problem asks is proven.
    pub is_done: bool,
    /// What is proven of the position's score.
    pub bounds: Bounds,
    /// The current round, counted from 1.
    pub round: u32,
    /// The jobs in the current round.
    pub jobs: usize,
    /// How many of them have no result yet.
    pub jobs_left: usize,
    /// The results of all rounds so far.
    pub jobs_solved: usize,
    /// The positions visited, for results and for planning.
    pub nodes: u64,
    /// The part of `nodes` that was for planning.
    pub planning_nodes: u64,
    /// The time that all results took.
    pub seconds: f64,
}

/// Whether this folder holds a split.
pub fn is_in(dir: &Path) -> bool {
    dir.join(TREE_FILE).is_file()
}

/// An open split. It locks the tree, so that only one process plans rounds; workers can still run.
pub struct Split {
    dir: PathBuf,
    problem: Problem,
    tree: Tree,
    tasks: Vec<Task>,
    /// The round and the costs so far. [`Split::status`] fills in the other fields.
    tally: Status,
    _lock: Lock,
}

impl Split {
    /// Begins a split in `dir`, or opens the one that is there if it is of the same problem.
    pub fn create(dir: &Path, problem: Problem) -> Result<Self, Error> {
        let lock = claim(dir)?;
        if !is_in(dir) {
            return Ok(Self::new(dir, problem, lock));
        }
        let split = Self::load(dir, lock)?;
        let differences =
            problem.fingerprint().differences(&split.problem.fingerprint()).join("; ");
        match differences.is_empty() {
            true => Ok(split),
            false => Err(Error::refused(dir, format!("it holds another problem: {differences}"))),
        }
    }

    /// Opens the split in `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        if !is_in(dir) {
            return Err(Error::refused(dir, "it holds no split"));
        }
        Self::load(dir, claim(dir)?)
    }

    fn new(dir: &Path, problem: Problem, lock: Lock) -> Self {
        let (tree, tasks, tally) = Default::default();
        Self { dir: dir.into(), problem, tree, tasks, tally, _lock: lock }
    }

    /// Reads the results in the folder and, if they complete the round but not the proof, plans
    /// the next. `limits` caps each search for a guess, and `progress` gets the number of
    /// positions in the tree. A stop leaves the round as it was, and keeps the guesses made so far.
    pub fn advance(
        &mut self,
        engine: &mut Engine,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(usize),
    ) -> Result<Status, Error> {
        self.read_results()?;
        // Workers find their jobs by line number, so the list must not change within a round.
        if self.jobs_left().is_empty() && !self.is_done() {
            let mut guesser = Guesser::new(engine, limits, stop);
            match self.plan(&mut guesser, &mut progress) {
                Ok(tasks) => {
                    self.tally.round += u32::from(!tasks.is_empty());
                    self.tasks = tasks;
                }
                Err(Halt::Stopped) => {}
                Err(Halt::Failed(error)) => return Err(error.into()),
            }
            self.tally.planning_nodes += guesser.nodes;
            self.save_tree()?;
        } else if !is_in(&self.dir) {
            self.save_tree()?;
        }
        self.save_jobs()?;
        Ok(self.status())
    }

    fn plan(
        &mut self,
        guesser: &mut Guesser<'_>,
        progress: &mut dyn FnMut(usize),
    ) -> Result<Vec<Task>, Halt> {
        let job_empties = self.problem.job_empties;
        loop {
            let mut planner = Planner::new(&mut self.tree, guesser, job_empties, progress);
            for (goal, window) in self.problem.goals() {
                planner.plan(Key::of(goal), window)?;
            }
            let tasks = planner.into_tasks();
            // Finished games and earlier results can answer a question without any job.
            self.tree.back_up(&self.problem);
            if !tasks.is_empty() || self.is_done() {
                return Ok(tasks);
            }
        }
    }

    fn read_results(&mut self) -> Result<(), Error> {
        let Self { tree, tally, .. } = self;
        (tally.jobs_solved, tally.nodes, tally.seconds) = (0, 0, 0.0);
        for path in journal::list(&self.dir, worker::PREFIX)? {
            worker::read_results(&path, self.problem.id(), |answer| {
                let Answer { position, nodes, seconds, ref best, .. } = answer;
                tally.jobs_solved += 1;
                tally.nodes += nodes;
                tally.seconds += seconds;
                tree.add(Key::of(position), best.bounds).map_err(|known| {
                    let result = format!("its result {} for {position}", best.bounds);
                    Error::refused(&path, format!("{result} contradicts another, {known}"))
                })
            })?;
        }
        tree.back_up(&self.problem);
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.problem.goals().into_iter().all(|(goal, window)| self.proven(goal).settle(window))
    }

    /// The state of the proof as of the last [`Split::advance`].
    pub fn status(&self) -> Status {
        Status {
            is_done: self.is_done(),
            bounds: self.proven(self.problem.position),
            jobs: self.tasks.len(),
            jobs_left: self.jobs_left().len(),
            nodes: self.tally.nodes + self.tally.planning_nodes,
            ..self.tally
        }
    }

    /// The jobs of the current round that have no result yet.
    pub fn jobs_left(&self) -> Vec<Job> {
        let tasks = if self.is_done() { &[] } else { &self.tasks[..] };
        let left = tasks.iter().filter(|&&(key, window)| !self.tree.proven(key).settle(window));
        left.map(|&task| self.job(task)).collect()
    }

    /// What the jobs that are left in this round will cost, judging by a sample of them.
    pub fn estimate_jobs_left(&self, engine: &mut Engine, stop: &Stop) -> Estimate {
        let (jobs, mut limits) = (self.jobs_left(), Limits::default());
        let sample = jobs.iter().step_by(jobs.len().div_ceil(ESTIMATED_JOBS).max(1));
        let factor = jobs.len() as f64 / sample.len().max(1) as f64;
        let sum = sample.fold(Estimate::default(), |sum, job| {
            limits.window = job.window();
            sum + engine.estimate(job.position(), &limits, stop)
        });
        sum.scaled(factor)
    }

    /// A worker for the current round that saves to this folder.
    pub fn worker(&self, shard: Shard) -> Result<Worker, Error> {
        Worker::for_round(&self.dir, shard, self.round())
    }

    fn proven(&self, position: Position) -> Bounds {
        self.tree.proven(Key::of(position))
    }

    /// The move that proves the lower bound. There is none if the game is over, or while the split
    /// is unfinished and that bound is still -64. After a fail low, the move proves nothing.
    pub fn best_move(&self) -> Option<Move> {
        let &(mv, bounds) = self.tree.moves(self.problem.position).first()?;
        (self.is_done() || bounds.lower > Bounds::UNKNOWN.lower).then_some(mv)
    }

    /// What is proven so far, in the form of a plain solve. To run an exact line to the end of
    /// the game, `engine` solves the job in which it leaves the tree once more.
    pub fn answer(&self, engine: &mut Engine, stop: &Stop) -> Answer {
        let Status { nodes, seconds, .. } = self.status();
        let tracer = Tracer { tree: &self.tree, engine, stop, nodes, is_done: self.is_done() };
        Answer { seconds, ..tracer.answer(self.problem.position, self.problem.all_moves) }
    }

    fn round(&self) -> Round {
        Round { problem: self.problem.id(), number: self.tally.round }
    }

    fn job(&self, (key, window): Task) -> Job {
        Job { position: key.position(), window, round: self.round() }
    }

    /// An unchanged list is not replaced, because workers may be reading it: that fails on some
    /// Windows file systems, and on NFS it cuts the readers off.
    fn save_jobs(&self) -> Result<(), Error> {
        let path = self.dir.join(JOBS_FILE);
        let list: String = self.tasks.iter().map(|&task| format!("{}\n", self.job(task))).collect();
        if fs::read(&path).is_ok_and(|old| old == list.as_bytes()) {
            return Ok(());
        }
        replace(&path, |out| out.write_all(list.as_bytes())).map_err(Error::io(&path))
    }

    fn save_tree(&self) -> Result<(), Error> {
        let header = Header {
            problem: self.problem,
            round: self.tally.round,
            planning_nodes: self.tally.planning_nodes,
            tasks: self.tasks.len(),
            guesses: self.tree.guesses.len(),
        };
        let guesses = self.tree.guesses.iter().map(|(&key, &guess)| Entry::Guess(key, guess));
        let entries = self.tasks.iter().map(|&task| Entry::Task(task)).chain(guesses);
        Ok(journal::write_whole(&self.dir.join(TREE_FILE), files::FRAMING, &header, entries)?)
    }

    fn load(dir: &Path, lock: Lock) -> Result<Self, Error> {
        let path = dir.join(TREE_FILE);
        let cut_short = || Error::refused(&path, "it is cut short");
        let (mut reader, header) = files::open::<Header>(&path)?.ok_or_else(cut_short)?;
        let mut split = Self::new(dir, header.problem, lock);
        (split.tally.round, split.tally.planning_nodes) = (header.round, header.planning_nodes);
        for _ in 0..header.tasks {
            split.tasks.push(reader.read()?.ok_or_else(cut_short)?);
        }
        for _ in 0..header.guesses {
            let (key, guess): (Key, Guess) = reader.read()?.ok_or_else(cut_short)?;
            split.tree.guesses.insert(key, guess);
        }
        Ok(split)
    }
}

/// Takes the right to write the tree and the list of jobs, unless that list is someone else's file.
fn claim(dir: &Path) -> Result<Lock, Error> {
    let (tree, jobs) = (dir.join(TREE_FILE), dir.join(JOBS_FILE));
    let lock = files::claim(&tree)?;
    check_output(&jobs, [&tree], begins_with_job)?;
    remove_drafts(&tree);
    remove_drafts(&jobs);
    Ok(lock)
}

fn begins_with_job(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head);
    let parts = head.lines().next().and_then(|line| line.split_once(';'));
    parts.and_then(|(board, comment)| Job::from_comment(board.parse().ok()?, comment)).is_some()
}
