//! Which iterations a search makes.

use crate::Limits;
use crate::effort::{Effort, Selectivity};
use crate::tiers::{DEEP_FROM, selective_solves};

/// Forced wipe-outs that take more moves than this are too rare to look for.
const LONGEST_WIPE_OUT: u32 = 14;

/// The iterations of a search, in rising effort. Each orders the moves and centres the window for
/// the next.
pub fn iterations(empties: u32, limits: &Limits) -> impl Iterator<Item = Effort> {
    let last = last_iteration(empties, limits);
    let LeadUp { midgame_depth, selective_count } = LeadUp::to(last, empties, limits);
    let required = required_selectivity(last, limits);
    let ladder = Selectivity::LADDER.into_iter().take(selective_count);
    let solves = ladder.filter(move |&step| Some(step) >= required).map(Effort::solve);
    let midgame = (1..=midgame_depth).map(Effort::midgame);
    midgame.chain(solves).filter(move |&effort| effort < last).chain([last])
}

/// The iterations that come before the last.
struct LeadUp {
    /// The depth of the deepest midgame iteration.
    midgame_depth: u32,
    /// How many steps of [`Selectivity::LADDER`] follow it.
    selective_count: usize,
}

impl LeadUp {
    fn to(last: Effort, empties: u32, limits: &Limits) -> Self {
        // The horizon is the number of empties that the deepest midgame iteration leaves
        // unsearched.
        let (horizon, selective_count) = if !last.is_solve() {
            (empties - last.depth(empties), 0)
        } else if empties < DEEP_FROM {
            (empties, 0)
        } else if limits.nodes.is_some() {
            // Under a node limit, midgame iterations give a better estimate per node than selective
            // solves, so they run almost to the end of the game.
            (2, selective_solves(empties))
        } else if may_end_early(limits) {
            // Time may run out after any iteration, so each costs only a little more than the last.
            // The more empties, the more a selective solve costs compared with a midgame search, so
            // the deeper the midgame iterations go first.
            (16u32.saturating_sub(empties * 2 / 5).clamp(4, 8), selective_solves(empties) + 1)
        } else {
            // Only the last iteration is the answer. Each earlier one must save more in it, by
            // better move ordering, than it costs.
            (13, selective_solves(empties))
        };
        Self { midgame_depth: empties.saturating_sub(horizon), selective_count }
    }
}

/// The effort of the iteration that ends a search, unless the time or the nodes run out first.
pub fn last_iteration(empties: u32, limits: &Limits) -> Effort {
    let asked = limits.selectivity.map(Selectivity::at_least);
    let to_the_end = asked.filter(|_| empties >= DEEP_FROM).map_or(Effort::EXACT, Effort::solve);
    let by_depth =
        limits.depth.map(|depth| if depth < empties { Effort::midgame(depth) } else { to_the_end });
    let by_level = limits.level.map(|level| effort_at_level(level, empties, asked));
    by_depth.into_iter().chain(by_level).min().unwrap_or(to_the_end).max(Effort::midgame(1))
}

/// How many moves ahead an iteration looks for forced wipe-outs, if it does. That search is so
/// narrow that it can go twice as deep as the iteration, unless the depth is limited outright.
pub fn wipe_out_depth(effort: Effort, limits: &Limits) -> Option<u32> {
    let depth = 2 * effort.depth(u32::MAX);
    let is_useful = !effort.is_solve() && depth <= LONGEST_WIPE_OUT;
    is_useful.then(|| depth.min(limits.depth.unwrap_or(depth).max(1)))
}

/// The selectivity of a search's midgame iterations.
pub fn midgame_selectivity(empties: u32, limits: &Limits) -> Selectivity {
    required_selectivity(last_iteration(empties, limits), limits).unwrap_or(Selectivity::MIDGAME)
}

/// The selectivity that was asked for applies only to iterations that could be the answer. Those
/// that just prepare a solve prune as usual.
fn required_selectivity(last: Effort, limits: &Limits) -> Option<Selectivity> {
    let applies = !last.is_solve() || may_end_early(limits);
    limits.selectivity.filter(|_| applies).map(Selectivity::at_least)
}

fn may_end_early(limits: &Limits) -> bool {
    limits.time.or(limits.target_time).is_some() || limits.nodes.is_some()
}

/// A generous guess at how many table entries a search will write. A solve writes 2^1.25 times as
/// many with each further empty, and a midgame search four times as many with every three moves of
/// depth. No search writes more than one entry in eight nodes, or a million a second on each
/// thread.
pub fn expected_entries(empties: u32, limits: &Limits, threads: usize) -> f64 {
    let last = last_iteration(empties, limits);
    let doublings = if last.is_solve() {
        (empties * 5).saturating_sub(36) / 4
    } else {
        6 + last.depth(empties) * 2 / 3
    };
    let by_effort = (1u64 << doublings.min(40)) as f64 * limits.lines.clamp(1, 4) as f64;
    let by_nodes = limits.nodes.map(|nodes| nodes as f64 / 8.0);
    let by_time = limits.time.map(|time| time.as_secs_f64() * 1e6 * threads as f64);
    by_nodes.into_iter().chain(by_time).fold(by_effort, f64::min)
}

/// The last iteration of a level. `docs/strength.md` shows this as a table.
fn effort_at_level(level: u32, empties: u32, asked: Option<Selectivity>) -> Effort {
    let level = level.clamp(1, 64);
    let exact_up_to = if level <= 10 { 2 * level } else { level.max(17 + level / 3) };
    let selective_up_to = if level <= 10 { exact_up_to } else { level + 11 };
    if empties <= exact_up_to {
        Effort::EXACT
    } else if empties <= selective_up_to {
        let steps = Selectivity::LADDER.len() as u32;
        let step = (selective_up_to - empties) * steps / (selective_up_to - exact_up_to);
        Effort::solve(asked.unwrap_or(Selectivity::LADDER[step as usize]))
    } else {
        Effort::midgame(level)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn efforts_rise_to_the_proof_and_a_time_limit_skips_none_of_them() {
        let timed = Limits { time: Some(Duration::from_secs(1)), ..Limits::default() };
        let counted = Limits { nodes: Some(1000), ..Limits::default() };
        for empties in 1..=64 {
            let [timed, counted, unlimited] = [&timed, &counted, &Limits::default()]
                .map(|limits| Vec::from_iter(iterations(empties, limits)));
            for efforts in [&timed, &counted, &unlimited] {
                assert!(efforts.is_sorted_by(|a, b| a < b), "{empties} empties");
                assert_eq!(efforts.last(), Some(&Effort::EXACT));
            }
            assert!(unlimited.iter().all(|effort| timed.contains(effort)), "{empties} empties");
        }
    }
}
