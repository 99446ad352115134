//! Which passes a search makes, and whether there is time for the next.

use std::time::Duration;

use super::effort::Effort;
use crate::Limits;
use crate::solver::tiers::{DEEP_FROM, selective_solves};

/// Under a time limit, a midgame search that ends this near to the end of the game is the last that
/// is worth more than a start on the selective solves.
const SOLVE_HORIZON: u32 = 8;
/// The same under a limit on nodes, of which a solve takes many more in the same time.
const SOLVE_HORIZON_BY_NODES: u32 = 2;
/// One that ends this near is the deepest that repays its cost in the solves after it.
const GUESS_HORIZON: u32 = 11;

/// The passes of a search, in rising effort. Each orders the moves and centres the window for
/// the next.
pub fn passes(empties: u32, limits: &Limits) -> impl Iterator<Item = Effort> {
    let by_depth = limits.depth.filter(|&depth| depth < empties).map(Effort::midgame);
    let by_level = limits.level.map(|level| last_pass_at_level(level, empties));
    let last =
        by_depth.into_iter().chain(by_level).min().unwrap_or(Effort::EXACT).max(Effort::midgame(1));
    let may_end_early = limits.time.or(limits.target_time).is_some() || limits.nodes.is_some();
    let horizon = if limits.nodes.is_some() { SOLVE_HORIZON_BY_NODES } else { SOLVE_HORIZON };

    // Passes that can never be the answer should do only what speeds up the last one.
    let (deepest, selective) = match (last.is_solve(), may_end_early) {
        (false, _) => (last.depth(empties), 0),
        (true, _) if empties < DEEP_FROM => (0, 0),
        (true, true) => (empties - horizon, selective_solves(empties + 2)),
        (true, false) => (empties - GUESS_HORIZON, selective_solves(empties)),
    };
    let midgame = (1..=deepest).map(Effort::midgame);
    let solves = Effort::SELECTIVE.into_iter().take(selective);
    midgame.chain(solves).filter(move |&effort| effort < last).chain([last])
}

/// A generous guess at how many table entries a search will write.
pub fn expected_entries(empties: u32, limits: &Limits, threads: usize) -> f64 {
    let last = passes(empties, limits).last().unwrap_or(Effort::EXACT);
    let doublings = if last.is_solve() {
        (empties * 5).saturating_sub(36) / 4
    } else {
        6 + last.depth(empties) * 2 / 3
    };
    let by_effort = (1u64 << doublings.min(40)) as f64 * limits.lines.min(4) as f64;
    let by_nodes = limits.nodes.map(|nodes| nodes as f64 / 8.0);
    let by_time = limits.time.map(|time| time.as_secs_f64() * 1e6 * threads as f64);
    by_nodes.into_iter().chain(by_time).fold(by_effort, f64::min)
}

/// `docs/strength.md` shows this as a table.
fn last_pass_at_level(level: u32, empties: u32) -> Effort {
    let level = level.clamp(1, 64);
    let exact_from = if level <= 10 { 2 * level } else { level.max(17 + level / 3) };
    let selective_from = if level <= 10 { exact_from } else { level + 11 };
    if empties <= exact_from {
        Effort::EXACT
    } else if empties <= selective_from {
        let steps = Effort::SELECTIVE.len() as u32;
        Effort::SELECTIVE
            [((selective_from - empties) * steps / (selective_from - exact_from)) as usize]
    } else {
        Effort::midgame(level)
    }
}

/// Whether to begin another pass, when the last `agreeing` passes chose the same move.
pub fn has_time(elapsed: Duration, target: Duration, agreeing: u32) -> bool {
    // A pass takes about as long as all before it, so the average search ends near the target.
    let share = match agreeing {
        0..=1 => 1.3,
        2..=4 => 0.9,
        _ => 0.6,
    };
    elapsed.as_secs_f64() < share * target.as_secs_f64()
}
