//! One opponent's openings as a tree, with their losing moves named.

use std::{cmp::Reverse, collections::HashSet};

use outflank_board::{Color, Game, Move};
use outflank_engine::Stop;
use outflank_player::Player;
use outflank_records::{Mark, Record};
use serde::Serialize;

use super::forecast::Forecaster;
use super::tree::extend;
use super::units::{Discs, Games};

/// A line is a habit if it has this share of the games, and at least two.
const LEAST_SHARE: f64 = 0.01;
/// A move that loses so many discs is marked.
const LEAK: f64 = 2.0;

/// The openings that one player repeats with one colour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Habits {
    /// The lines, the most played first. Each move's note has its number of games.
    pub tree: Record,
    /// How many games they come from.
    pub games: u32,
    /// The player's losing moves, those that have cost them the most first.
    pub leaks: Vec<Leak>,
}

/// A losing move that a player has made more than once.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Leak {
    /// The line that ends with the move.
    pub line: Vec<Move>,
    /// In how many games they played it.
    pub games: u32,
    /// What it loses, in discs.
    pub loss: f64,
    /// The best answer to it.
    pub answer: Option<Move>,
}

impl Forecaster {
    /// The habits of the opponent of [`Opponents::one_player`](super::Opponents), who has `color`.
    pub fn habits(&mut self, color: Color, player: &mut Player, stop: &Stop) -> Option<Habits> {
        let start = Game::default();
        let games = self.moves(start.position(), player, stop)?.iter().map(|it| it.games).sum();
        let least = ((f64::from(games) * LEAST_SHARE) as u32).max(2);
        let (mut tree, mut leaks) = (Record::default(), Vec::new());
        let (mut pending, mut seen) = (vec![start], HashSet::new());
        while let Some(before) = pending.pop() {
            let position = before.position();
            let mut moves = self.moves(position, player, stop)?.to_vec();
            moves.retain(|it| it.games >= least);
            moves.sort_by_key(|it| Reverse(it.games));
            let first = pending.len();
            for habit in moves {
                let mut game = before.clone();
                extend(&mut game, habit.after);
                let (line, games) = (Vec::from_iter(game.moves()), habit.games);
                let loss = self.loss(position, habit.after, player, stop)?;
                let is_leak = position.side() == color && loss >= LEAK;
                let written = tree.annotate(&line, |note| {
                    let cost =
                        if is_leak { format!(" It loses {}.", Discs(loss)) } else { "".into() };
                    note.comment = Some(format!("{}.{cost}", Games(games)));
                    note.marks.extend(is_leak.then_some(Mark::MISTAKE));
                });
                written.expect("the line is legal");
                if is_leak {
                    let answer = self.best(game.position(), player, stop)?;
                    leaks.push(Leak { line, games, loss, answer });
                }
                pending.extend(seen.insert(habit.after).then_some(game));
            }
            pending[first..].reverse();
        }
        let first = Vec::from_iter(tree.root().children().next().and_then(|node| node.mv()));
        tree.make_main_line(&first).expect("the line is in the tree");
        let cost = |leak: &Leak| f64::from(leak.games) * leak.loss;
        leaks.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        Some(Habits { tree, games, leaks })
    }
}
