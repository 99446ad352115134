//! Running a match: each table plays games on its own thread, and the caller's thread counts them.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use crate::client::Client;
use crate::clock::LONGEST_TIME;
use crate::error::require;
use crate::folder::Folder;
use crate::played::Played;
use crate::schedule::Schedule;
use crate::settings::Settings;
use crate::tally::Tally;
use crate::{Error, Match, Standings, referee};

const MOST_TABLES: usize = 1024;
const STOP_POLL: Duration = Duration::from_millis(20);

impl Match {
    /// Plays the match, and after each game calls `progress` with a report that has no ratings yet.
    /// Setting `stop` abandons the games in play and returns the results so far. Every engine has
    /// ended by the time this returns.
    pub fn run(
        &self,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Standings),
    ) -> Result<Standings, Error> {
        self.check()?;
        let settings = Settings::of(self);
        let schedule = settings.schedule();
        let is_ours = |&number: &usize| schedule.shard_of(number, self.shards) == self.shard;
        let mut tally = Tally::new(&settings, schedule.games_in_shard(self.shard, self.shards));
        let mut saved = HashSet::new();
        let mut count_saved = |game: &Played| {
            if is_ours(&game.number) {
                saved.insert(game.number);
                tally.add(game);
            }
        };
        let open = |dir: &PathBuf| Folder::open(dir, self, &mut count_saved);
        let mut folder = self.folder.as_ref().map(open).transpose()?;

        let mut to_play =
            (0..schedule.games()).filter(|n| is_ours(n) && !saved.contains(n)).peekable();
        if !tally.is_over() && to_play.peek().is_some() {
            self.play(&schedule, to_play, stop, |game| {
                folder.as_mut().map_or(Ok(()), |folder| folder.save(&game))?;
                tally.add(&game);
                progress(&tally.report());
                Ok(!tally.is_over())
            })?;
        }
        folder.as_ref().map_or(Ok(()), Folder::rewrite_games)?;
        Ok(tally.rated_report(self.anchor))
    }

    /// Refuses settings that make no sense, as [`run`](Self::run) would.
    pub fn check(&self) -> Result<(), Error> {
        Settings::of(self).check()?;
        let has_anchor = self.anchor.is_none_or(|anchor| anchor.engine < self.engines.len());
        require(has_anchor, "the anchor is not the number of an engine")?;
        require(self.shard < self.shards, "shards are numbered from 0 to one below their count")?;
        require((1..=MOST_TABLES).contains(&self.concurrency), "concurrency is from 1 to 1,024")?;
        require(!self.reply_timeout.is_zero(), "a time-out must be above 0")?;
        require(self.reply_timeout <= LONGEST_TIME, "a time is at most a year")
    }

    /// Plays the games with these numbers, for as long as `record` returns true.
    fn play(
        &self,
        schedule: &Schedule,
        numbers: impl Iterator<Item = usize> + Send,
        stop: &AtomicBool,
        mut record: impl FnMut(Played) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let (queue, halt) = (Mutex::new(numbers), Arc::<AtomicBool>::default());
        let next = || queue.lock().ok()?.next();
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(0);
            let table = || Table { contest: self, schedule, halt: &halt, clients: Vec::new() };
            scope.spawn(move || {
                let mut first = table();
                if let Err(error) = first.try_every_engine() {
                    return drop(sender.send(Err(error)));
                }
                for _ in 1..self.concurrency {
                    let sender = sender.clone();
                    scope.spawn(move || table().play_all(next, &sender));
                }
                first.play_all(next, &sender);
            });
            let outcome = loop {
                match results.recv_timeout(STOP_POLL) {
                    _ if stop.load(Ordering::Relaxed) => break Ok(()),
                    Ok(result) => match result.and_then(&mut record) {
                        Ok(true) => {}
                        ended => break ended.map(drop),
                    },
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                }
            };
            // Games that this cuts short end as forfeits, which are never received or saved.
            halt.store(true, Ordering::Relaxed);
            outcome
        })
    }
}

/// Plays one game after another, and keeps its two engines running for as long as they behave.
struct Table<'a> {
    contest: &'a Match,
    schedule: &'a Schedule,
    halt: &'a Arc<AtomicBool>,
    clients: Vec<(usize, Client)>,
}

impl Table<'_> {
    /// An engine that cannot start should end the match now, not when its turn comes.
    fn try_every_engine(&mut self) -> Result<(), Error> {
        for engine in 0..self.contest.engines.len() {
            let client = self.take_client(engine)?;
            if engine < 2 { self.clients.push((engine, client)) } else { client.quit() }
        }
        Ok(())
    }

    fn play_all(
        mut self,
        next: impl Fn() -> Option<usize>,
        results: &SyncSender<Result<Played, Error>>,
    ) {
        while let Some(number) = next() {
            if results.send(self.play(number)).is_err() || self.halt.load(Ordering::Relaxed) {
                break;
            }
        }
    }

    fn play(&mut self, number: usize) -> Result<Played, Error> {
        let fixture = self.schedule.fixture(number);
        let idle = self.clients.extract_if(.., |(engine, _)| !fixture.engines.contains(engine));
        idle.for_each(|(_, client)| client.quit());

        let mut black = self.take_client(fixture.engines[0])?;
        let mut white = self.take_client(fixture.engines[1])?;
        let game = referee::play(self.contest, fixture, [&mut black, &mut white]);
        self.clients.extend(fixture.engines.into_iter().zip([black, white]));
        if let Some((color, _)) = game.forfeit() {
            // There is no telling what state it is in, so it is killed and started afresh.
            self.clients.remove(color as usize);
        }
        Ok(game)
    }

    fn take_client(&mut self, engine: usize) -> Result<Client, Error> {
        match self.clients.iter().position(|(running, _)| *running == engine) {
            Some(index) => Ok(self.clients.remove(index).1),
            None => self.start_client(engine),
        }
    }

    fn start_client(&self, engine: usize) -> Result<Client, Error> {
        let engine = &self.contest.engines[engine];
        let client = Client::start(engine, self.contest.reply_timeout, Arc::clone(self.halt))?;
        if self.contest.openings.has_set_up_boards() {
            client.check_sets_up_boards().map_err(|why| {
                engine.cannot_start(format!("some openings are set-up boards, and {why}"))
            })?;
        }
        Ok(client)
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.clients.drain(..).for_each(|(_, client)| client.quit());
    }
}
