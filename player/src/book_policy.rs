//! When the opening book is trusted, and which of its moves is played.

use outflank_board::{Color, Position};
use outflank_book::{Book, BookMove, Preference};
use outflank_engine::Score;
use rand::{Rng, SeedableRng, rngs::StdRng};

/// The most that a draw is worth to either side, so a win always beats a draw, and a draw a loss.
const MOST_CONTEMPT: f64 = 1.0;

#[derive(Clone, Copy)]
pub struct BookPolicy {
    preference: Preference,
}

impl BookPolicy {
    /// The policy for `side`. `draw_value` is what a drawn line is worth to Black, in discs.
    pub fn new(side: Color, margin: Option<f64>, draw_value: f64) -> Self {
        let draw_value = draw_value.clamp(-MOST_CONTEMPT, MOST_CONTEMPT);
        let mut preference = Preference::default();
        preference.margin = margin.unwrap_or(preference.margin);
        preference.contempt = if side == Color::Black { -draw_value } else { draw_value };
        Self { preference }
    }

    /// The move to play, unless the position needs a search.
    pub fn choose(self, book: &Book, position: Position, rng: &mut impl Rng) -> Option<BookMove> {
        let mut neutral = self.preference;
        neutral.contempt = 0.0;
        let is_lost = |known: &BookMove| known.value().expected_result().is_lt();
        match book.choose(position, &self.preference, rng) {
            Some(known) if self.preference == neutral || !is_lost(&known) => Some(known),
            // Avoiding a draw is no reason to play a lost line.
            _ => book.choose(position, &neutral, rng),
        }
    }

    /// The move's value for its player, with the worth of a draw added.
    pub fn value(self, known: &BookMove) -> Score {
        let is_drawn = known.value().expected_result().is_eq();
        known.value() - Score::nearest(if is_drawn { self.preference.contempt } else { 0.0 })
    }
}

/// Whether the book knows the position well enough for a player to move without a search.
pub fn is_trusted(book: &Book, position: Position) -> bool {
    // The generator picks among good moves, but does not decide whether there is one.
    let policy = BookPolicy::new(position.side(), None, 0.0);
    policy.choose(book, position, &mut StdRng::seed_from_u64(0)).is_some()
}
