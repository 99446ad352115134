//! Adding played games to a book.

use std::collections::HashSet;
use std::time::Instant;

use indexmap::IndexMap;
use outflank_board::Game;
use outflank_engine::{Engine, Stop};

use crate::file::SAVE_INTERVAL;
use crate::graph::Graph;
use crate::node::{Key, Node};
use crate::search::{Searcher, is_hopeless, stored_level};
use crate::{BookFile, Error, FEWEST_EMPTIES};

/// A save takes as long as the book is large, so at least this many times as long passes between two.
const WORK_PER_SAVE: u32 = 20;

/// Games to learn from, kept as the number of games that reach each position.
#[derive(Clone, Debug)]
pub struct Learning {
    /// The level of each position's search.
    pub level: u32,
    /// How many moves of each game count, from the time of [`Learning::add`].
    pub moves: usize,
    /// A position is learned only if at least this many games reach it.
    pub least_games: u32,
    /// Whether new positions are only for showing and judging moves, and not for playing from.
    pub is_study_only: bool,
    games: IndexMap<Key, u32>,
}

impl Learning {
    /// No games yet, and every position of those to come.
    pub fn new(level: u32) -> Self {
        let games = IndexMap::new();
        Self { level, moves: usize::MAX, least_games: 1, is_study_only: false, games }
    }

    /// Counts a game's positions down to 22 empty squares.
    pub fn add(&mut self, game: &Game) {
        let positions =
            game.history().iter().map(|&(position, _)| position).chain([game.position()]);
        let wanted = positions.take(self.moves.saturating_add(1));
        for position in wanted.filter(|position| position.empties() >= FEWEST_EMPTIES) {
            *self.games.entry(Key::of(position)).or_default() += 1;
        }
    }

    /// The positions to learn, each after all that follow from it. So each is searched once, when
    /// the moves that were played from it are links, and right after one of them.
    fn order(&self) -> Vec<Key> {
        fn visit(key: Key, due: &mut HashSet<Key>, order: &mut Vec<Key>) {
            if due.remove(&key) {
                key.children().for_each(|(_, child)| visit(child, due, order));
                order.push(key);
            }
        }
        let wanted = || self.games.iter().filter(|&(_, &games)| games >= self.least_games);
        let (mut due, mut order) = (wanted().map(|(&key, _)| key).collect(), Vec::new());
        wanted().for_each(|(&key, _)| visit(key, &mut due, &mut order));
        order
    }
}

impl BookFile {
    /// Adds the games' positions down to 22 empty squares, with a search at `level` for each.
    /// If `stop` is signalled, what was finished is kept. Returns how many positions were searched.
    pub fn learn(
        &mut self,
        games: &[Game],
        engine: &mut Engine,
        level: u32,
        stop: &Stop,
    ) -> Result<usize, Error> {
        let mut learning = Learning::new(level);
        games.iter().for_each(|game| learning.add(game));
        self.learn_with(&learning, engine, stop, |_, _| {})
    }

    /// Like [`BookFile::learn`], with more options. It saves about once a minute, and calls
    /// `progress` with how many positions are done, and how many there are.
    pub fn learn_with(
        &mut self,
        learning: &Learning,
        engine: &mut Engine,
        stop: &Stop,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<usize, Error> {
        let graph = Graph::from(self.book());
        let mut learner = Learner { graph, learning, engine, stop, searched: Vec::new() };
        let (order, mut saved, mut save_due) =
            (learning.order(), 0, Instant::now() + SAVE_INTERVAL);
        for (done, &key) in order.iter().enumerate().take_while(|_| !stop.is_stopped()) {
            learner.learn(key, learning.is_study_only);
            progress(done + 1, order.len());
            let now = Instant::now();
            if now > save_due {
                saved = learner.save(self, saved)?;
                save_due = Instant::now() + SAVE_INTERVAL.max(now.elapsed() * WORK_PER_SAVE);
            }
        }
        // Other lines may transpose into the games, by a move that was their leaf.
        for (key, child) in learner.graph.spent() {
            if learning.games.contains_key(&child) {
                learner.learn(key, true);
            }
        }
        learner.save(self, saved)
    }
}

struct Learner<'a> {
    graph: Graph,
    learning: &'a Learning,
    engine: &'a mut Engine,
    stop: &'a Stop,
    searched: Vec<Key>,
}

impl Learner<'_> {
    /// Searches a position, unless the book knows it as well already.
    fn learn(&mut self, key: Key, is_study_only: bool) {
        let (graph, stop, level) = (&self.graph, self.stop, stored_level(self.learning.level));
        let is_settled = |&node: &Node| {
            let is_deep = node.leaf.is_none_or(|leaf| {
                leaf.level >= level || (node.level >= level && is_hopeless(leaf, node.value))
            });
            is_deep && graph.spent_on(key, node).is_none() && (is_study_only || !node.is_study_only)
        };
        if graph.nodes.get(&key).is_some_and(is_settled) || stop.is_stopped() {
            return;
        }
        let node =
            Searcher { graph, engine: self.engine, stop }.search_fully(key, level, is_study_only);
        if !stop.is_stopped() {
            self.graph.nodes.insert(key, node);
            self.searched.push(key);
        }
    }

    /// Writes all but the first `saved` of the searched positions, and returns their new number.
    fn save(&self, file: &mut BookFile, saved: usize) -> Result<usize, Error> {
        if self.searched.len() > saved {
            file.add(&self.graph.part(self.searched[saved..].iter().copied()))?;
        }
        Ok(self.searched.len())
    }
}
