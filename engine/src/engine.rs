use std::io;
use std::panic::{self, AssertUnwindSafe};

use outflank_board::internal::{Board, with_kernel};
use outflank_board::{Position, Square, Symmetry};

use crate::effort::{Effort, Selectivity};
use crate::estimate::{self, Estimate};
use crate::models::forecast::Outlook;
use crate::search::{self, mirror, schedule};
use crate::solver::{Breadth, Scope};
use crate::worker::{Caches, Context, Stopwatch, Team, Worker, simulation::Simulation};
use crate::{Limits, Options, Report, Score, Stop, table::TranspositionTable};

const MAX_THREADS: usize = 1024;

/// Why an [`Engine`] cannot be made, or cannot finish a search.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The number of threads is out of range.
    #[error("an engine takes 1 to {MAX_THREADS} threads, not {0}")]
    Threads(usize),
    /// The system refused the memory.
    #[error("cannot reserve a table of {0} MB")]
    Memory(usize, #[source] io::Error),
    /// A thread of the search panicked with this message.
    #[error("the search failed, which is a bug in Outflank: {0}")]
    Panicked(String),
}

/// Searches positions, and remembers what it learns from one search to the next.
pub struct Engine {
    options: Options,
    table: TranspositionTable,
    caches: Caches,
    /// The selectivity of the midgame results in the table, which its entries do not record.
    selectivity: Selectivity,
    /// The symmetry under which the last position was searched.
    orientation: Symmetry,
}

impl Engine {
    /// An engine that knows nothing yet. This is quick, however large the table.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(EngineError::Threads(options.threads));
        }
        let no_memory = |error| EngineError::Memory(options.hash_mb, error);
        let table =
            TranspositionTable::new(options.hash_mb.saturating_mul(1 << 20)).map_err(no_memory)?;
        let caches = Caches::new(options.threads).map_err(no_memory)?;
        let (selectivity, orientation) = (Selectivity::MIDGAME, Symmetry::IDENTITY);
        Ok(Self { options, table, caches, selectivity, orientation })
    }

    /// Forgets all earlier searches, at no cost. On one thread, a search without a time limit
    /// then gives the same result and node count as on a new engine, and the same for every mirror
    /// image of its position.
    pub fn clear(&mut self) {
        self.table.clear();
        self.caches.clear();
        self.selectivity = Selectivity::MIDGAME;
    }

    /// Loads the weights and pre-faults the table's memory. Otherwise searches do that as they need
    /// them, at a cost of up to a millisecond a megabyte that no time limit cuts short.
    pub fn warm_up(&mut self) {
        self.options.evaluator.weights();
        self.table.touch();
    }

    /// Proves the score of a position, however long that takes.
    pub fn solve(&mut self, position: Position) -> Report {
        self.search(position, &Limits::default(), &Stop::default(), |_| {})
    }

    /// Searches deeper and deeper until the score is proven, a limit is reached or `stop` is
    /// signalled, and always at least one move ahead. `progress` is called after each
    /// iteration but the last, whose report is returned.
    ///
    /// A panic in any of the search's threads ends the search, and is raised again in the caller.
    pub fn search(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Report {
        self.run(position, limits, stop, &mut progress)
    }

    /// Like [`Engine::search`], but a panic in any of the search's threads becomes an error. The
    /// engine then forgets all earlier searches, and can be used again.
    pub fn try_search(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        mut progress: impl FnMut(&Report),
    ) -> Result<Report, EngineError> {
        let search = AssertUnwindSafe(|| self.run(position, limits, stop, &mut progress));
        panic::catch_unwind(search).map_err(|payload| {
            self.clear();
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or(payload.downcast_ref::<&str>().copied());
            EngineError::Panicked(text.unwrap_or_default().to_owned())
        })
    }

    /// Forecasts what solving a position exactly would cost, in a small fraction of the solve's
    /// time. Of `limits`, only the number of lines and the window count. The table is cleared
    /// first.
    pub fn estimate(&mut self, position: Position, limits: &Limits, stop: &Stop) -> Estimate {
        self.clear();
        // The search ends early once it is large enough. Its last finished iteration has the
        // forecast.
        let (enough, mut last) = (stop.child(), None);
        let report = self.run(position, &estimate::limits_of_search(limits), &enough, &mut |it| {
            last = Some(it.clone());
            if estimate::is_enough(it.nodes(), it.share_done()) {
                enough.stop();
            }
        });
        let is_solved = report.lines().iter().all(|line| line.bounds().settle(limits.window));
        let last = last.filter(|_| !is_solved).unwrap_or(report);
        let Some(remaining) = last.remaining() else {
            return Estimate { nodes: last.nodes(), time: last.elapsed() };
        };
        let nodes = last.nodes().saturating_add(remaining.nodes);
        // A test runs slow if it is over at once, or if it meets only the large choices at the top
        // of the proof. So the faster of two is the more typical.
        let (line, score) = (last.best().moves(), last.best().score());
        let samples = [(position, score), estimate::further_on(position, line, score)];
        let speeds = samples.map(|(sample, guess)| self.proof_speed(sample, guess, nodes, stop));
        let speed = speeds[0].max(speeds[1]);
        Estimate::at_speed(nodes, speed, self.options.threads)
    }

    /// The nodes per second of one thread, measured by starting the proof. `nodes` is the forecast
    /// size of the whole proof.
    fn proof_speed(&mut self, position: Position, guess: Score, nodes: u64, stop: &Stop) -> f64 {
        let (limits, cpu) = (estimate::limits_of_speed_test(nodes), self.options.cpu);
        self.table.begin_search(schedule::expected_entries(position.empties(), &limits, 1));
        let (context, caches) = self.context(&limits, stop);
        with_kernel!(cpu, |kernel| {
            let mut worker = Worker::alone(kernel, &context, caches);
            let pivot = (guess.nearest_final().discs() + 1).min(63);
            // The limit usually aborts the proof, whose result is not needed.
            let _ = worker.solve(&worker.node(position.into()), pivot, Effort::EXACT);
            worker.nodes.max(1) as f64 / context.stopwatch.elapsed().as_secs_f64()
        })
    }

    /// The static value of a position, with no search. A finished game has its final score, and
    /// mirror images have one value.
    pub fn evaluate(&self, position: Position) -> Score {
        self.options.evaluator.value_of(position.canonical().0.into(), self.options.cpu)
    }

    /// Internal: a null-window solve at an odd `pivot`, from an empty table. Returns the fail-soft
    /// bound and the node count.
    #[doc(hidden)]
    pub fn measure_proof(&mut self, board: Board, pivot: i32) -> (i32, u64) {
        let (limits, stop, cpu) = (Limits::default(), Stop::default(), self.options.cpu);
        self.clear();
        self.table.begin_search(0.0);
        let (context, caches) = self.context(&limits, &stop);
        with_kernel!(cpu, |kernel| {
            let mut worker = Worker::alone(kernel, &context, caches);
            let bound = worker.solve(&worker.node(board), pivot, Effort::EXACT);
            (bound.expect("nothing stops this search"), worker.nodes)
        })
    }

    /// Internal: the best move of a board that has a move, and its value `depth` moves ahead. This
    /// is one bare iteration, which costs far less than a shallow [`Engine::search`].
    #[doc(hidden)]
    pub fn shallow_search(&mut self, board: Board, depth: u32) -> (Square, Score) {
        let (limits, stop, cpu) = (Limits::default(), Stop::default(), self.options.cpu);
        self.table.begin_search(0.0);
        let (context, caches) = self.context(&limits, &stop);
        with_kernel!(cpu, |kernel| {
            let mut worker = Worker::alone(kernel, &context, caches);
            let best =
                worker.pvs_best(&worker.node(board), depth, -Score::INFINITE, Score::INFINITE);
            best.map(|best| (best.square, best.score)).expect("nothing stops this search")
        })
    }

    /// Internal: for each board, the forecast for proving its score below `pivot`. With
    /// `look_ahead`, the work is refined by looking two moves ahead, from an empty table.
    #[doc(hidden)]
    pub fn outlooks(&mut self, boards: &[Board], pivot: i32, look_ahead: bool) -> Vec<Outlook> {
        let (limits, stop, cpu) = (Limits::default(), Stop::default(), self.options.cpu);
        self.table.clear();
        let (context, caches) = self.context(&limits, &stop);
        with_kernel!(cpu, |kernel| {
            let mut worker = Worker::alone(kernel, &context, caches);
            let outlook = |&board| {
                let node = worker.node(board);
                let mut outlook = worker.outlook(&node, pivot);
                if look_ahead {
                    outlook.work =
                        worker.look_ahead(&node, pivot, Scope::two_moves(Breadth::Broad));
                }
                outlook
            };
            boards.iter().map(outlook).collect()
        })
    }

    /// Internal: solves a position from an empty table with the engine's threads in virtual time.
    /// Returns the report, and how long the solve would take if each thread had a core, in nodes.
    #[doc(hidden)]
    pub fn simulate(&mut self, position: Position) -> (Report, u64) {
        let (limits, stop) = (Limits::default(), Stop::default());
        let Options { threads, cpu, .. } = self.options;
        self.clear();
        self.table.begin_search(schedule::expected_entries(position.empties(), &limits, threads));
        let ((image, symmetry), (mut context, caches)) =
            (position.canonical(), self.context(&limits, &stop));
        context.simulation = Some(Simulation::new(threads));
        let report = with_kernel!(cpu, |kernel| search::run(
            kernel,
            &context,
            caches,
            image.into(),
            &mut |_| {}
        ));
        (report.transformed(symmetry.inverse()), context.simulation.map_or(0, |it| it.ticks()))
    }

    /// Not generic, so that the search is compiled once and in this crate.
    fn run(
        &mut self,
        position: Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let Options { threads, cpu, .. } = self.options;
        let selectivity = schedule::midgame_selectivity(position.empties(), limits);
        // Entries do not record their selectivity, so a search that prunes less must not use the
        // midgame results of one that pruned more. Clearing the table also drops its proofs.
        if selectivity > self.selectivity {
            self.table.clear();
        }
        self.selectivity = selectivity;
        self.orientation = mirror::orientation(position, self.orientation, &self.table);
        let (board, back) =
            (position.transformed(self.orientation).into(), self.orientation.inverse());
        let progress = &mut |report: &Report| progress(&report.clone().transformed(back));
        self.table.begin_search(schedule::expected_entries(position.empties(), limits, threads));
        let (context, caches) = self.context(limits, stop);
        with_kernel!(cpu, |kernel| search::run(kernel, &context, caches, board, progress))
            .transformed(back)
    }

    fn context<'a>(
        &'a mut self,
        limits: &'a Limits,
        stop: &'a Stop,
    ) -> (Context<'a>, &'a mut Caches) {
        let context = Context {
            weights: self.options.evaluator.weights(),
            table: &self.table,
            limits,
            stop,
            selectivity: self.selectivity,
            stopwatch: Stopwatch::start(self.options.clock),
            team: Team::new(self.options.threads),
            simulation: None,
        };
        (context, &mut self.caches)
    }
}
