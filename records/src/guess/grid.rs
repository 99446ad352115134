//! Eight rows of eight cells: a drawn board, or a score sheet with a move's number in each square.

use outflank_board::{Bitboard, Color, Move, Position, Square};

use super::find_board::{digits_for_discs, missing_side};
use crate::error::Error;
use crate::normalize::plain_square;
use crate::record::Record;
use crate::side;

/// A row has its squares, its number at either end, and at times a few symbols of a remark.
const MAX_CELLS: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cell {
    Empty,
    Disc(Color),
    /// Black's disc to Edax and GGS, but a legal move to programs that draw Black as `X`.
    Star,
    Number(u8),
}

/// One line of a grid.
pub(crate) struct Row {
    /// Each cell, with the width of the space before it.
    cells: Vec<(Cell, usize)>,
    /// Whether the cells are all that the line holds.
    has_only_cells: bool,
    /// What stands to the right of the eighth cell.
    aside: String,
}

/// `Some` if a line is the column letters above or below a grid, and `Some(true)` if they run from
/// h to a.
pub(crate) fn column_letters(line: &str) -> Option<bool> {
    let mut symbols = line.chars().filter(|symbol| symbol.is_alphanumeric());
    let first = symbols.next().filter(|first| "aAhH".contains(*first))?;
    let letters: String = [first].into_iter().chain(symbols.take(7)).collect();
    let runs = |order| letters.eq_ignore_ascii_case(order);
    (runs("abcdefgh") || runs("hgfedcba")).then(|| runs("hgfedcba"))
}

impl Row {
    /// Reads a normalised line that has about as many cells as a row.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let is_long_enough = |row: &Self| row.cells.len() >= 6;
        let row = Self::delimited(line).or_else(|| Self::spaced(line)).filter(is_long_enough);
        // A web page gives a score sheet's rows to its applet in quotes: `value="57 48 17 …"`.
        let quoted = line.split(['"', '\'']).skip(1).step_by(2);
        let mut quoted = quoted.filter(|_| line.starts_with(|it: char| !it.is_ascii_digit()));
        row.or_else(|| quoted.find_map(|text| Self::spaced(text).filter(Self::has_eight_cells)))
    }

    /// Whether the row could be the first of a grid. Only a score sheet's rows through the centre
    /// may be shorter, if it leaves the four starting squares blank.
    pub(crate) fn is_full(&self) -> bool {
        self.cells.len() >= 8
    }

    pub(crate) fn is_numbered(&self) -> bool {
        matches!(
            self.cells[..],
            [(Cell::Number(0 | 1 | 8), _), (Cell::Empty | Cell::Disc(_) | Cell::Star, _), ..]
        )
    }

    /// Whether the line is a row of empty squares, rather than a border of some other length.
    pub(crate) fn has_eight_cells(&self) -> bool {
        self.cells.len() == 8 && self.has_only_cells
    }

    /// Cells between bars, commas or tabs, where a blank one is an empty square.
    fn delimited(line: &str) -> Option<Self> {
        let is_delimiter = |&mark: &char| line.matches(mark).take(7).count() == 7;
        let delimiter = ['|', ',', ';', '\t'].into_iter().find(is_delimiter)?;
        let line = line.trim_matches(' ');
        let line = if delimiter == '|' { line.trim_matches('\t') } else { line };
        let line = line.strip_prefix('|').unwrap_or(line);
        let parts = line.strip_suffix('|').unwrap_or(line).split(delimiter);
        let cell = |part: &str| match part.trim().trim_matches('"') {
            "" | "--" => Some((Cell::Empty, 1)),
            text => split_cell(text).filter(|(_, rest)| rest.is_empty()).map(|(cell, _)| (cell, 1)),
        };
        let cells: Vec<_> = parts.clone().map_while(cell).take(MAX_CELLS + 1).collect();
        let aside = parts.skip(cells.len()).collect::<Vec<_>>().join(" ");
        let row = Self { cells, has_only_cells: aside.is_empty(), aside };
        (8..=MAX_CELLS).contains(&row.cells.len()).then_some(row)
    }

    fn spaced(line: &str) -> Option<Self> {
        let (mut cells, mut rest, mut aside) = (Vec::new(), line, "");
        // On a sheet, `--` is one square; in `--XO----` it is two.
        let is_sheet = line.split_whitespace().take(9).filter(|it| it.len() == 2).count() >= 6;
        loop {
            let text =
                rest.trim_start_matches(|it: char| it.is_whitespace() || "|[]:".contains(it));
            let doubled =
                ["--", ".."].iter().find_map(|it| text.strip_prefix(it)).filter(|_| is_sheet);
            let Some((cell, after)) = doubled.map(|it| (Cell::Empty, it)).or(split_cell(text))
            else {
                return Some(Self { cells, has_only_cells: text.is_empty(), aside: aside.into() });
            };
            cells.push((cell, rest.len() - text.len()));
            rest = after;
            if cells.len() == 8 {
                aside = rest;
            } else if cells.len() > MAX_CELLS {
                return None;
            }
        }
    }

    /// The eight squares, without the row's number.
    fn squares(&self, number: Option<u8>) -> Option<[Cell; 8]> {
        let cells = &self.cells[usize::from(number.is_some())..];
        let mut squares: Vec<_> = cells.iter().take(8).map(|&(cell, _)| cell).collect();
        // A ninth cell makes the row too long, unless it repeats the row's number, begins a remark,
        // or is set off by a wider space.
        if let Some(&(extra, space)) = cells.get(8)
            && Some(extra) != number.map(Cell::Number)
            && self.has_only_cells
            && space <= cells[7].1
        {
            return None;
        }
        // A sheet may leave the four starting squares blank.
        if squares.len() == 6 && squares.iter().all(|cell| matches!(cell, Cell::Number(_))) {
            squares.splice(3..3, [Cell::Empty; 2]);
        }
        squares.try_into().ok()
    }
}

/// The cell with which a text begins, and the text after it.
fn split_cell(text: &str) -> Option<(Cell, &str)> {
    for (mark, color) in [("()", Color::White), ("##", Color::Black), ("><", Color::Black)] {
        if let Some(rest) = text.strip_prefix(mark) {
            return Some((Cell::Disc(color), rest));
        }
    }
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    if !digits.is_empty() {
        return Some((Cell::Number(digits.parse().ok().filter(|_| digits.len() <= 2)?), rest));
    }
    let mut symbols = text.chars();
    let cell = match plain_square(symbols.next()?) {
        '*' => Cell::Star,
        '-' | '.' | '+' => Cell::Empty,
        symbol => Cell::Disc(Color::from_symbol(symbol)?),
    };
    // The first letter of `Black` or `White` is no disc.
    let is_word = text.starts_with(char::is_alphabetic)
        && symbols
            .as_str()
            .starts_with(|it: char| it.is_ascii_alphabetic() && Color::from_symbol(it).is_none());
    (!is_word).then_some((cell, symbols.as_str()))
}

/// The 64 cells of a grid, from a1 to h8.
pub(crate) struct Grid {
    cells: [Cell; 64],
    /// The side to move, if it is written beside a row.
    pub(crate) side: Option<Color>,
}

impl Grid {
    /// Puts rows in order by their numbers. `is_mirrored` says that the columns run from h to a.
    pub(crate) fn new(rows: &[Row], is_mirrored: bool) -> Result<Self, Error> {
        let is_number = |(cell, _): &(Cell, usize)| matches!(cell, Cell::Number(_));
        if rows.len() != 8
            && !rows.is_empty()
            && rows.iter().all(|row| row.cells.iter().all(is_number))
        {
            return Err(Error::numbers());
        } else if rows.len() != 8 {
            return Err(Error::malformed(format!(
                "a drawn board needs 8 rows of 8 squares, as X, O and -, but {} rows can be read",
                rows.len()
            )));
        }
        let numberings: [fn(u8) -> u8; 3] = [|row| row + 1, |row| 8 - row, |row| row];
        let numbering = numberings.into_iter().find(|number| {
            (0..).zip(rows).all(|(index, row)| row.cells[0].0 == Cell::Number(number(index)))
        });
        let mut cells = [Cell::Empty; 64];
        for (index, row) in (0..).zip(rows) {
            let mut squares =
                row.squares(numbering.map(|number| number(index))).ok_or_else(|| {
                    Error::malformed(format!(
                        "row {} of the drawn board does not have 8 squares",
                        index + 1
                    ))
                })?;
            if is_mirrored {
                squares.reverse();
            }
            let is_upside_down = numbering.is_some_and(|number| number(0) == 8);
            let index = usize::from(if is_upside_down { 7 - index } else { index });
            cells[8 * index..][..8].copy_from_slice(&squares);
        }
        let beside = |row: &Row| {
            // In a numbered row, the text after the eighth cell begins with the last square.
            let skipped =
                if numbering.is_some() { split_cell(row.aside.trim_start()) } else { None };
            let aside = skipped.map_or(row.aside.as_str(), |(_, rest)| rest);
            side::stated_in(aside).filter(|_| !row.has_only_cells || numbering.is_none())
        };
        Ok(Self { cells, side: rows.iter().find_map(beside) })
    }

    pub(crate) fn is_sheet(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Number(_)))
    }

    /// The game of a score sheet, or the position of a drawing with `side` to move.
    pub(crate) fn record(&self, side: Option<Color>) -> Result<Record, Error> {
        if self.is_sheet() {
            self.game()
        } else {
            self.position(self.side.or(side)).map(Record::from)
        }
    }

    fn squares_with(&self, wanted: Cell) -> Bitboard {
        let squares = Square::all().filter(|square| self.cells[square.index()] == wanted);
        squares.fold(Bitboard::EMPTY, |set, square| set | square.bitboard())
    }

    fn position(&self, side: Option<Color>) -> Result<Position, Error> {
        let [black, white] =
            [Color::Black, Color::White].map(|it| self.squares_with(Cell::Disc(it)));
        let stars = self.squares_with(Cell::Star);
        let with = |side| Position::new(if black.is_empty() { stars } else { black }, white, side);
        // A finished game has no side to move, and is scored for Black.
        let side = side.or(with(Color::Black).filter(|it| it.is_over()).map(Position::side));
        let position = side.and_then(with).ok_or_else(missing_side)?;
        if !black.is_empty() && !stars.is_empty() && stars != position.legal_moves() {
            return Err(Error::Ambiguous(
                "* marks neither Black's discs nor the legal moves".into(),
            ));
        }
        Ok(position)
    }

    fn game(&self) -> Result<Record, Error> {
        let mut moves = Vec::new();
        for square in Square::all().filter(|&square| !Bitboard::CENTER.contains(square)) {
            match self.cells[square.index()] {
                Cell::Number(0) | Cell::Empty => {}
                Cell::Number(number) => moves.push((number, square)),
                _ => {
                    return Err(Error::malformed(format!(
                        "the grid mixes numbers with a disc on {square}"
                    )));
                }
            }
        }
        moves.sort_unstable();
        let has_centre_number = Bitboard::CENTER
            .into_iter()
            .any(|it| matches!(self.cells[it.index()], Cell::Number(1..)));
        if moves.is_empty() || (has_centre_number && moves.iter().all(|&(number, _)| number <= 2)) {
            return Err(digits_for_discs());
        }
        let (mut record, mut expected) = (Record::default(), 1);
        for (number, square) in moves {
            // Some sheets give a pass a number of its own.
            let is_after_pass = number == expected + 1 && record.position().must_pass();
            if number != expected && !is_after_pass {
                let fault = if number < expected {
                    format!("{number} twice")
                } else {
                    format!("no {expected}")
                };
                return Err(Error::malformed(format!("the score sheet has {fault}")));
            }
            record.replay(None, Move::Play(square))?;
            expected = number + 1;
        }
        Ok(record)
    }
}
