use outflank_board::*;

use super::prelude::*;

functions! { outflank_board:
    fn perft(position: Position, depth: u32, cpu: Cpu) -> u64;
}

implements! { Bitboard:
    Copy + Default + Ord + Hash + BitAnd<Output = Bitboard> + BitAndAssign +
    BitOr<Output = Bitboard> + BitOrAssign + BitXor<Output = Bitboard> + BitXorAssign +
    Not<Output = Bitboard> + IntoIterator<Item = Square, IntoIter = Squares> +
    FromIterator<Square> + Debug + AutoTraits
}
constants! { Bitboard: EMPTY: Bitboard, CORNERS: Bitboard, EDGES: Bitboard }
functions! { Bitboard:
    const fn from_bits(bits: u64) -> Bitboard;
    const fn bits(self) -> u64;
    const fn len(self) -> u32;
    const fn is_empty(self) -> bool;
    const fn contains(self, square: Square) -> bool;
    const fn first(self) -> Option<Square>;
    const fn neighbors(self) -> Bitboard;
}

implements! { Squares: Clone + Debug + Iterator<Item = Square> + ExactSizeIterator + AutoTraits }

implements! { Color: Copy + Debug + Ord + Hash + Not<Output = Color> + Display + AutoTraits }
variants! { exactly Color: Black, White }
functions! { Color:
    const fn symbol(self) -> char;
    const fn from_symbol(symbol: char) -> Option<Color>;
}

implements! { Cpu: Copy + Debug + Eq + Default + Display + FromStr<Err = CpuError> + AutoTraits }
functions! { Cpu:
    fn available() -> impl Iterator<Item = Cpu>;
}

implements! { CpuError: Clone + Eq + StdError + AutoTraits }

implements! { Game: Clone + Debug + Default + Eq + Hash + AutoTraits }
functions! { Game:
    fn new(start: Position) -> Game;
    fn start(&self) -> Position;
    fn position(&self) -> Position;
    fn history(&self) -> &[(Position, Move)];
    fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + '_;
    fn play(&mut self, mv: Move) -> Result<(), IllegalMove>;
    fn play_square(&mut self, square: Square) -> Result<(), IllegalMove>;
    fn undo(&mut self) -> Option<Move>;
}

implements! { IllegalMove: Copy + Eq + StdError + AutoTraits }
variants! { IllegalMove: GameOver, Occupied(Square), NoFlips(Square), NeedlessPass }

implements! { Move:
    Copy + Debug + Ord + Hash + From<Square> + Display + FromStr<Err = ParseSquareError> +
    AutoTraits
}
variants! { exactly Move: Play(Square), Pass }
functions! { Move:
    const fn square(self) -> Option<Square>;
}

implements! { Outcome: Copy + Debug + Eq + Hash + AutoTraits }
functions! { Outcome:
    const fn discs(self, color: Color) -> u32;
    fn score(self, color: Color) -> i32;
    fn winner(self) -> Option<Color>;
}

implements! { ParsePositionError: Clone + Eq + StdError + AutoTraits }
variants! { ParsePositionError: Length(usize), Square(Square, char), Side(char) }

implements! { Position:
    Copy + Ord + Hash + Default + Display + Debug + FromStr<Err = ParsePositionError> + AutoTraits
}
constants! { Position: START: Position }
functions! { Position:
    fn new(black: Bitboard, white: Bitboard, side: Color) -> Option<Position>;
    const fn side(self) -> Color;
    fn discs(self, color: Color) -> Bitboard;
    fn disc_at(self, square: Square) -> Option<Color>;
    fn empty_squares(self) -> Bitboard;
    fn empties(self) -> u32;
    fn legal_moves(self) -> Bitboard;
    fn flips(self, square: Square) -> Bitboard;
    fn must_pass(self) -> bool;
    fn is_over(self) -> bool;
    fn outcome(self) -> Option<Outcome>;
    fn play(self, mv: Move) -> Result<Position, IllegalMove>;
    fn successors(self) -> impl Iterator<Item = (Move, Position)>;
    fn stable_discs(self, color: Color) -> Bitboard;
    fn transformed(self, symmetry: Symmetry) -> Position;
    fn canonical(self) -> (Position, Symmetry);
    fn squares_text(self) -> String;
}

implements! { ParseSquareError: Clone + Eq + StdError + AutoTraits }

implements! { Square:
    Copy + Ord + Hash + Display + Debug + FromStr<Err = ParseSquareError> + AutoTraits
}
functions! { Square:
    const fn new(column: u8, row: u8) -> Option<Square>;
    const fn from_index(index: usize) -> Option<Square>;
    fn all() -> impl DoubleEndedIterator<Item = Square>;
    const fn index(self) -> usize;
    const fn column(self) -> u8;
    const fn row(self) -> u8;
    const fn bitboard(self) -> Bitboard;
}

implements! { Symmetry: Copy + Debug + Default + Eq + Hash + AutoTraits }
constants! { Symmetry: IDENTITY: Symmetry, ALL: [Symmetry; 8] }
functions! { Symmetry:
    const fn inverse(self) -> Symmetry;
    fn bitboard(self, squares: Bitboard) -> Bitboard;
    fn square(self, square: Square) -> Square;
    fn of_move(self, mv: Move) -> Move;
}
