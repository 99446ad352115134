//! The opening book.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use crate::boundary::{Status, give, item, read_text, required};
use crate::moves::{Move, encode};
use crate::position::Position;

/// An opening book. It never changes.
pub struct Book(pub(crate) outflank_book::Book);

/// A move that a book has a value for.
#[repr(C)]
pub struct BookMove {
    /// An estimate in discs, for the mover.
    score: f64,
    /// The move.
    r#move: Move,
    /// The level at which it was searched.
    level: u32,
}

/// Opens the book that is built into the library.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_book_built_in(out: Option<&mut MaybeUninit<Box<Book>>>) -> Status {
    give(out, || Ok(Box::new(Book(outflank_book::Book::built_in()))))
}

/// Reads a book that `outflank book` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_book_open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<Book>>>,
) -> Status {
    give(out, || {
        // SAFETY: the header requires text to be a C string.
        let path = unsafe { read_text(path, "path") }?;
        let book = outflank_book::Book::open(path).map(Book).map(Box::new);
        book.map_err(|error| Status::BadFile.because(format!("{path}: {error}")))
    })
}

/// Counts the moves that a book has in a position: 0 if it lacks the position.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_book_count_moves(
    book: Option<&Book>,
    position: Option<&Position>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    give(out, || Ok(required(book, "book")?.0.moves(required(position, "position")?.value).len()))
}

/// Gives one of a book's moves in a position. Move 0 is the best.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_book_move(
    book: Option<&Book>,
    position: Option<&Position>,
    index: usize,
    out: Option<&mut MaybeUninit<BookMove>>,
) -> Status {
    give(out, || {
        let moves = required(book, "book")?.0.moves(required(position, "position")?.value);
        let known = item(&moves, index)?;
        let (score, level) = (known.value().discs(), known.level());
        Ok(BookMove { score, r#move: encode(known.mv()), level })
    })
}

/// Frees a book.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_book_free(book: Option<Box<Book>>) {
    drop(book);
}
