use std::{fmt, str::FromStr};

use crate::board::Board;
use crate::kernel::{Kernel, Scalar};
use crate::{Bitboard, Color, IllegalMove, Move, Outcome, Square, Symmetry, stability};

/// The discs on the board and the side to move.
///
/// As text it is 64 squares from a1 to h8 (`X` Black, `O` White, `-` empty), a space and the side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    board: Board,
    side: Color,
}

impl Position {
    /// The standard start: White on d4 and e5, Black on e4 and d5, Black to move.
    pub const START: Self = Self {
        board: Board {
            mover: Bitboard::from_bits(0x0000_0008_1000_0000),
            opponent: Bitboard::from_bits(0x0000_0010_0800_0000),
        },
        side: Color::Black,
    };

    /// Any arrangement of discs, or `None` if a square is given to both colours.
    pub fn new(black: Bitboard, white: Bitboard, side: Color) -> Option<Self> {
        let board = Board { mover: black, opponent: white };
        let board = if side == Color::Black { board } else { board.passed() };
        (black & white).is_empty().then_some(Self { board, side })
    }

    /// The side to move.
    pub const fn side(self) -> Color {
        self.side
    }

    /// The discs of one colour.
    pub fn discs(self, color: Color) -> Bitboard {
        if color == self.side { self.board.mover } else { self.board.opponent }
    }

    /// The colour of the disc on a square, if it has one.
    pub fn disc_at(self, square: Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The squares without a disc.
    pub fn empty_squares(self) -> Bitboard {
        self.board.empty_squares()
    }

    /// The number of squares without a disc.
    pub fn empties(self) -> u32 {
        self.board.empties()
    }

    /// The squares on which the side to move can play.
    pub fn legal_moves(self) -> Bitboard {
        Scalar.legal_moves(self.board)
    }

    /// The discs that a move on `square` flips: none if the move is illegal.
    pub fn flips(self, square: Square) -> Bitboard {
        let is_empty = self.empty_squares().contains(square);
        if is_empty { Scalar.flips(self.board, square) } else { Bitboard::EMPTY }
    }

    /// Whether the side to move has no move while the game goes on.
    pub fn must_pass(self) -> bool {
        self.legal_moves().is_empty() && !self.is_over()
    }

    /// Whether neither side can move, full board or not.
    pub fn is_over(self) -> bool {
        self.legal_moves().is_empty() && Scalar.legal_moves(self.board.passed()).is_empty()
    }

    /// The result, if the game is over.
    pub fn outcome(self) -> Option<Outcome> {
        self.is_over().then(|| Outcome {
            black: self.discs(Color::Black).len(),
            white: self.discs(Color::White).len(),
        })
    }

    /// The position after a move. The turn always changes, even to a side that must pass.
    pub fn play(self, mv: Move) -> Result<Self, IllegalMove> {
        let board = match mv {
            Move::Pass => self.must_pass().then(|| self.board.passed()),
            Move::Play(square) => Some(self.flips(square))
                .filter(|flips| !flips.is_empty())
                .map(|flips| self.board.after(square, flips)),
        };
        board.map(|board| Self { board, side: !self.side }).ok_or_else(|| self.objection_to(mv))
    }

    fn objection_to(self, illegal: Move) -> IllegalMove {
        match illegal {
            _ if self.is_over() => IllegalMove::GameOver,
            Move::Pass => IllegalMove::NeedlessPass,
            Move::Play(square) if self.disc_at(square).is_some() => IllegalMove::Occupied(square),
            Move::Play(square) => IllegalMove::NoFlips(square),
        }
    }

    /// Every legal move with the position it leads to: a lone pass if that is forced, and
    /// nothing once the game is over.
    pub fn successors(self) -> impl Iterator<Item = (Move, Self)> {
        let moves = self.legal_moves().into_iter().map(Move::Play).chain([Move::Pass]);
        moves.filter_map(move |mv| Some((mv, self.play(mv).ok()?)))
    }

    /// Discs of one colour that can never be flipped. A few stable discs may be missed.
    pub fn stable_discs(self, color: Color) -> Bitboard {
        stability::stable_discs(self.discs(color), self.discs(!color))
    }

    /// The position rotated or mirrored.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self { board: self.board.transformed(symmetry), side: self.side }
    }

    /// The form that all eight images of this position share, and the symmetry that leads to it.
    /// It is the image with the smallest pair (mover's bits, opponent's bits).
    pub fn canonical(self) -> (Self, Symmetry) {
        let images = Symmetry::ALL.map(|symmetry| (self.transformed(symmetry), symmetry));
        images.into_iter().min_by_key(|(image, _)| image.board).expect("there are eight images")
    }

    /// The 64 squares as text, without the side to move.
    pub fn squares_text(self) -> String {
        // A look-up is much faster here than branches, which the discs would make unpredictable.
        const SYMBOLS: [char; 3] = ['-', Color::Black.symbol(), Color::White.symbol()];
        let has = |color, square| usize::from(self.discs(color).contains(square));
        let symbol = |square| SYMBOLS[has(Color::Black, square) + 2 * has(Color::White, square)];
        let mut text = String::with_capacity(64);
        text.extend(Square::all().map(symbol));
        text
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}

#[doc(hidden)]
impl From<Position> for Board {
    fn from(position: Position) -> Self {
        position.board
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.squares_text(), self.side.symbol())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The number of symbols is not 65.
    #[error("a board needs 64 squares and the side to move, but this has {0} symbols")]
    Length(usize),
    /// A square holds an unknown symbol.
    #[error("square {0} is {1:?}, but must be X, O or -")]
    Square(Square, char),
    /// The last symbol is not a colour.
    #[error("the side to move is {0:?}, but must be X or O")]
    Side(char),
}

impl FromStr for Position {
    type Err = ParsePositionError;

    /// Reads 64 squares and the side to move, ignoring white space. Discs are spelled as for
    /// [`Color::from_symbol`], and an empty square is `-` or `.`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let symbols = || text.chars().filter(|symbol| !symbol.is_whitespace());
        let (count, Some(side)) = (symbols().count(), symbols().next_back()) else {
            return Err(ParsePositionError::Length(0));
        };
        if count != 65 {
            return Err(ParsePositionError::Length(count));
        }
        let side = Color::from_symbol(side).ok_or(ParsePositionError::Side(side))?;
        let mut board = Board::default();
        for (square, symbol) in Square::all().zip(symbols()) {
            match Color::from_symbol(symbol) {
                Some(color) if color == side => board.mover |= square.bitboard(),
                Some(_) => board.opponent |= square.bitboard(),
                None if matches!(symbol, '-' | '.') => {}
                None => return Err(ParsePositionError::Square(square, symbol)),
            }
        }
        Ok(Self { board, side })
    }
}
