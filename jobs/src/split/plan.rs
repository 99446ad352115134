//! Plans a round. It runs a null-window search over the top of the tree, which takes guesses as
//! true wherever nothing is proven, and then lists the frontier of the resulting minimal tree: one
//! child of each node that fails high, and all children of each node that fails low.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use super::guess::{Guesser, Halt};
use super::pivot::Pivot;
use super::tree::{Guess, Key, Tree};

/// In ordering moves, a reply fewer is worth this much: each reply needs a proof of its own.
const DISCS_PER_REPLY: f64 = 1.5;

/// A position and the window in which it is to be solved.
pub type Task = (Key, (i32, i32));

pub struct Planner<'a, 'b> {
    tree: &'a mut Tree,
    guesser: &'a mut Guesser<'b>,
    job_empties: u32,
    progress: &'a mut dyn FnMut(usize),
    /// The results of [`Planner::cutoff`].
    cutoffs: HashMap<(Key, Pivot), Option<Key>>,
    /// What [`Planner::collect`] has handled, since transpositions lead there again.
    visited: HashSet<(Key, Pivot)>,
    /// In depth-first order, so that neighbours share many transpositions.
    tasks: Vec<Task>,
    /// Where each position is in `tasks`.
    task_numbers: HashMap<Key, usize>,
}

impl<'a, 'b> Planner<'a, 'b> {
    pub fn new(
        tree: &'a mut Tree,
        guesser: &'a mut Guesser<'b>,
        job_empties: u32,
        progress: &'a mut dyn FnMut(usize),
    ) -> Self {
        let (cutoffs, visited, tasks, task_numbers) = Default::default();
        Self { tree, guesser, job_empties, progress, cutoffs, visited, tasks, task_numbers }
    }

    pub fn into_tasks(self) -> Vec<Task> {
        self.tasks
    }

    /// Adds the tasks for the next step towards the score of `goal`.
    ///
    /// The lower bound on the guessed score is proven before the upper bound. It is the smaller
    /// proof, and if it fails, the other would have been wasted.
    pub fn plan(&mut self, goal: Key, window: (i32, i32)) -> Result<(), Halt> {
        let proven = self.tree.proven(goal);
        if proven.settle(window) {
            return Ok(());
        }
        let (lowest, highest) = Pivot::range(proven, window);
        let mut pivot = Pivot::near(self.guess(goal)?.estimate()).clamp(lowest, highest);
        while pivot > lowest && !self.seems_above(goal, pivot)? {
            pivot = pivot.lower();
        }
        while pivot < highest
            && self.seems_above(goal, pivot)?
            && self.seems_above(goal, pivot.higher())?
        {
            pivot = pivot.higher();
        }
        self.collect(goal, pivot)
    }

    /// Adds the tasks that would prove the guess of whether `key` scores above `pivot`.
    fn collect(&mut self, key: Key, pivot: Pivot) -> Result<(), Halt> {
        if pivot.answer(self.tree.proven(key)).is_some() || !self.visited.insert((key, pivot)) {
            return Ok(());
        }
        if self.is_frontier(key) {
            self.add_task(key, pivot);
            return Ok(());
        }
        match self.cutoff(key, pivot)? {
            Some(child) => self.collect(child, -pivot),
            None => key.children().try_for_each(|child| self.collect(child, -pivot)),
        }
    }

    /// A position that is reached with several pivots gets one window that covers them all.
    fn add_task(&mut self, key: Key, pivot: Pivot) {
        match self.task_numbers.entry(key) {
            Entry::Vacant(entry) => {
                entry.insert(self.tasks.len());
                self.tasks.push((key, pivot.window()));
            }
            Entry::Occupied(entry) => {
                let (_, window) = &mut self.tasks[*entry.get()];
                let (low, high) = pivot.window();
                *window = (window.0.min(low), window.1.max(high));
            }
        }
    }

    /// Whether the score is proven or guessed to be above `pivot`.
    fn seems_above(&mut self, key: Key, pivot: Pivot) -> Result<bool, Halt> {
        if let Some(is_above) = pivot.answer(self.tree.proven(key)) {
            return Ok(is_above);
        }
        if !self.is_frontier(key) {
            return Ok(self.cutoff(key, pivot)?.is_some());
        }
        let mut guess = self.guess(key)?;
        if let Some(is_above) = pivot.answer(guess.bounds) {
            return Ok(is_above);
        }
        let is_above = self.guesser.is_above(key.position(), pivot)?;
        guess.bounds = pivot.narrow(guess.bounds, is_above);
        self.tree.guesses.insert(key, guess);
        Ok(is_above)
    }

    /// The first child that seems to give `key` a cutoff above `pivot`, trying the cheapest to
    /// prove first. That order never changes, so a later round keeps a move that work has been
    /// spent on.
    fn cutoff(&mut self, key: Key, pivot: Pivot) -> Result<Option<Key>, Halt> {
        if let Some(&known) = self.cutoffs.get(&(key, pivot)) {
            return Ok(known);
        }
        let mut ranked = Vec::new();
        for child in key.children() {
            let replies = child.position().legal_moves().len();
            ranked.push((
                self.guess(child)?.estimate().discs() + DISCS_PER_REPLY * f64::from(replies),
                child,
            ));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut found = None;
        for (_, child) in ranked {
            if !self.seems_above(child, -pivot)? {
                found = Some(child);
                break;
            }
        }
        self.cutoffs.insert((key, pivot), found);
        Ok(found)
    }

    /// What is guessed of a position, which joins the tree if it is new.
    fn guess(&mut self, key: Key) -> Result<Guess, Halt> {
        if let Some(&guess) = self.tree.guesses.get(&key) {
            return Ok(guess);
        }
        let guess = Guess::new(self.guesser.estimate(key.position())?);
        self.tree.guesses.insert(key, guess);
        (self.progress)(self.tree.guesses.len());
        Ok(guess)
    }

    fn is_frontier(&self, key: Key) -> bool {
        key.position().empties() <= self.job_empties
    }
}
