//! Moves as numbers.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::LazyLock;

use outflank_board::Square;

use crate::boundary::{Result, Status, give, read_text};

/// A square from 0 for a1, through 7 for h1, to 63 for h8; or `OUTFLANK_PASS`.
pub type Move = i32;

/// The move of a player who cannot place a disc.
pub const PASS: Move = 64;
/// Stands for the best move of a finished game.
pub const NO_MOVE: Move = -1;

pub fn encode(mv: outflank_board::Move) -> Move {
    mv.square().map_or(PASS, |square| square.index() as Move)
}

pub fn decode(mv: Move) -> Result<outflank_board::Move> {
    let square = usize::try_from(mv).ok().and_then(Square::from_index);
    let known = square.map(Into::into).or((mv == PASS).then_some(outflank_board::Move::Pass));
    known.ok_or_else(|| Status::BadArgument.because(format!("a move is 0 to 64, not {mv}")))
}

/// Reads a move's name, such as "f5" or "pass", in either case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_move_parse(
    name: *const c_char,
    out: Option<&mut MaybeUninit<Move>>,
) -> Status {
    give(out, || {
        // SAFETY: the header requires text to be a C string.
        let name = unsafe { read_text(name, "name") }?;
        name.trim().parse().map(encode).map_err(|error| Status::BadArgument.because(error))
    })
}

/// A move's name, such as "f5" or "pass", or "" for any other number. The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_move_name(mv: Move) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
        let name = |mv| CString::new(decode(mv).ok()?.to_string()).ok();
        (0..=PASS).filter_map(name).collect()
    });
    usize::try_from(mv).ok().and_then(|index| NAMES.get(index)).map_or(c"", |it| it).as_ptr()
}
