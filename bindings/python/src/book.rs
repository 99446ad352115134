//! The opening book behind `outflank.Book`.

use outflank_book::Book;
use pyo3::prelude::*;

use crate::FileError;
use crate::position::PyPosition;

#[pyclass(name = "Book", frozen)]
pub struct PyBook(pub Book);

#[pymethods]
impl PyBook {
    /// The book in the contents of a file, or else the built-in one.
    #[new]
    fn new(contents: Option<&[u8]>) -> PyResult<Self> {
        let book = contents.map_or_else(|| Ok(Book::built_in()), Book::from_bytes);
        book.map(Self).map_err(|error| FileError::new_err(error.to_string()))
    }

    /// Each move with its score and level, best first.
    fn moves(&self, position: PyPosition) -> Vec<(String, f64, u32)> {
        let moves = self.0.moves(position.0);
        moves.iter().map(|it| (it.mv().to_string(), it.value().discs(), it.level())).collect()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }
}
