//! Positions and the rules.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use outflank_board::{Bitboard, Color};
use outflank_records::{Error, obf, transcript};

use crate::boundary::{Status, give, read_text, required};
use crate::moves::{Move, decode};

/// The discs on the board and the side to move. It never changes.
pub struct Position {
    pub(crate) value: outflank_board::Position,
    text: CString,
}

impl Position {
    fn boxed(value: outflank_board::Position) -> Box<Self> {
        let text = CString::new(value.to_string()).expect("a board's text has no null");
        Box::new(Self { value, text })
    }
}

/// What there is to see in a position. In a set of squares, bit 0 is a1 and bit 63 is h8.
#[repr(C)]
pub struct Board {
    /// Black's discs.
    black: u64,
    /// White's discs.
    white: u64,
    /// The squares on which the mover can play. With none, the mover must pass or the game is over.
    legal_moves: u64,
    /// The mover's lead in discs, with empty squares going to the winner; 0 until the game is over.
    final_score: i32,
    /// Whether the mover is Black.
    black_to_move: bool,
    /// Whether neither side can move.
    is_over: bool,
}

/// Reads a board (64 squares from a1 to h8, and the side to move) or moves such as "f5d6".
/// "" is the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_position_parse(
    text: *const c_char,
    out: Option<&mut MaybeUninit<Box<Position>>>,
) -> Status {
    give(out, || {
        // SAFETY: the header requires text to be a C string.
        let record = match unsafe { read_text(text, "text") }?.trim() {
            "" => Ok(Default::default()),
            board if obf::resembles(board) => obf::parse(board),
            moves => transcript::parse(moves),
        };
        record.map(|record| Position::boxed(record.position())).map_err(|error| match error {
            Error::IllegalMove { .. } => Status::IllegalMove.because(error),
            _ => Status::BadArgument.because(error),
        })
    })
}

/// Makes a position from two sets of squares, which must not overlap.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_new(
    black: u64,
    white: u64,
    black_to_move: bool,
    out: Option<&mut MaybeUninit<Box<Position>>>,
) -> Status {
    give(out, || {
        let side = if black_to_move { Color::Black } else { Color::White };
        let [black, white] = [black, white].map(Bitboard::from_bits);
        let position = outflank_board::Position::new(black, white, side);
        position
            .map(Position::boxed)
            .ok_or_else(|| Status::BadArgument.because("the discs overlap"))
    })
}

/// Makes the position after a move. The turn always changes, even to a side that must pass.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_play(
    position: Option<&Position>,
    mv: Move,
    out: Option<&mut MaybeUninit<Box<Position>>>,
) -> Status {
    give(out, || {
        let after = required(position, "position")?.value.play(decode(mv)?);
        after.map(Position::boxed).map_err(|error| Status::IllegalMove.because(error))
    })
}

/// Describes a position.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_board(
    position: Option<&Position>,
    out: Option<&mut MaybeUninit<Board>>,
) -> Status {
    give(out, || {
        let position = required(position, "position")?.value;
        let score = position.outcome().map(|outcome| outcome.final_score(position.side()));
        Ok(Board {
            black: position.discs(Color::Black).bits(),
            white: position.discs(Color::White).bits(),
            legal_moves: position.legal_moves().bits(),
            final_score: score.unwrap_or_default().discs(),
            black_to_move: position.side() == Color::Black,
            is_over: position.is_over(),
        })
    })
}

/// Gives a position as a board that `outflank_position_parse` reads. The text is freed with it.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_text(
    position: Option<&Position>,
    out: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    give(out, || Ok(required(position, "position")?.text.as_ptr()))
}

/// Frees a position.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_position_free(position: Option<Box<Position>>) {
    drop(position);
}
