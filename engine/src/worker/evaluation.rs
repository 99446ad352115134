//! What a worker learns of a node without searching it: its static value, the gains of its moves,
//! and the outlook of a proof. Values and outlooks are kept in the thread's cache, whose slots hold
//! a value in their low bits and part of the board's hash in the others.

use super::{Child, Node, Places, Worker};
use crate::eval::policy_network::Gains;
use crate::models::forecast::{LinearTerms, Outlook, Work};
use crate::table::{hash, index_of};
use crate::{Score, eval::classic, kernel::SearchKernel};

/// Outlooks use only this many of the slots, so that they evict little of the solver's data from
/// the processor's cache.
const OUTLOOK_SLOTS: usize = 1 << 13;

impl<'a, K: SearchKernel> Worker<'a, K> {
    /// The static value of a node.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node) -> Score {
        let hash = hash(node.board);
        self.cached_value(hash).unwrap_or_else(
            #[inline(always)]
            || self.cache_value(hash, self.evaluate_uncached(node)),
        )
    }

    /// The static value of a child. The pattern indices are updated only if the cache lacks it.
    #[inline(always)]
    pub fn evaluate_child(&mut self, parent: &Node, child: &Child) -> Score {
        let hash = hash(child.board);
        self.cached_value(hash).unwrap_or_else(
            #[inline(always)]
            || self.cache_value(hash, self.evaluate_uncached(&self.enter(parent, child))),
        )
    }

    /// What the policy network, if there is one, expects each move to add to the static value.
    #[inline(always)]
    pub fn gains(&self, node: &Node) -> Option<Gains<'a>> {
        let (network, policy) =
            (self.weights.network.as_ref()?, self.weights.policy_network.as_ref()?);
        Some(policy.gains(self.kernel, network.layout(), (node.board, node.moves, &node.indices)))
    }

    #[inline(always)]
    fn cached_value(&self, hash: u64) -> Option<Score> {
        let cached = self.evaluated[index_of(hash, self.evaluated.len())];
        (cached & !0xffff == hash << 16).then_some(Score((cached as i16).into()))
    }

    #[inline(always)]
    fn cache_value(&mut self, hash: u64, value: Score) -> Score {
        self.evaluated[index_of(hash, self.evaluated.len())] =
            hash << 16 | u64::from(value.0 as u16);
        value
    }

    #[inline(always)]
    fn evaluate_uncached(&self, node: &Node) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                if node.moves.is_empty() {
                    let final_score = Score::from_discs(node.board.final_score());
                    return self
                        .pass(node)
                        .map_or(final_score, |passed| -self.evaluate_uncached(&passed));
                }
                match &self.weights.network {
                    Some(network) => {
                        network.evaluate(self.kernel, node.board, node.moves, &node.indices)
                    }
                    None => classic::evaluate(self.kernel, node.board),
                }
            },
        )
    }

    /// Prefetches the rows that [`Worker::outlook`] will need, which the solver's lower tiers keep
    /// evicting from the processor's cache.
    #[inline(always)]
    pub fn prefetch_outlook(&self, node: &Node) {
        let Some(network) = &self.weights.network else { return };
        let rows = match &self.weights.forecast_network {
            Some(forecast) => forecast.rows(),
            None => network.rows(),
        };
        network.layout().prefetch(rows, &node.indices);
    }

    /// What to expect of proving that a node's score is below `pivot`.
    #[inline(always)]
    pub fn outlook(&mut self, node: &Node, pivot: i32) -> Outlook {
        let outlook = self.uncorrected_outlook(node, pivot);
        let Some(corrections) = &self.corrections else { return outlook };
        Outlook { work: outlook.work + corrections.get(&Places::of(node)), ..outlook }
    }

    /// The network's own outlook, without what this search has learned.
    #[inline(always)]
    pub fn uncorrected_outlook(&mut self, node: &Node, pivot: i32) -> Outlook {
        let hash = hash(node.board) ^ (pivot as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (index, tag) = (index_of(hash, OUTLOOK_SLOTS), hash << 32);
        let cached = self.evaluated[index];
        if cached & !0xffff_ffff == tag {
            return Outlook::new(Work((cached as i32) >> 16), (cached as i16).into());
        }
        let outlook = self.outlook_uncached(node, pivot);
        let packed = (outlook.work.0 << 16) as u32 | u32::from(outlook.margin.0 as u16);
        self.evaluated[index] = tag | u64::from(packed);
        outlook
    }

    #[inline(always)]
    fn outlook_uncached(&self, node: &Node, pivot: i32) -> Outlook {
        self.kernel.run(
            #[inline(always)]
            move || {
                let Node { board, moves, ref indices } = *node;
                if let (Some(network), Some(forecast)) =
                    (&self.weights.network, &self.weights.forecast_network)
                {
                    let inputs = (board, moves, indices);
                    return forecast.outlook(self.kernel, network.layout(), inputs, pivot);
                }
                let margin = self.evaluate_uncached(node) - Score::from_discs(pivot);
                let terms = LinearTerms::new(self.kernel, board, moves, margin);
                Outlook::new(self.weights.forecast.work(terms), margin.0)
            },
        )
    }
}
