//! A game as GTP clients see it. Some announce passes and some never do, so a pass is played only
//! when it is announced or when the other colour's move implies it.

use outflank_board::{Color, Game, Move, Position};

use super::Refusal;

#[derive(Default)]
pub struct GtpGame {
    game: Game,
    /// The length of the game before each command that `undo` can take back.
    undo_points: Vec<usize>,
}

impl GtpGame {
    pub fn new(start: Position) -> Self {
        Self { game: Game::new(start), undo_points: Vec::new() }
    }

    pub fn position(&self) -> Position {
        self.game.position()
    }

    /// The position with `color` to move, if it is its turn now or after a forced pass.
    pub fn turn_of(&self, color: Color) -> Result<Position, Refusal> {
        let position = self.position();
        if position.side() == color {
            return Ok(position);
        }
        position.play(Move::Pass).map_err(|_| Refusal::IllegalMove)
    }

    /// Whether `color` would have a move on this board, whoever's turn it is.
    pub fn has_move(&self, color: Color) -> bool {
        let [black, white] = [Color::Black, Color::White].map(|side| self.position().discs(side));
        Position::new(black, white, color).is_some_and(|turn| !turn.legal_moves().is_empty())
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<(), Refusal> {
        let length = self.game.history().len();
        if !(mv == Move::Pass && self.position().is_over()) {
            self.turn_of(color)?.play(mv)?;
            if self.position().side() != color {
                self.game.play(Move::Pass)?;
            }
            self.game.play(mv)?;
        }
        self.undo_points.push(length);
        Ok(())
    }

    /// Passes for a colour that has no move. Out of turn, that only gives `undo` a step to take.
    pub fn pass(&mut self, color: Color) {
        if self.play(color, Move::Pass).is_err() {
            self.undo_points.push(self.game.history().len());
        }
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let length = self.undo_points.pop().ok_or(Refusal::CannotUndo)?;
        while self.game.history().len() > length {
            self.game.undo();
        }
        Ok(())
    }
}
