//! Chooses the positions to learn, from a graph of those that were explored.
//!
//! Each position has a price in discs. Dynamic programming then finds the moves that gain most over
//! their prices, and bisection finds the price at which they are as many as the player can learn.
//! A position that several lines reach is paid for once, so its price for each game depends on how
//! many games the plan sends there. A few passes settle that.

use std::collections::HashMap;

use outflank_board::Position;

use super::tree::depth;

const PRICES: (f64, f64) = (1e-7, 8.0);
const BISECTIONS: usize = 16;
const PASSES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Opponent,
    /// The repertoire has the player's move already, or the player must pass.
    Settled,
    /// The plan may choose one of the steps, at a price.
    Open,
}

/// A move from one canonical position to another.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub after: Position,
    /// The share of the position's games that take it. In an open position it is 1, if chosen.
    pub share: f64,
    /// The discs that the player gains by it. For their own moves that is 0 or less.
    pub gain: f64,
}

#[derive(Clone, Debug)]
pub struct Fork {
    pub turn: Turn,
    pub steps: Vec<Step>,
}

/// A position that a plan reaches.
#[derive(Clone, Debug)]
pub struct Visit {
    pub position: Position,
    pub turn: Turn,
    /// The share of all games that come here.
    pub reach: f64,
    /// The steps that the plan takes, whether or not it goes on after them.
    pub steps: Vec<Step>,
}

/// The explored positions, each before those that follow from it. The first is the root.
pub struct Graph<'a> {
    forks: Vec<(Position, &'a Fork)>,
    /// For each step of each fork, the fork that it leads to, if that was explored.
    targets: Vec<Vec<Option<usize>>>,
    /// The most that the player may lose in one line.
    line_loss: f64,
}

/// What a plan does in one position.
#[derive(Clone, Copy, Default)]
struct Flow {
    reach: f64,
    /// The reach that the position would have if the plan went there.
    possible_reach: f64,
    /// The most that the player has lost on the way.
    lost: f64,
    choice: Option<usize>,
}

impl<'a> Graph<'a> {
    /// `explored` must hold only a root and positions that follow from it.
    pub fn new(explored: &'a HashMap<Position, Fork>, line_loss: f64) -> Self {
        let mut forks = Vec::from_iter(explored.iter().map(|(&position, fork)| (position, fork)));
        // A hash map's order varies between runs, and the plan must not.
        forks.sort_by_cached_key(|&(position, _)| (depth(position), position.to_string()));
        let indices: HashMap<_, _> = forks.iter().enumerate().map(|(at, it)| (it.0, at)).collect();
        let target = |step: &Step| indices.get(&step.after).copied();
        let targets = forks.iter().map(|it| it.1.steps.iter().map(target).collect()).collect();
        Self { forks, targets, line_loss }
    }

    /// The best plan that chooses a move in at most `wanted` positions, in the graph's order.
    pub fn plan(&self, wanted: usize) -> Vec<Visit> {
        let size = |flows: &[Flow]| flows.iter().filter(|flow| flow.choice.is_some()).count();
        let (mut low, mut high) = PRICES;
        let mut flows = self.flows_at(low);
        for _ in 0..BISECTIONS {
            let price = (low * high).sqrt();
            match self.flows_at(price) {
                smaller if size(&smaller) >= wanted => (low, flows) = (price, smaller),
                _ => high = price,
            }
        }
        while size(&flows) > wanted {
            self.drop_least_gain(&mut flows);
        }
        let visit = |(&(position, fork), flow): (&(Position, &Fork), &Flow)| {
            let steps = match fork.turn {
                Turn::Open => vec![fork.steps[flow.choice?]],
                _ => fork.steps.clone(),
            };
            let visit = Visit { position, turn: fork.turn, reach: flow.reach, steps };
            (flow.reach > 0.0).then_some(visit)
        };
        self.forks.iter().zip(&flows).filter_map(visit).collect()
    }

    fn flows_at(&self, price: f64) -> Vec<Flow> {
        let mut flows = self.flows(|_, _| None);
        for _ in 0..PASSES {
            let values = self.values(&flows, price);
            flows = self.flows(|index, flow| Some(self.best(index, flow, &values, price)?.0));
        }
        flows
    }

    /// Sends the games down from the root. `choose` picks the step in each open position.
    fn flows(&self, choose: impl Fn(usize, &Flow) -> Option<usize>) -> Vec<Flow> {
        let mut flows = vec![Flow::default(); self.forks.len()];
        flows[0].reach = 1.0;
        for (index, &(_, fork)) in self.forks.iter().enumerate() {
            if flows[index].reach > 0.0 {
                flows[index].possible_reach = flows[index].reach;
                if fork.turn == Turn::Open {
                    flows[index].choice = choose(index, &flows[index]);
                }
            }
            let flow = flows[index];
            for (number, step, target) in self.allowed_steps(index, &flow) {
                let is_taken = fork.turn != Turn::Open || flow.choice == Some(number);
                let reach = if is_taken { flow.reach * step.share } else { 0.0 };
                let lost = flow.lost - step.gain.min(0.0);
                flows[target].receive(reach, flow.possible_reach * step.share, lost);
            }
        }
        flows
    }

    /// What a game gains from each position on, less its part of the prices.
    fn values(&self, flows: &[Flow], price: f64) -> Vec<f64> {
        let mut values = vec![0.0; self.forks.len()];
        for (index, &(_, fork)) in self.forks.iter().enumerate().rev() {
            values[index] = match fork.turn {
                Turn::Open => {
                    self.best(index, &flows[index], &values, price).map_or(0.0, |it| it.1)
                }
                _ => {
                    let later =
                        self.targets[index].iter().map(|it| it.map_or(0.0, |it| values[it]));
                    fork.steps
                        .iter()
                        .zip(later)
                        .map(|(it, later)| it.share * (it.gain + later))
                        .sum()
                }
            };
        }
        values
    }

    /// The best step of an open position and its value, if it is worth the price.
    fn best(&self, index: usize, flow: &Flow, values: &[f64], price: f64) -> Option<(usize, f64)> {
        let cost = price / flow.possible_reach;
        let steps = self.allowed_steps(index, flow);
        let valued =
            steps.map(|(number, step, target)| (number, step.gain + values[target] - cost));
        valued.filter(|&(_, value)| value > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The steps to explored positions, but for choices that would lose too much in their line.
    fn allowed_steps(
        &self,
        index: usize,
        flow: &Flow,
    ) -> impl Iterator<Item = (usize, &Step, usize)> {
        let (fork, spare) = (self.forks[index].1, (self.line_loss - flow.lost).max(0.0));
        let steps = fork.steps.iter().zip(&self.targets[index]).enumerate();
        steps
            .filter(move |(_, (step, _))| fork.turn != Turn::Open || -step.gain <= spare)
            .filter_map(|(number, (step, target))| Some((number, step, (*target)?)))
    }

    /// Takes back the choice that gains least, of those that no other choice follows.
    fn drop_least_gain(&self, flows: &mut Vec<Flow>) {
        let mut goes_on = vec![false; flows.len()];
        let mut least: Option<(usize, f64)> = None;
        for (index, &(_, fork)) in self.forks.iter().enumerate().rev() {
            let (flow, targets) = (flows[index], &self.targets[index]);
            goes_on[index] = match fork.turn {
                Turn::Open => flow.choice.is_some(),
                _ => targets.iter().flatten().any(|&target| goes_on[target]),
            };
            let Some((number, target)) = flow.choice.and_then(|it| Some((it, targets[it]?))) else {
                continue;
            };
            let replies = self.forks[target].1.steps.iter().map(|it| it.share * it.gain);
            let gain = flow.reach * (fork.steps[number].gain + replies.sum::<f64>());
            if !goes_on[target] && least.is_none_or(|(_, least)| gain < least) {
                least = Some((index, gain));
            }
        }
        let dropped = least.expect("the deepest choice has none after it").0;
        *flows = self.flows(|index, _| flows[index].choice.filter(|_| index != dropped));
    }
}

impl Flow {
    fn receive(&mut self, reach: f64, possible_reach: f64, lost: f64) {
        if self.reach > 0.0 {
            self.lost = if reach > 0.0 { self.lost.max(lost) } else { self.lost };
        } else if reach > 0.0 || possible_reach > self.possible_reach {
            self.lost = lost;
        }
        self.reach += reach;
        self.possible_reach = self.possible_reach.max(possible_reach);
    }
}
