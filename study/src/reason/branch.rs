//! The two lines that a reason compares, played out.

use outflank_board::{Bitboard, Color, Move, Position, Square};

/// One move of a line.
#[derive(Clone, Copy)]
pub struct Step {
    pub before: Position,
    pub mv: Move,
    pub after: Position,
}

impl Step {
    pub fn mover(&self) -> Color {
        self.before.side()
    }

    /// The square played, as a set that is empty for a pass.
    pub fn placed(&self) -> Bitboard {
        self.mv.square().map_or(Bitboard::EMPTY, Square::bitboard)
    }

    pub fn flipped(&self) -> Bitboard {
        self.before.discs(!self.mover()) & self.after.discs(self.mover())
    }
}

/// A move, and the play that is expected after it. It has at least one step.
pub struct Branch {
    pub steps: Vec<Step>,
}

impl Branch {
    /// `None` if the line is empty or illegal.
    pub fn new(mut position: Position, line: &[Move]) -> Option<Self> {
        let mut steps = Vec::new();
        for &mv in line {
            let after = position.play(mv).ok()?;
            steps.push(Step { before: position, mv, after });
            position = after;
        }
        (!steps.is_empty()).then_some(Self { steps })
    }

    pub fn first(&self) -> &Step {
        &self.steps[0]
    }

    /// The position after so many moves, which are at least one, or at the line's end.
    pub fn after(&self, moves: usize) -> Position {
        self.steps[moves.min(self.steps.len()) - 1].after
    }

    /// The first `moves` moves for a sentence, as ` (after f5 d6 c3)`. It is empty for a single move,
    /// which the sentence names anyway.
    pub fn quoted(&self, moves: usize) -> String {
        let names = Vec::from_iter(self.steps.iter().take(moves).map(|step| step.mv.to_string()));
        if names.len() > 1 { format!(" (after {})", names.join(" ")) } else { String::new() }
    }
}

/// A position, and two ways to go on from it.
pub struct Fork {
    pub before: Position,
    pub better: Branch,
    pub worse: Branch,
}

impl Fork {
    pub fn mover(&self) -> Color {
        self.before.side()
    }

    /// The better branch, and then the worse. Every pair in this module is in that order.
    pub fn branches(&self) -> [&Branch; 2] {
        [&self.better, &self.worse]
    }

    pub fn moves(&self) -> [Move; 2] {
        self.branches().map(|branch| branch.first().mv)
    }

    /// Whether both lines run to the end of the game.
    pub fn is_complete(&self) -> bool {
        self.branches().iter().all(|branch| branch.after(usize::MAX).is_over())
    }

    /// How many moves both lines have.
    pub fn length(&self) -> usize {
        self.better.steps.len().min(self.worse.steps.len())
    }

    /// The last positions that can be compared: at the game's end, or after equally many moves.
    pub fn ends(&self) -> [Position; 2] {
        let moves = if self.is_complete() { usize::MAX } else { self.length() };
        self.branches().map(|branch| branch.after(moves))
    }

    /// The mover's lead in stable discs on `squares` at the end of the better line, minus that at
    /// the end of the worse. For finished games, the gains on all squares add up to the difference
    /// in discs.
    pub fn gain_on(&self, squares: Bitboard) -> f64 {
        let [better, worse] = self.ends().map(|end| {
            let count = |color| f64::from((stable_discs(end, color) & squares).len());
            count(self.mover()) - count(!self.mover())
        });
        better - worse
    }
}

/// When the game is over, every disc is stable.
pub fn stable_discs(position: Position, color: Color) -> Bitboard {
    if position.is_over() { position.discs(color) } else { position.stable_discs(color) }
}
