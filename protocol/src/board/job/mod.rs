//! Requests that need the engine. Each kind is a closure that does some of its work when called.

mod judging;
mod searching;
mod task;

use std::time::Duration;

use outflank_engine::Stop;
use outflank_player::Player;
use serde_json::Value;

use super::deepening::reserve_table;
use super::{Error, HAS_FILES, Session, reply};
pub use task::Task;

/// Does some work, and gives the result once there is no more to do.
type Work = Box<dyn FnMut(&mut Turn) -> Result<Option<Value>, Error> + Send>;

/// What a job may use for one step.
struct Turn<'a> {
    player: &'a mut Player,
    slice: Option<Duration>,
    stop: &'a Stop,
    progress: &'a mut dyn FnMut(Value),
}

/// A request in progress. To abandon it, signal its [`Stop`] or make no further step.
pub struct Job {
    id: u64,
    work: Work,
}

impl Job {
    pub(super) fn new(id: u64, task: Task, session: &Session) -> Result<Self, Error> {
        let (games, book) = (session.loaded.games(), &session.book);
        let work = match task {
            Task::Analyze { game } => searching::analyze(game.position()?, book.clone()),
            Task::Solve { game } => searching::solve(game.position()?),
            Task::Hint { game } => searching::hint(game.position()?),
            Task::Choose { game, skill, level, clock } => {
                searching::choose(game.position()?, skill, level, clock)?
            }
            Task::Opening { seed } => searching::opening(seed),
            Task::Review { game, level } => judging::review(game.record()?, level),
            Task::Attempt { game, square, goal } => {
                judging::attempt(game.position()?, square.parse()?, goal)?
            }
            Task::Profile { .. } if !HAS_FILES => return Err(Error::NoFiles),
            Task::Profile { player, level } => judging::profile(games, &player, level)?,
            Task::Puzzle { empties, seed, loaded } => {
                judging::puzzle(loaded.then(|| &games[..]), empties, seed)
            }
        };
        Ok(Self { id, work })
    }

    /// Works for about `slice` at most, or for as long as suits the job if there is none. Replies
    /// go to `send`, but none once `stop` is signalled. Returns whether to call it again.
    pub fn step(
        &mut self,
        player: &mut Player,
        slice: Option<Duration>,
        stop: &Stop,
        send: &mut dyn FnMut(String),
    ) -> bool {
        let mut send = |kind, content| {
            if !stop.is_stopped() {
                send(reply(self.id, kind, content));
            }
        };
        if slice.is_some() {
            reserve_table(player.engine_mut());
        }
        let progress = &mut |content| send("progress", content);
        match (self.work)(&mut Turn { player, slice, stop, progress }) {
            Ok(None) => return !stop.is_stopped(),
            Ok(Some(result)) => send("result", result),
            Err(error) => send("error", error.to_string().into()),
        }
        false
    }
}
