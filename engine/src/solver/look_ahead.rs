//! A better forecast of a proof's work, from two moves further on.
//!
//! It sums and minimises work as proof-number search does proof numbers: a score is below the
//! pivot only if every move is answered, and each move needs just its cheapest answer.

use crate::models::cost::CostFeatures;
use crate::models::forecast::{Outlook, Work};
use crate::move_list::{CAPACITY, MoveList};
use crate::worker::{Child, Node, Worker};
use crate::{Score, kernel::SearchKernel};

/// The weight of the look ahead in the result. The rest is the node's own forecast.
const LOOK_AHEAD_PERCENT: i32 = 75;
/// While the best answer's forecast margin is no more than this, further answers get forecasts.
const SAFE_LEAD: Score = Score::from_discs(4);
/// The most answers that get a forecast beyond those that [`Breadth`] asks for.
const SPARE_ANSWERS: u32 = 2;

/// How many answers to each move get a forecast in any case, in the order of their costs.
#[derive(Clone, Copy)]
pub enum Breadth {
    Narrow = 1,
    Broad = 2,
}

impl Breadth {
    /// The minimum of several noisy forecasts is biased low, by about this much.
    fn bias(self) -> Work {
        match self {
            Self::Narrow => Work::doublings(0.2),
            Self::Broad => Work::doublings(0.4),
        }
    }
}

impl<K: SearchKernel> Worker<'_, K> {
    /// The work of proving that a node's score is below `pivot`.
    pub fn look_ahead(&mut self, node: &Node, pivot: i32, breadth: Breadth) -> Work {
        self.kernel.run(
            #[inline(always)]
            move || {
                let guess = self.outlook(node, pivot).work;
                if node.moves.is_empty() {
                    return guess;
                }
                let mut sum = Work(0);
                for square in node.moves {
                    let child = self.child(node.board, square);
                    let answer = self.cheapest_answer(&self.enter(node, &child), pivot, breadth);
                    sum = sum.log_sum(answer.unwrap_or(guess));
                }
                guess.towards(sum + breadth.bias(), LOOK_AHEAD_PERCENT)
            },
        )
    }

    /// The least work of holding the opponent below `pivot`, unless the node has no move.
    #[inline(always)]
    fn cheapest_answer(&mut self, node: &Node, pivot: i32, breadth: Breadth) -> Option<Work> {
        let (mut moves, empty) = (node.moves, node.board.empty_squares());
        // The list has a fixed size. Dropping a rare surplus only makes the forecast rougher.
        while moves.len() as usize > CAPACITY {
            moves ^= moves.first()?.bitboard();
        }
        moves.first()?;
        let model = (self.weights.costs.stage(empty.len()), &CostFeatures::new(empty));
        let mut list = MoveList::new();
        let mut key = self.kernel.list_moves(&mut list, (node.board, moves), model, None);
        self.nodes += u64::from(moves.len());
        let mut best = Outlook::WORST;
        for count in 1..=moves.len().min(breadth as u32 + SPARE_ANSWERS) {
            let (square, board, replies) = list.get(node.board, key);
            let answer = self.enter(node, &Child { square, board, replies, rank: 0 });
            best = best.min(self.outlook(&answer, pivot));
            if count >= breadth as u32 && -best.margin > SAFE_LEAD {
                break;
            }
            key = list.after(key);
        }
        Some(best.work)
    }
}
