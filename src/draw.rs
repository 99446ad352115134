//! The board, with a line beside it for each player.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use outflank_board::{Bitboard, Color, Square};
use outflank_study::CasualGame;

#[derive(Clone, Copy)]
pub enum Style {
    Colored,
    /// ASCII without escape codes.
    Plain,
}

/// Colours of the 256-colour palette, which themes leave alone.
const FELT: [u8; 2] = [28, 34];
const LAST_MOVE: u8 = 136;
const LEGAL_MOVE: u8 = 226;
const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// How long a person needs to see what a move flipped, before the reply flips more.
const PAUSE_BEFORE_REPLY: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
enum Cell {
    Empty,
    Legal,
    Disc(Color),
    LastMove(Color),
}

impl Style {
    /// On Windows, asking for colours also makes the console understand their escape codes.
    pub fn of_stdout() -> Self {
        if console::Term::stdout().features().colors_supported() {
            Self::Colored
        } else {
            Self::Plain
        }
    }

    /// Three columns of text.
    fn cell(self, cell: Cell, felt: u8) -> String {
        let paint = |ink, paper, symbol| format!("\x1b[38;5;{ink};48;5;{paper}m {symbol} \x1b[0m");
        let ink = |color| if color == Color::Black { BLACK } else { WHITE };
        match (self, cell) {
            (Self::Colored, Cell::Empty) => paint(felt, felt, ' '),
            (Self::Colored, Cell::Legal) => paint(LEGAL_MOVE, felt, '+'),
            (Self::Colored, Cell::Disc(color)) => paint(ink(color), felt, '●'),
            (Self::Colored, Cell::LastMove(color)) => paint(ink(color), LAST_MOVE, '●'),
            (Self::Plain, Cell::Empty) => " . ".into(),
            (Self::Plain, Cell::Legal) => " + ".into(),
            (Self::Plain, Cell::Disc(color)) => format!(" {} ", color.symbol()),
            (Self::Plain, Cell::LastMove(color)) => format!("[{}]", color.symbol()),
        }
    }

    /// On a terminal that can erase it again, shows `board` while the engine thinks.
    pub fn showing<T>(self, board: &str, think: impl FnOnce() -> T) -> io::Result<T> {
        if matches!(self, Self::Plain) {
            return Ok(think());
        }
        let shown = Instant::now();
        write!(io::stdout(), "{board}")?;
        let result = think();
        thread::sleep(PAUSE_BEFORE_REPLY.saturating_sub(shown.elapsed()));
        write!(io::stdout(), "\x1b[{}A\x1b[J", board.lines().count())?;
        Ok(result)
    }

    /// The `marked` squares are drawn as legal moves.
    pub fn board(
        self,
        game: &CasualGame,
        marked: Bitboard,
        label: impl Fn(Color) -> String,
    ) -> String {
        let (position, last) = (game.position(), game.squares().next_back());
        let cell = |square: Square| {
            let cell = match position.disc_at(square) {
                Some(color) if last == Some(square) => Cell::LastMove(color),
                Some(color) => Cell::Disc(color),
                None if marked.contains(square) => Cell::Legal,
                None => Cell::Empty,
            };
            self.cell(cell, FELT[usize::from(square.row() + square.column()) % 2])
        };
        let player = |color: Color| {
            let (disc, count) =
                (self.cell(Cell::Disc(color), FELT[0]), position.discs(color).len());
            format!("   {disc} {color} {count:2}  {}", label(color))
        };
        let mut text = String::from("\n    a  b  c  d  e  f  g  h\n");
        for row in 0..8 {
            let cells: String = Square::all().filter(|at| at.row() == row).map(cell).collect();
            let aside = match row {
                1 => player(Color::Black),
                3 => player(Color::White),
                6 if !game.is_over() => format!("    {} to move", position.side()),
                _ => String::new(),
            };
            text += format!(" {} {cells}{aside}", row + 1).trim_end();
            text += "\n";
        }
        text
    }
}
