//! Plans a round: a null-window search over the top of the tree that believes guesses wherever
//! nothing is proven, and then lists the guesses on which its answer rests.
//!
//! Final scores are even, so every question is "is the score above this odd *pivot*?".

use std::collections::{HashMap, HashSet, hash_map::Entry};

use super::guess::{Guesser, Stopped};
use super::tree::{Guess, Key, Tree};
use crate::Bounds;

/// Every reply to a refutation needs a proof of its own, so one reply fewer is worth this much.
const DISCS_PER_REPLY: f32 = 1.5;

/// A position and the window in which it is to be solved.
pub type Task = (Key, (i32, i32));

pub struct Planner<'a, 'b> {
    tree: &'a mut Tree,
    guesser: &'a mut Guesser<'b>,
    job_empties: u32,
    progress: &'a mut dyn FnMut(usize),
    refutations: HashMap<(Key, i32), Option<Key>>,
    visited: HashSet<(Key, i32)>,
    /// In the order of the tree, so that neighbours share much of their search.
    tasks: Vec<Task>,
    task_numbers: HashMap<Key, usize>,
}

impl<'a, 'b> Planner<'a, 'b> {
    pub fn new(
        tree: &'a mut Tree,
        guesser: &'a mut Guesser<'b>,
        job_empties: u32,
        progress: &'a mut dyn FnMut(usize),
    ) -> Self {
        let (refutations, visited, tasks, task_numbers) = Default::default();
        Self { tree, guesser, job_empties, progress, refutations, visited, tasks, task_numbers }
    }

    pub fn into_tasks(self) -> Vec<Task> {
        self.tasks
    }

    /// Adds the tasks for the next step towards the score of `goal`.
    ///
    /// That the score is reached is proven before that it is not exceeded. The first proof is the
    /// smaller, and when it fails, the second would have been wasted.
    pub fn plan(&mut self, goal: Key, window: (i32, i32)) -> Result<(), Stopped> {
        let proven = self.tree.proven(goal);
        if proven.settle(window) {
            return Ok(());
        }
        let least = window.0.max(proven.lower) | 1;
        let most = ((window.1.min(proven.upper) - 1) | 1).max(least);
        let mut pivot = (self.guess(goal)?.value.floor() as i32 | 1).clamp(least, most);
        while pivot > least && !self.believes(goal, pivot)? {
            pivot -= 2;
        }
        while pivot < most && self.believes(goal, pivot)? && self.believes(goal, pivot + 2)? {
            pivot += 2;
        }
        self.collect(goal, pivot)
    }

    /// Adds the tasks that would prove what is believed of `key` and `pivot`.
    fn collect(&mut self, key: Key, pivot: i32) -> Result<(), Stopped> {
        if self.tree.proven(key).is_above(pivot).is_some() || !self.visited.insert((key, pivot)) {
            return Ok(());
        }
        if self.is_frontier(key) {
            self.add_task(key, pivot);
            return Ok(());
        }
        match self.refutation(key, pivot)? {
            Some(child) => self.collect(child, -pivot),
            None => key.children().try_for_each(|child| self.collect(child, -pivot)),
        }
    }

    fn add_task(&mut self, key: Key, pivot: i32) {
        match self.task_numbers.entry(key) {
            Entry::Vacant(entry) => {
                entry.insert(self.tasks.len());
                self.tasks.push((key, (pivot - 1, pivot + 1)));
            }
            Entry::Occupied(entry) => {
                let (_, window) = &mut self.tasks[*entry.get()];
                *window = (window.0.min(pivot - 1), window.1.max(pivot + 1));
            }
        }
    }

    /// Whether the score is proven or guessed to be above `pivot`.
    fn believes(&mut self, key: Key, pivot: i32) -> Result<bool, Stopped> {
        if let Some(is_above) = self.tree.proven(key).is_above(pivot) {
            return Ok(is_above);
        }
        if !self.is_frontier(key) {
            return Ok(self.refutation(key, pivot)?.is_some());
        }
        let mut guess = self.guess(key)?;
        if let Some(is_above) = guess.bounds.is_above(pivot) {
            return Ok(is_above);
        }
        let is_above = self.guesser.is_above(key.position(), pivot)?;
        match is_above {
            true => guess.bounds.lower = pivot + 1,
            false => guess.bounds.upper = pivot - 1,
        }
        self.tree.guesses.insert(key, guess);
        Ok(is_above)
    }

    /// The child by which `key` is believed to score above `pivot`, and is cheapest to prove.
    /// The order never changes, so a later round stays with a move that work has been spent on.
    fn refutation(&mut self, key: Key, pivot: i32) -> Result<Option<Key>, Stopped> {
        if let Some(&known) = self.refutations.get(&(key, pivot)) {
            return Ok(known);
        }
        let mut ranked = Vec::new();
        for child in key.children() {
            let replies = child.position().legal_moves().len() as f32;
            ranked.push((self.guess(child)?.value + DISCS_PER_REPLY * replies, child));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut found = None;
        for (_, child) in ranked {
            if !self.believes(child, -pivot)? {
                found = Some(child);
                break;
            }
        }
        self.refutations.insert((key, pivot), found);
        Ok(found)
    }

    /// What is guessed of a position, which joins the tree if it is new.
    fn guess(&mut self, key: Key) -> Result<Guess, Stopped> {
        if let Some(&guess) = self.tree.guesses.get(&key) {
            return Ok(guess);
        }
        let guess = Guess { value: self.guesser.value(key.position())?, bounds: Bounds::UNKNOWN };
        self.tree.guesses.insert(key, guess);
        (self.progress)(self.tree.guesses.len());
        Ok(guess)
    }

    fn is_frontier(&self, key: Key) -> bool {
        key.position().empties() <= self.job_empties
    }
}
