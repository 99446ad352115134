//! The game on Edax's console: its moves, those that were taken back, and the time spent.

use std::time::{Duration, Instant};

use outflank_board::{Color, Game, IllegalMove, Move, Position};
use outflank_book::Opening;

/// Why a line was not played to its end.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("{0} is illegal: {1}")]
    Illegal(Move, IllegalMove),
    #[error("`{0}` is neither a list of moves nor an opening that Outflank knows")]
    Unknown(String),
    #[error("the game has left the {0} opening")]
    OutOfReach(&'static str),
}

pub struct ConsoleGame {
    game: Game,
    /// The time taken for each move of `game`.
    times: Vec<Duration>,
    /// The moves that `redo` plays, the next one last.
    undone: Vec<(Move, Duration)>,
    turn_began: Instant,
}

impl ConsoleGame {
    pub fn new(start: Position) -> Self {
        let (times, undone) = Default::default();
        Self { game: Game::new(start), times, undone, turn_began: Instant::now() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> Position {
        self.game.position()
    }

    pub fn time_spent(&self, color: Color) -> Duration {
        let plies = self.game.history().iter().zip(&self.times);
        plies.filter(|((before, _), _)| before.side() == color).map(|(_, time)| time).sum()
    }

    /// Counts the time for the next move from now.
    pub fn begin_turn(&mut self) {
        self.turn_began = Instant::now();
    }

    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.game.play(mv)?;
        self.times.push(self.turn_began.elapsed());
        self.undone.clear();
        self.begin_turn();
        Ok(())
    }

    /// Plays moves such as `f5d6c3` with any passes that they leave out, or the rest of a named
    /// opening. It stops at the first move that is illegal.
    pub fn play_line(&mut self, text: &str) -> Result<(), LineError> {
        let Some(moves) = parse_moves(text) else { return self.play_opening(text) };
        for mv in moves {
            let illegal = |why| LineError::Illegal(mv, why);
            if mv != Move::Pass && self.position().must_pass() {
                self.play(Move::Pass).map_err(illegal)?;
            }
            self.play(mv).map_err(illegal)?;
        }
        Ok(())
    }

    fn play_opening(&mut self, name: &str) -> Result<(), LineError> {
        let opening = Opening::find(name).map_err(|_| LineError::Unknown(name.into()))?;
        while let Some(mv) = next_in(opening.game(), self.position()) {
            self.play(mv).map_err(|why| LineError::Illegal(mv, why))?;
        }
        let is_there = self.position().canonical().0 == opening.game().position().canonical().0;
        if is_there { Ok(()) } else { Err(LineError::OutOfReach(opening.name())) }
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.game.undo().zip(self.times.pop()));
    }

    pub fn redo(&mut self) {
        if let Some((mv, time)) = self.undone.pop() {
            self.game.play(mv).expect("it was played here before");
            self.times.push(time);
        }
    }
}

fn parse_moves(text: &str) -> Option<Vec<Move>> {
    let text = text.to_lowercase().replace("pass", "pa");
    let symbols: Vec<_> = text.chars().filter(|it| !it.is_whitespace()).collect();
    symbols.chunks(2).map(|name| String::from_iter(name).parse().ok()).collect()
}

/// Reads 64 squares and the side to move. As in Edax, other characters are skipped, and if there is
/// no side, Black is to move when an even number of squares is empty.
pub fn parse_board(text: &str) -> Option<Position> {
    let mut symbols = text.chars().filter_map(|symbol| match symbol.to_ascii_lowercase() {
        'x' | 'b' | '*' => Some('X'),
        'o' | 'w' => Some('O'),
        '-' | '.' => Some('-'),
        _ => None,
    });
    let squares: String = symbols.by_ref().take(64).collect();
    let by_parity = if squares.matches('-').count().is_multiple_of(2) { 'X' } else { 'O' };
    let side = symbols.find(|&side| side != '-').unwrap_or(by_parity);
    (squares.len() == 64).then(|| format!("{squares} {side}").parse().ok())?
}

/// The move that follows `opening` here, in whichever mirror image the game has taken.
pub fn next_in(opening: &Game, position: Position) -> Option<Move> {
    let image = |position: Position| position.canonical().0;
    let &(before, mv) = opening.history().iter().find(|(it, _)| image(*it) == image(position))?;
    if before == position {
        return Some(mv);
    }
    let goal = image(before.play(mv).ok()?);
    position.successors().find(|&(_, after)| image(after) == goal).map(|(mv, _)| mv)
}
