//! Shares a clock among the moves that are left.
//!
//! Once a position is solved, the rest of the game costs next to nothing. So the clock is spread
//! over the moves up to the first solve, and only a margin is kept for those after it. The shares
//! are equal, because extra time gains as much strength in the opening as later.

use std::time::Duration;

use super::{Clock, Pace, Refill};

/// Seconds that are never spent, because a busy machine can stall any process.
const MARGIN: f64 = 0.12;
/// Seconds kept for each move to come, for the latency to the referee.
const LAG: f64 = 0.006;
/// A long clock can spare more: this share of it is kept as well.
const MARGIN_SHARE: f64 = 0.03;
/// The shares kept for after the first solve, in case it proves harder than most.
const SPARE_SHARES: f64 = 0.5;
/// A hard choice may take this many times its share of the clock.
const MAX_STRETCH: f64 = 3.0;
/// No move takes more than this part of the time that can be spent.
const MAX_PART: f64 = 0.7;

/// The time for one move: an average to aim for, and a hard limit.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// `None` if unused time does not carry over, so there is no reason to stop early.
    pub target: Option<Duration>,
    pub limit: Duration,
}

impl Clock {
    pub(crate) fn budget(self, empties: u32, pace: Pace) -> Budget {
        let left = self.left.as_secs_f64();
        let (target, limit) = match (self.refill, self.moves_due) {
            (Refill::Increment(increment), 0) => {
                share_main_time(left, increment.as_secs_f64(), empties, pace)
            }
            (Refill::Overtime { period, moves }, 0) => {
                let (target, limit) = share_main_time(left, 0.0, empties, pace);
                let (free, _) = share_period(period.as_secs_f64(), moves);
                (target + free, limit + free)
            }
            (_, due) => share_period(left, due.min(empties.max(1))),
        };
        // If the position can be solved in about this time, allow the solve to finish.
        let target = if pace.seconds_to_solve(empties) <= target { limit } else { target };
        let [target, limit] = [target.min(limit), limit]
            .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        Budget { target: (self.moves_due != 1).then_some(target), limit }
    }
}

/// What may be spent of `left` seconds that must last for `moves` moves.
fn spendable(left: f64, moves: u32) -> f64 {
    (left * (1.0 - MARGIN_SHARE) - MARGIN - LAG * f64::from(moves)).max(0.0)
}

fn share_period(left: f64, moves: u32) -> (f64, f64) {
    // A period that is shorter than the margin is still meant to be used.
    let spendable = spendable(left, moves).max(left / 3.0);
    let share = spendable / f64::from(moves);
    (share, (1.5 * share).min(spendable))
}

fn share_main_time(left: f64, increment: f64, empties: u32, pace: Pace) -> (f64, f64) {
    let moves_to_fund = if increment > LAG { 1 } else { empties.div_ceil(2) };
    let spendable = spendable(left, moves_to_fund).max(left.min(increment) / 3.0);
    let (mut shares, mut funds) = (SPARE_SHARES, spendable);
    for later in (0..=empties).rev().step_by(2) {
        shares += 1.0;
        if pace.seconds_to_solve(later) <= funds / shares {
            break;
        }
        funds += increment;
    }
    let target = funds / shares;
    (target, (MAX_STRETCH * target).min(MAX_PART * spendable))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_that_always_reaches_its_limit_never_runs_out() {
        let (ms, lag) = (Duration::from_millis, Duration::from_millis(4));
        for mut clock in [
            Clock::with_increment(ms(1000), ms(0)),
            Clock::with_increment(ms(2000), ms(50)),
            Clock::with_increment(ms(100), ms(20)),
            Clock::with_increment(ms(300_000), ms(0)),
            Clock::with_overtime(ms(0), ms(2000), 10),
            Clock::per_move(ms(50)),
        ] {
            for empties in (1..=60).rev().step_by(2) {
                let Budget { target, limit } = clock.budget(empties, Pace::default());
                assert!(
                    target <= Some(limit) && limit + lag < clock.left(),
                    "{clock:?} at {empties}"
                );
                clock.charge(limit + lag);
            }
        }
    }

    #[test]
    fn most_of_the_clock_goes_before_the_endgame_is_trivial() {
        let mut clock = Clock::with_increment(Duration::from_secs(10), Duration::ZERO);
        for empties in (18..=60).rev().step_by(2) {
            let solve = Duration::from_secs_f64(Pace::default().seconds_to_solve(empties).min(1e3));
            clock.charge(clock.budget(empties, Pace::default()).target.unwrap().min(solve));
        }
        assert!(clock.left() < Duration::from_secs(2), "{clock:?}");
    }

    #[test]
    fn the_opening_gets_as_much_time_as_the_midgame() {
        let mut clock = Clock::with_increment(Duration::from_secs(10), Duration::ZERO);
        let targets = Vec::from_iter((30..=60).rev().step_by(2).map(|empties| {
            let target = clock.budget(empties, Pace::default()).target.unwrap();
            clock.charge(target);
            target.as_secs_f64()
        }));
        assert!(
            targets.iter().all(|target| (target / targets[0] - 1.0).abs() < 0.1),
            "{targets:?}"
        );
    }

    #[test]
    fn the_last_move_of_a_period_saves_no_time() {
        let mut clock = Clock::with_overtime(Duration::ZERO, Duration::from_secs(10), 2);
        assert!(clock.budget(40, Pace::default()).target.is_some());
        clock.charge(Duration::from_secs(5));
        assert_eq!(clock.budget(38, Pace::default()).target, None);
    }

    #[test]
    fn extreme_clocks_have_a_budget() {
        let budget = |time| Clock::with_increment(time, time).budget(60, Pace::default()).limit;
        assert_eq!(budget(Duration::ZERO), Duration::ZERO);
        assert!(budget(Duration::MAX) > Duration::from_secs(1));
    }
}
