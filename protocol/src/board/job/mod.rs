//! Requests that need the engine.
//!
//! Every job runs in one piece, reports as it goes, and is paused by a [`Stop`]. Running it again
//! resumes it: a review keeps its finished searches, and a search finds its earlier work in the
//! transposition table.

mod judging;
mod likeness;
mod messages;
mod repertoire;
mod searching;

use std::sync::{Arc, Mutex, PoisonError};

use outflank_board::{Color, Square};
use outflank_engine::Stop;
use outflank_player::Player;
use outflank_records::Record;
use outflank_study::Repertoire;

use super::repertoire::parse;
use super::{Error, IS_STARTER, numbered, reply};
use likeness::Imitated;
pub use messages::{JobProgress, JobResult, MoveValue, Task, ValueKind};
use repertoire::LastField;

/// Works until it has a result, or returns `None` once it is stopped.
type Work = Box<dyn FnMut(&mut Context) -> Result<Option<JobResult>, Error> + Send>;

/// What a job may use while it runs.
struct Context<'a> {
    player: &'a mut Player,
    stop: &'a Stop,
    progress: &'a mut dyn FnMut(JobProgress),
}

/// A request in progress. To abandon it, signal its [`Stop`] and drop it.
pub struct Job {
    id: u64,
    work: Arc<Mutex<Work>>,
}

impl Job {
    /// Works until the job is done or `stop` is signalled, and returns whether it is done. Replies
    /// go to `send`.
    pub fn run(&self, player: &mut Player, stop: &Stop, send: &mut dyn FnMut(String)) -> bool {
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        let progress = &mut |progress| send(numbered(self.id, progress));
        match work(&mut Context { player, stop, progress }) {
            Ok(None) => return false,
            Ok(Some(result)) => send(numbered(self.id, result)),
            Err(error) => send(reply(self.id, "error", error.to_string().into())),
        }
        true
    }
}

/// Makes the jobs of one page. It remembers the last review, of a game or of a player, so that a
/// page that leaves it and asks again goes on where it was. It also remembers the last player that
/// the page played like.
#[derive(Default)]
pub struct Jobs {
    last_review: Option<KeptReview>,
    last_imitated: Option<Arc<Imitated>>,
    last_field: LastField,
}

struct KeptReview {
    request: String,
    games: Arc<[Record]>,
    work: Arc<Mutex<Work>>,
}

impl Jobs {
    /// The job for a task. `games` are those that the page has loaded.
    pub fn start(&mut self, id: u64, task: Task, games: &Arc<[Record]>) -> Result<Job, Error> {
        let imitated = |name: String| {
            let kept = self.last_imitated.take().filter(|it| it.is(&name, games));
            let imitated = kept.unwrap_or_else(|| Imitated::new(name, games.clone()).into());
            self.last_imitated.insert(imitated).clone()
        };
        let field = &mut self.last_field;
        let work =
            |task| work_for(task, games, imitated, field).map(|work| Arc::new(Mutex::new(work)));
        if IS_STARTER || !matches!(task, Task::Review { .. } | Task::Profile { .. }) {
            return Ok(Job { id, work: work(task)? });
        }
        let request = serde_json::to_string(&task)?;
        let is_same = |it: &KeptReview| it.request == request && Arc::ptr_eq(&it.games, games);
        let kept = match self.last_review.take().filter(is_same) {
            Some(kept) => kept,
            None => KeptReview { request, games: games.clone(), work: work(task)? },
        };
        Ok(Job { id, work: self.last_review.insert(kept).work.clone() })
    }
}

fn work_for(
    task: Task,
    games: &Arc<[Record]>,
    imitated: impl FnOnce(String) -> Arc<Imitated>,
    field: &mut LastField,
) -> Result<Work, Error> {
    Ok(match task {
        Task::Analyze { game } => searching::analyze(game.position()?),
        Task::Solve { game } => searching::solve(game.position()?),
        Task::Hint { game } => searching::hint(game.position()?),
        Task::Choose { game, skill, level, clock, like } => {
            let work = searching::choose(game.position()?, skill, level, clock)?;
            match like.filter(|_| !IS_STARTER) {
                Some(name) => likeness::with_openings(imitated(name), work),
                None => work,
            }
        }
        Task::Opening { seed } => searching::opening(seed),
        _ if IS_STARTER => return Err(Error::NeedsFullEngine),
        Task::Search { position, limits } => searching::search(position.parse()?, limits)?,
        Task::Count { empties, seed } => searching::count(empties, seed),
        Task::Review { game, level } => judging::review(game.record()?, level),
        Task::Attempt { game, square, goal } => {
            judging::attempt(game.position()?, square.parse()?, goal)
        }
        Task::Like { player } => likeness::measure(imitated(player)),
        Task::Profile { player, level } => judging::profile(games, &player, level)?,
        Task::Build { sgf, side, positions, against, from } => {
            let (color, from) = (Color::from(side), from.line()?);
            let empty = || Ok(Repertoire::new(from.start().into(), color));
            let tree = sgf.as_deref().map_or_else(empty, parse)?;
            repertoire::build(field.get(games, against, !color), tree, positions, from)?
        }
        Task::Survey { sgf, against } => {
            let tree = parse(&sgf)?;
            repertoire::survey(field.get(games, against, !tree.color()), tree)
        }
        Task::Question { sgf, game, history, seed } => {
            let tree = parse(&sgf)?;
            let field = field.get(games, None, !tree.color());
            repertoire::question(field, tree, game.line()?, history, seed)
        }
        Task::Recall { sgf, game, square } => {
            let square: Square = square.parse()?;
            repertoire::recall(parse(&sgf)?, game.position()?, square.into())
        }
        Task::Check { sgf, text } => repertoire::check(parse(&sgf)?, &text)?,
        Task::Traps { game, against } => {
            let position = game.position()?;
            repertoire::traps(field.get(games, against, !position.side()), position)
        }
        Task::Habits { player, side } => {
            repertoire::habits(field.get(games, Some(player), side.into()), side.into())
        }
        Task::Puzzle { empties, seed, loaded, difficulty } => {
            judging::puzzle(loaded.then(|| &games[..]), empties, seed, difficulty)
        }
    })
}
