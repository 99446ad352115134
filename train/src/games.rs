//! Games whose positions carry scores, and the training targets that follow from them.

use std::collections::HashSet;

use outflank_board::internal::Board;
use outflank_board::{Game, Move, Position, Square, Symmetry};
use outflank_engine::Line;
pub use outflank_records::labelled::{Label, Turn};
use outflank_store::Digest;

/// The label of a position, from its `best` line and the move that was `played` there.
pub fn label_from_search(best: &Line, played: Square) -> Label {
    if best.is_exact() {
        return Label::Exact(best.bounds().lower.discs() as i8);
    }
    let followed = best.first_move() == Some(Move::Play(played));
    Label::Estimate { score: best.score().discs() as f32, followed }
}

/// A game from the standard start, without its passes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelledGame {
    pub(crate) turns: Vec<Turn>,
}

impl LabelledGame {
    /// A recorded game, if it has the standard start. `proven` is a number of empties with Black's
    /// score under perfect play from there.
    pub fn from_game(game: &Game, proven: Option<(u32, i32)>) -> Option<Self> {
        let turn = |&(position, mv): &(Position, Move)| {
            let sign = if position.side() == Position::START.side() { 1 } else { -1 };
            let proven = proven.filter(|&(empties, _)| empties == position.empties());
            let label = proven.map_or(Label::None, |(_, score)| Label::Exact((sign * score) as i8));
            Some(Turn { square: mv.square()?, label })
        };
        let turns = game.history().iter().filter_map(turn).collect();
        (game.start() == Position::START).then_some(Self { turns })
    }

    /// The position before each move, up to the first illegal one.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.turns.iter().scan(Position::START, |next, turn| {
            let position = after_forced_pass(*next);
            *next = position.play(turn.square.into()).ok()?;
            Some(position)
        })
    }

    /// Each labelled position with its target, from last to first.
    ///
    /// A later search sees further, but its score is also noisier as a value of this position. So
    /// the target is a blend, TD(`lambda`), which stops wherever the game left the best line.
    pub fn targets(&self, lambda: f32) -> Vec<(Position, f32)> {
        let positions: Vec<_> = self.positions().collect();
        let mut later: Option<(Position, f32)> = None;
        let target = |(&position, turn): (&Position, &Turn)| {
            let sign = |next: Position| if next.side() == position.side() { 1.0 } else { -1.0 };
            let target = match (turn.label, later) {
                (Label::None, _) => None,
                (Label::Exact(score), _) => Some(score.into()),
                (Label::Estimate { score, followed: true }, Some((next, target))) => {
                    let later = sign(next) * target * lead_correction(position.empties());
                    Some((score + lambda * (later - score)).clamp(-64.0, 64.0))
                }
                (Label::Estimate { score, .. }, _) => Some(score),
            };
            later = target.map(|target| (position, target));
            later
        };
        positions.iter().zip(&self.turns).rev().filter_map(target).collect()
    }
}

/// Shallow play gives back a little of a lead with every move, and this factor restores it. Without
/// it, exact scores at 24 empties come out 7% larger than the fitted values. Where too many squares
/// are empty to check against exact scores, nothing is assumed.
fn lead_correction(empties: u32) -> f32 {
    if empties <= 32 { 1.008 } else { 1.0 }
}

pub fn after_forced_pass(position: Position) -> Position {
    position.play(Move::Pass).unwrap_or(position)
}

/// Test positions. A game that passes through one, in any orientation, is not learned from.
#[derive(Default)]
pub struct Exclusions {
    boards: HashSet<Board>,
    /// A bit for each number of empties that occurs, which saves most look-ups.
    empties: u128,
}

impl Exclusions {
    /// Adds a position.
    pub fn insert(&mut self, position: Position) {
        let board = Board::from(after_forced_pass(position));
        self.boards.extend(Symmetry::ALL.map(|symmetry| board.transformed(symmetry)));
        self.empties |= 1 << board.empties();
    }

    /// The hash of these positions, for a job's fingerprint.
    pub fn digest(&self) -> Digest {
        let bits = |board: &Board| [board.mover.bits(), board.opponent.bits()];
        let mut boards = Vec::from_iter(self.boards.iter().map(bits));
        boards.sort_unstable();
        Digest::of(bytemuck::cast_slice(&boards))
    }

    /// Whether the game avoids all the positions.
    pub fn allows(&self, game: &LabelledGame) -> bool {
        self.boards.is_empty() || !game.positions().any(|it| self.contains(it.into()))
    }

    /// Whether the board is one of the positions.
    pub fn contains(&self, board: Board) -> bool {
        self.empties >> board.empties() & 1 == 1 && self.boards.contains(&board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(labels: &[Label]) -> LabelledGame {
        let turn = |(name, &label): (&str, _)| Turn { square: name.parse().unwrap(), label };
        LabelledGame { turns: "f5 d6 c3 d3".split(' ').zip(labels).map(turn).collect() }
    }

    #[test]
    fn targets_blend_later_scores_only_along_the_best_line() {
        let estimate = |score, followed| Label::Estimate { score, followed };
        let game =
            game(&[Label::None, estimate(1.0, false), estimate(2.0, true), Label::Exact(-6)]);
        let targets: Vec<_> = game.targets(0.75).into_iter().map(|(_, target)| target).collect();
        assert_eq!(targets, [-6.0, 5.0, 1.0]);
    }

    #[test]
    fn late_in_a_game_a_later_lead_is_restored() {
        let (mut position, mut turns) = (Position::START, Vec::new());
        while position.empties() > 20 {
            let square = position.legal_moves().into_iter().last().unwrap();
            turns.push(Turn { square, label: Label::None });
            position = after_forced_pass(position.play(square.into()).unwrap());
        }
        turns[38].label = Label::Estimate { score: 0.0, followed: true };
        turns[39].label = Label::Exact(50);
        let targets = LabelledGame { turns }.targets(1.0);
        assert!((targets[1].1.abs() - 50.4).abs() < 0.001, "{targets:?}");
    }

    #[test]
    fn a_game_through_a_mirror_image_of_a_test_position_is_excluded() {
        let long = game(&[Label::None; 4]);
        let mut exclusions = Exclusions::default();
        exclusions.insert(long.positions().last().unwrap().transformed(Symmetry::ALL[5]));
        assert!(!exclusions.allows(&long));
        assert!(exclusions.allows(&game(&[Label::None; 3])));
    }
}
