//! A game that a person plays: under Othello's or Reversi's opening rules, with moves taken back.

use outflank_board::{Bitboard, Color, IllegalMove, Move, Position, Square};
use outflank_records::{Ending, GameResult, MoveNote, Record};

use crate::phrases::listed;

/// Why a move cannot be played, in a sentence for the person who tried it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Objection(String);

/// A game that a person plays.
#[derive(Clone, Debug)]
pub struct CasualGame {
    /// The centre squares as they were filled, unless the game began with discs on the board.
    placed: Option<Vec<Square>>,
    /// The game, with all that its file said of it. While the centre is being filled, this has no
    /// moves and starts from the discs so far.
    record: Record,
    /// The player whose clock has run out.
    out_of_time: Option<Color>,
}

impl From<Record> for CasualGame {
    fn from(record: Record) -> Self {
        Self { placed: None, record, out_of_time: None }
    }
}

impl CasualGame {
    /// An empty board, whose four centre squares the players fill in turn with no flips.
    pub fn reversi() -> Self {
        Self::with_center(Vec::new())
    }

    fn with_center(placed: Vec<Square>) -> Self {
        let [black, white] =
            [0, 1].map(|turn| placed.iter().copied().skip(turn).step_by(2).collect());
        let side = if placed.len().is_multiple_of(2) { Color::Black } else { Color::White };
        let start = Position::new(black, white, side).expect("no square is filled twice");
        Self { placed: Some(placed), record: start.into(), out_of_time: None }
    }

    /// The game so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The player whose clock has run out.
    pub fn out_of_time(&self) -> Option<Color> {
        self.out_of_time
    }

    /// Ends the game.
    pub fn lose_on_time(&mut self, loser: Color) {
        self.out_of_time = Some(loser);
        self.record.set_result(Some(GameResult::won_by(!loser, Ending::Timeout)));
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.record.position()
    }

    /// Whether a game of Reversi still has an empty centre square.
    pub fn is_filling_center(&self) -> bool {
        self.placed.as_ref().is_some_and(|placed| placed.len() < Bitboard::CENTER.len() as usize)
    }

    /// Whether the game has ended, on the board or on time.
    pub fn is_over(&self) -> bool {
        self.out_of_time.is_some() || (!self.is_filling_center() && self.position().is_over())
    }

    /// The squares that the side to move can play.
    pub fn legal_moves(&self) -> Bitboard {
        let position = self.position();
        if self.is_filling_center() {
            Bitboard::CENTER & position.empty_squares()
        } else {
            position.legal_moves()
        }
    }

    /// Every square played, in order.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Square> {
        self.placed
            .iter()
            .flatten()
            .copied()
            .chain(self.record.game().moves().filter_map(Move::square))
    }

    /// Plays a move, or says in a sentence why it is illegal.
    pub fn play(&mut self, mv: Move) -> Result<(), Objection> {
        self.check(mv)?;
        if self.is_filling_center() {
            *self = Self::with_center(self.squares().chain(mv.square()).collect());
        } else {
            self.record.play(mv, MoveNote::default()).expect("the move was checked");
            // A resignation or a loss on time in a loaded game no longer stands.
            self.record.set_result(None);
        }
        Ok(())
    }

    /// Says why a move is illegal, if it is.
    pub fn check(&self, mv: Move) -> Result<(), Objection> {
        let (position, legal) = (self.position(), self.legal_moves());
        if self.is_over() {
            return Err(Objection("The game is over".into()));
        }
        let choices = listed(legal, "or");
        if self.is_filling_center() {
            let is_legal = mv.square().is_some_and(|square| legal.contains(square));
            let rule = "The first four discs go on the empty centre squares";
            return is_legal.then_some(()).ok_or(Objection(format!("{rule}: play {choices}")));
        }
        let (side, other) = (position.side(), !position.side());
        let reason = match position.play(mv) {
            Ok(_) => return Ok(()),
            Err(IllegalMove::NeedlessPass) => "You may pass only when you have no move".into(),
            Err(IllegalMove::NoFlips(at)) if position.discs(other).neighbors().contains(at) => {
                format!(
                    "{at} flips nothing: no line of {other}'s discs runs from it to one of {side}'s"
                )
            }
            Err(IllegalMove::NoFlips(at)) => {
                format!("{at} flips nothing: it touches none of {other}'s discs")
            }
            Err(objection) => objection.to_string(),
        };
        Err(Objection(format!("{reason}. You can play {choices}")))
    }

    /// How many moves, passes and centre discs there are to take back.
    fn len(&self) -> usize {
        self.placed.as_ref().map_or(0, Vec::len) + self.record.game().history().len()
    }

    /// The game before the last disc that one of these colours put down, if there is one.
    /// Imposed moves stay.
    pub fn before_move_of(&self, is_wanted: impl Fn(Color) -> bool) -> Option<Self> {
        let mut game = Self { out_of_time: None, ..self.clone() };
        for _ in self.record.imposed_moves()..self.len() {
            match game.record.game().history().len().checked_sub(1) {
                Some(length) => game.record = game.record.truncated(length),
                None => game = Self::with_center(game.squares().take(game.len() - 1).collect()),
            }
            if is_wanted(game.position().side()) && !game.legal_moves().is_empty() {
                return Some(game);
            }
        }
        None
    }
}
