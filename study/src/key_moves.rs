//! The few mistakes of a game that a beginner should look at.

use outflank_board::Color;
use outflank_engine::Score;

use crate::{Review, Verdict};

const KEY_MOVES: usize = 3;
/// A lead of about this many discs is hard for a beginner to lose, so discs beyond it count less.
const SAFE_LEAD: f64 = 24.0;
/// How much a mistake counts if no reason explains it, and if an earlier one teaches the same.
const UNEXPLAINED_WEIGHT: f64 = 0.3;
const REPEATED_WEIGHT: f64 = 0.6;

impl Review {
    /// A player's three mistakes that matter most, in the order of the game. They are those that
    /// most lower the chance of winning, with a preference for those that have a reason, on
    /// different topics.
    pub fn key_moves(&self, player: Color) -> Vec<&Verdict> {
        let prospects = |score: Score| (score.discs() / SAFE_LEAD).tanh();
        let marked = self.moves_by(player).filter(|verdict| verdict.mark().is_some());
        let mut left =
            Vec::from_iter(marked.map(|it| (it, it.reasons().first().map(|it| it.topic()))));
        let (mut chosen, mut topics) = (Vec::new(), Vec::new());
        while chosen.len() < KEY_MOVES {
            let importance = |index: &usize| {
                let (verdict, topic) = left[*index];
                let weight = match topic {
                    None => UNEXPLAINED_WEIGHT,
                    Some(_) if topics.contains(&topic) => REPEATED_WEIGHT,
                    Some(_) => 1.0,
                };
                weight * (prospects(verdict.best_score()) - prospects(verdict.score()))
            };
            let most = (0..left.len()).max_by(|a, b| importance(a).total_cmp(&importance(b)));
            let Some((verdict, topic)) = most.map(|index| left.remove(index)) else { break };
            chosen.push(verdict);
            topics.push(topic);
        }
        chosen.sort_by_key(|verdict| verdict.ply());
        chosen
    }
}
