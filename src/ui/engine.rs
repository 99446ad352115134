//! The one engine of the process, at which the pages' jobs take turns. With an engine for each page,
//! `--hash` would not bound the memory.
//!
//! The job that has had the fewest turns goes first, so a new request does not wait for another
//! page's long solve. Each turn of a job is twice as long as its last, so that pausing wastes little.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use outflank_engine::Stop;
use outflank_player::Player;
use outflank_protocol::board::Job;

/// Long enough for a hint, or for a move with no limit.
const FIRST_TURN: Duration = Duration::from_millis(1500);
/// How often a waiting job checks whether its page still wants it.
const CANCEL_CHECK: Duration = Duration::from_millis(20);

const NONE_WAITING: u32 = u32::MAX;

pub struct SharedEngine {
    player: Mutex<Player>,
    queue: Mutex<Queue>,
    /// The turns that the first waiting job has had. A search reads this too often to take a lock.
    next_has_had: Arc<AtomicU32>,
    turn_ended: Condvar,
}

#[derive(Default)]
struct Queue {
    /// For each waiting job, how many turns it has had and its ticket.
    waiting: BTreeSet<(u32, u64)>,
    tickets: u64,
    is_busy: bool,
}

/// The right to use the engine. It passes on when dropped, even by a panic.
struct Turn<'a>(&'a SharedEngine);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.0.queue).is_busy = false;
        self.0.turn_ended.notify_all();
    }
}

impl SharedEngine {
    pub fn new(player: Player) -> Self {
        let (queue, turn_ended) = Default::default();
        Self {
            player: player.into(),
            queue,
            next_has_had: Arc::new(NONE_WAITING.into()),
            turn_ended,
        }
    }

    /// Runs a job until it is done, or `cancel` is signalled.
    pub fn run(&self, job: &Job, cancel: &Stop, send: &mut dyn FnMut(String)) {
        for turns in 0.. {
            let Some(_turn) = self.wait_for_turn(turns, cancel) else { return };
            let (cancel, next_has_had) = (cancel.clone(), self.next_has_had.clone());
            let end = Instant::now() + FIRST_TURN * (1 << turns.min(16));
            let must_give_way = move || match next_has_had.load(Relaxed) {
                NONE_WAITING => false,
                0 if turns > 0 => true,
                _ => Instant::now() > end,
            };
            let pause = Stop::when(move || cancel.is_stopped() || must_give_way());
            if job.run(&mut lock(&self.player), &pause, send) {
                return;
            }
        }
    }

    fn wait_for_turn(&self, turns: u32, cancel: &Stop) -> Option<Turn<'_>> {
        let mut queue = lock(&self.queue);
        queue.tickets += 1;
        let place = (turns, queue.tickets);
        queue.waiting.insert(place);
        self.next_has_had.fetch_min(turns, Relaxed);
        while !cancel.is_stopped() && (queue.is_busy || queue.waiting.first() != Some(&place)) {
            let waited = self.turn_ended.wait_timeout(queue, CANCEL_CHECK);
            queue = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        queue.waiting.remove(&place);
        self.next_has_had.store(queue.waiting.first().map_or(NONE_WAITING, |it| it.0), Relaxed);
        (!cancel.is_stopped()).then(|| {
            queue.is_busy = true;
            Turn(self)
        })
    }
}

/// One page's failure must not lock out the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
