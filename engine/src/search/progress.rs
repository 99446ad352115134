//! Reports to the caller while a search runs: after each iteration, and at intervals within one.

use std::time::Duration;

use super::{root_move::RootMoves, schedule};
use crate::effort::Effort;
use crate::estimate::Estimate;
use crate::kernel::SearchKernel;
use crate::report::Report;
use crate::worker::{LastIteration, Node, RootQuery, Worker};

/// A proof visits this many times as many nodes a second as the iterations that prepare it, which
/// evaluate most of theirs.
const PROOF_SPEEDUP: f64 = 3.0;
/// For each this many nodes searched, a forecast may expand one position of the proof tree, which
/// costs about 60 evaluations.
const NODES_PER_EXPANSION: u64 = 2_000;
/// Expanding more positions than this makes a forecast no better.
const MAX_EXPANSIONS: u64 = 150;

impl<K: SearchKernel> Worker<'_, K> {
    /// Passes a finished iteration on to the caller.
    pub(super) fn report_iteration(
        &mut self,
        node: &Node,
        moves: &RootMoves,
        query: RootQuery,
        is_proof_next: bool,
    ) {
        let (limits, empties) = (self.context.limits, node.board.empties());
        let last = LastIteration {
            report: self.report(node, moves, query.lines, false),
            query,
            moves: moves.undecided.iter().map(|mv| (mv.child.board, mv.score)).collect(),
            leads_to_proof: schedule::last_iteration(empties, limits) == Effort::EXACT,
            is_proof_next,
        };
        self.send(last.report.clone(), last);
    }

    /// Repeats the last iteration's report with the present cost, if one is due.
    pub fn report_if_due(&mut self) {
        let Some(reporter) = self.reporter.as_mut().filter(|it| it.last.is_some()) else { return };
        let elapsed = self.context.stopwatch.elapsed();
        if let Some(last) = reporter.last.take_if(|_| elapsed >= reporter.due) {
            let nodes = self.context.team.nodes();
            self.send(Report { nodes, elapsed, is_interim: true, ..last.report.clone() }, last);
        }
    }

    fn send(&mut self, mut report: Report, last: LastIteration) {
        let interval = self.context.limits.report_every;
        if interval.is_some() && last.leads_to_proof {
            report.remaining = Some(self.remaining(&report, &last));
        }
        let Some(reporter) = &mut self.reporter else { return };
        (reporter.callback)(&if last.query.is_after_pass { report.after_pass() } else { report });
        if let Some(interval) = interval {
            reporter.due = self.context.stopwatch.elapsed().saturating_add(interval);
            reporter.last = Some(last);
        }
    }

    fn remaining(&mut self, now: &Report, last: &LastIteration) -> Estimate {
        let expansions = (now.nodes / NODES_PER_EXPANSION).min(MAX_EXPANSIONS);
        let nodes = self.forecast_proof(&last.moves, last.query, expansions);
        // Extrapolate from the time so far. A node of the iterations before the proof counts as
        // several of the proof's, since it takes longer.
        let prepared = if last.is_proof_next { last.report.nodes } else { now.nodes };
        let done = (now.nodes - prepared) as f64 + PROOF_SPEEDUP * prepared as f64;
        let seconds = now.elapsed.as_secs_f64() * nodes / done.max(1.0);
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Estimate { nodes: nodes as u64, time }
    }
}
