//! Looking positions up, and choosing a move.

use std::fmt;
use std::io::{self, Write};

use outflank_board::{Move, Position};
use outflank_engine::Score;
use rand::{Rng, seq::IndexedRandom};

use crate::Error;
use crate::format::{self, HEADER_SIZE};
use crate::node::{Key, Leaf, Node};
use crate::packed::Packed;

/// Positions with the values of their best moves. The default book is empty.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    /// Sound records in order, with their values backed up.
    pub(crate) records: Packed,
}

/// A move that a book has a value for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    mv: Move,
    value: Score,
    level: u8,
    is_link: bool,
    /// False for a scouted leaf, and for a link to a position that is kept for study only.
    is_playable: bool,
}

impl BookMove {
    /// The move, for the position as it was given.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The move's value for its player.
    pub fn value(&self) -> Score {
        self.value
    }

    /// The level at which the move, or the position after it, was searched.
    pub fn level(&self) -> u32 {
        self.level.into()
    }

    /// Whether the position after the move is in the book too.
    pub fn is_link(&self) -> bool {
        self.is_link
    }
}

/// How [`Book::choose`] picks a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preference {
    /// Any move within this many discs of the best may be played.
    pub margin: f64,
    /// The discs that the mover gives to avoid a draw, or if negative, to get one. It is taken
    /// from every move that is valued at less than a disc either way. The default is 0.
    pub contempt: f64,
}

impl Preference {
    /// The default margin: enough to vary the opening, too little to be felt.
    pub const MARGIN: f64 = 0.5;
}

impl Default for Preference {
    fn default() -> Self {
        Self { margin: Self::MARGIN, contempt: 0.0 }
    }
}

impl Book {
    /// The book that comes with Outflank. This costs nothing: it is searched in place.
    pub fn built_in() -> Self {
        // A test checks this file, so that no run has to.
        Self { records: Packed::from_static(&include_bytes!("../outflank.book")[HEADER_SIZE..]) }
    }

    /// Reads and checks a book's file.
    #[cfg(feature = "os")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Ok(Self { records: format::read(std::fs::File::open(path)?)? })
    }

    /// Checks and copies the contents of a book's file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { records: format::read(bytes)? })
    }

    /// The number of positions. The images of a position count as one.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The moves that have a value, best first. There is none if the position is not in the book.
    pub fn moves(&self, position: Position) -> Vec<BookMove> {
        let key = Key::of(position);
        let Some(node) = self.node(key) else { return Vec::new() };
        let book_move = |(mv, after)| {
            // Comparing where moves lead also finds a leaf's twins in a symmetric position.
            let child = Key::of(after);
            if let Some(Node { value, level, is_study_only, .. }) = self.node(child) {
                let is_playable = !is_study_only;
                return Some(BookMove { mv, value: -value, level, is_link: true, is_playable });
            }
            let Leaf { value, level, .. } =
                node.leaf.filter(|it| key.after(it.mv) == Some(child))?;
            let is_playable = level >= node.level;
            let level = if level == Leaf::SOLVED { node.level } else { level };
            Some(BookMove { mv, value, level, is_link: false, is_playable })
        };
        let mut moves: Vec<_> = position.successors().filter_map(book_move).collect();
        moves.sort_by_key(|mv| -mv.value);
        moves
    }

    /// The line that begins with `first` and goes on with the best moves, as far as the book does.
    pub fn line(&self, position: Position, first: Move) -> Vec<Move> {
        let next = |&(position, mv): &(Position, Move)| {
            let after = position.play(mv).ok()?;
            Some((after, self.moves(after).first()?.mv))
        };
        std::iter::successors(Some((position, first)), next).map(|(_, mv)| mv).collect()
    }

    /// One of the moves within the margin of the best, at random. `None` means that the position
    /// needs a search: the book lacks it, or has not looked closely at its best moves.
    pub fn choose(
        &self,
        position: Position,
        preference: &Preference,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<BookMove> {
        let worth = |mv: &BookMove| {
            mv.value.discs() - if mv.value.discs().abs() < 1.0 { preference.contempt } else { 0.0 }
        };
        let node = self.node(Key::of(position)).filter(|node| !node.is_study_only)?;
        // A spent leaf still bounds the moves that have no value. One of them may now be the best.
        if node.leaf.is_some_and(|leaf| leaf.value > node.value) {
            return None;
        }
        let mut moves = self.moves(position);
        let least = moves.iter().map(worth).reduce(f64::max)? - preference.margin.max(0.0);
        moves.retain(|mv| worth(mv) >= least && mv.is_playable);
        moves.choose(rng).copied()
    }

    /// Writes the book's file.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        format::write(&mut out, &self.records)
    }

    pub(crate) fn from_sorted(nodes: impl Iterator<Item = (Key, Node)>) -> Self {
        Self { records: Packed::new(nodes.map(|(key, node)| format::encode(key, node))) }
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = (Key, Node)> {
        self.records.records().map(|record| format::decode(&record).expect("records were checked"))
    }

    pub(crate) fn node(&self, key: Key) -> Option<Node> {
        format::decode(&self.records.find(format::prefix(key))?).map(|(_, node)| node)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book of {} positions", self.len())
    }
}
