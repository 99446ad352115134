//! A better forecast of a proof's work, from two or more moves further on.
//!
//! It sums and minimises work as proof-number search does proof numbers: a score is below the
//! pivot only if every move is answered, and each move needs just its cheapest answer. What the
//! table has already proven is no work, which steers the solver towards transpositions.

use arrayvec::ArrayVec;
use outflank_board::internal::Board;

use crate::effort::Effort;
use crate::models::cost::CostFeatures;
use crate::models::forecast::{Outlook, Work};
use crate::move_list::{CAPACITY, MoveList};
use crate::tiers::DEEP_FROM;
use crate::worker::{Child, Children, Node, Places, Worker};
use crate::{Score, kernel::SearchKernel};

/// The weight of the look ahead in the result. The rest is the node's own forecast.
const LOOK_AHEAD_PERCENT: i32 = 90;
/// While the best answer's forecast margin is no more than this, further answers get forecasts.
const SAFE_LEAD: Score = Score::from_discs(4);
/// The most answers that get a forecast beyond those that [`Breadth`] asks for.
const SPARE_ANSWERS: usize = 2;
const MAX_ANSWERS: usize = Breadth::Broad as usize + SPARE_ANSWERS;
/// An answer whose forecast exceeds the least by this much is not followed further.
const ANSWER_REACH: Work = Work::doublings(0.5);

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

/// How much of a proof tree a look ahead visits.
#[derive(Clone, Copy)]
pub struct Scope {
    pub breadth: Breadth,
    /// The most moves to look ahead, an even number.
    pub depth: u32,
    /// Within that depth, an answer with more work than this gets a look ahead of its own.
    pub floor: Work,
}

impl Scope {
    pub fn two_moves(breadth: Breadth) -> Self {
        Self { breadth, depth: 2, floor: Work(0) }
    }

    fn follows(self, answer: Outlook) -> bool {
        self.depth > 2 && answer.work > self.floor
    }
}

impl<K: SearchKernel> Worker<'_, K> {
    /// The work of proving that a node's score is below `pivot`.
    pub fn look_ahead(&mut self, node: &Node, pivot: i32, scope: Scope) -> Work {
        self.kernel.run(
            #[inline(always)]
            move || {
                let guess = self.outlook(node, pivot).work;
                if node.moves.is_empty() {
                    return guess;
                }
                let (mut sum, mut children) = (Work(0), Children::new());
                self.make_children(node, node.moves, &mut children);
                for child in &children {
                    if self.proven_bound(child.board, -pivot).is_none_or(|bound| -bound > pivot) {
                        let answer = self.cheapest_answer(&self.enter(node, child), pivot, scope);
                        sum = sum.log_sum(answer.unwrap_or(guess));
                    }
                }
                let work = sum + scope.breadth.bias();
                if let Some(corrections) = &mut self.corrections {
                    corrections.learn_from_look_ahead(&Places::of(node), work - guess);
                }
                guess.towards(work, LOOK_AHEAD_PERCENT)
            },
        )
    }

    /// The least work of holding the opponent below `pivot`, unless the node has no move.
    #[inline(always)]
    fn cheapest_answer(&mut self, node: &Node, pivot: i32, scope: Scope) -> Option<Work> {
        let (mut moves, empty) = (node.moves, node.board.empty_squares());
        // The list has a fixed size. Dropping a rare surplus only makes the forecast rougher.
        while moves.len() as usize > CAPACITY {
            moves ^= moves.first()?.bitboard();
        }
        moves.first()?;
        let model = (self.weights.costs.stage(empty.len()), &CostFeatures::new(empty));
        let (mut list, count) = (MoveList::new(), moves.len() as usize);
        let mut key = self.kernel.list_moves(&mut list, (node.board, moves), model, None);
        self.nodes += count as u64;
        if empty.len() > DEEP_FROM {
            let boards = || list.boards(node.board, count);
            boards().for_each(|board| self.table.prefetch(board));
            if boards().any(|board| self.proven_bound(board, pivot).is_some_and(|it| it < pivot)) {
                return Some(Work(0));
            }
        }
        let (mut best, mut large) = (Outlook::WORST, ArrayVec::<(Work, Node), MAX_ANSWERS>::new());
        for tried in 1..=count.min(scope.breadth as usize + SPARE_ANSWERS) {
            let (square, board, replies) = list.get(node.board, key);
            let answer = self.enter(node, &Child { square, board, replies, rank: 0 });
            let outlook = self.outlook(&answer, pivot);
            best = best.min(outlook);
            if scope.follows(best) {
                let place = large.partition_point(|&(work, _)| work <= outlook.work);
                large.insert(place, (outlook.work, answer));
            }
            if tried >= scope.breadth as usize && -best.margin > SAFE_LEAD {
                break;
            }
            key = list.after(key);
        }
        if !scope.follows(best) {
            return Some(best.work);
        }
        let (mut least, scope) = (Outlook::WORST.work, Scope { depth: scope.depth - 2, ..scope });
        for (work, answer) in &large {
            if *work <= least.min(best.work + ANSWER_REACH) {
                least = least.min(self.look_ahead(answer, pivot, scope));
            }
        }
        Some(least)
    }

    /// The bound on one side of `pivot` that the shared table has proven, if it has.
    #[inline(always)]
    fn proven_bound(&self, board: Board, pivot: i32) -> Option<i32> {
        (board.empties() >= DEEP_FROM).then(|| self.table_bound(board, pivot, Effort::EXACT))?
    }
}
