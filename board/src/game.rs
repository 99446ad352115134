use crate::{IllegalMove, Move, Position, Square};

/// A start position and the legal moves played from it, passes included.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    /// Each move, with the position in which it was played.
    history: Vec<(Position, Move)>,
    position: Position,
}

impl Game {
    /// A game that begins at `start`. [`Game::default`] begins at the standard start.
    pub fn new(start: Position) -> Self {
        Self { history: Vec::new(), position: start }
    }

    /// Makes room for so many more moves, which saves growing the history in steps.
    pub fn reserve(&mut self, moves: usize) {
        self.history.reserve(moves);
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.history.first().map_or(self.position, |&(position, _)| position)
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Each move so far, with the position in which it was played.
    pub fn history(&self) -> &[(Position, Move)] {
        &self.history
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_ {
        self.history.iter().map(|&(_, mv)| mv)
    }

    /// Plays a move. An illegal one changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let next = self.position.play(mv)?;
        self.history.push((self.position, mv));
        self.position = next;
        Ok(())
    }

    /// Plays a square, after a pass if one is forced: most records leave passes out.
    /// An illegal move changes nothing.
    pub fn play_square(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.play(square.into()).or_else(|objection| {
            let passed = self.position.play(Move::Pass).map_err(|_| objection)?;
            passed.play(square.into())?;
            self.play(Move::Pass)?;
            self.play(square.into())
        })
    }

    /// Takes back the last move or pass, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (position, mv) = self.history.pop()?;
        self.position = position;
        Some(mv)
    }
}
