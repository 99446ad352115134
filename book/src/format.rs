//! The book's file, which `docs/book.md` lays out. Its records are sorted and of one size, so
//! they are searched where they lie and opening a book builds nothing.

use std::io::{self, Write};

use outflank_board::{Bitboard, Move, Square, internal::Board};

use crate::Error;
use crate::node::{Key, Leaf, Node, Value};

const MAGIC: &[u8; 8] = b"OUTFBOOK";
const VERSION: u32 = 1;
pub const HEADER_SIZE: usize = 16;
pub const EDAX_MAGIC: &[u8; 8] = b"XADEKOOB";

const PASS: u8 = 64;
const NO_MOVE: u8 = 65;

/// One position. It begins with the two bitboards in big-endian order, so that records sort as
/// their bytes do.
pub type Record = [u8; 23];

/// The bytes that a position's record begins with.
pub fn prefix(key: Key) -> [u8; 16] {
    let Board { mover, opponent } = key.board();
    (u128::from(mover.bits()) << 64 | u128::from(opponent.bits())).to_be_bytes()
}

/// A move as one byte, here and in Edax's books.
pub fn move_code(mv: Option<Move>) -> u8 {
    mv.map_or(NO_MOVE, |mv| mv.square().map_or(PASS, |square| square.index() as u8))
}

pub fn move_from_code(code: u8) -> Option<Move> {
    Square::from_index(code.into()).map(Move::Play).or((code == PASS).then_some(Move::Pass))
}

pub fn encode(key: Key, node: Node) -> Record {
    let (leaf_value, leaf_level) = node.leaf.map_or((0, 0), |leaf| (leaf.value.0, leaf.level));
    let mut record = Record::default();
    record[..16].copy_from_slice(&prefix(key));
    record[16..18].copy_from_slice(&node.value.0.to_be_bytes());
    record[18..20].copy_from_slice(&leaf_value.to_be_bytes());
    record[20..].copy_from_slice(&[move_code(node.leaf.map(|it| it.mv)), leaf_level, node.level]);
    record
}

/// `None` if the record holds what no book can.
pub fn decode(record: &Record) -> Option<(Key, Node)> {
    let &[ref board @ .., v0, v1, l0, l1, code, leaf_level, level] = record;
    let bits = u128::from_be_bytes(*board);
    let [mover, opponent] = [bits >> 64, bits].map(|half| Bitboard::from_bits(half as u64));
    let [value, leaf_value] = [[v0, v1], [l0, l1]].map(|bytes| Value(i16::from_be_bytes(bytes)));
    let leaf = move_from_code(code).map(|mv| Leaf { mv, value: leaf_value, level: leaf_level });
    let key = Key::from_board(Board { mover, opponent })?;
    (value.is_possible() && leaf_value.is_possible()).then_some((key, Node { value, level, leaf }))
}

/// The checksum that a header promises for the rest of its file.
pub fn read_header(header: &[u8]) -> Result<u32, Error> {
    if header.starts_with(EDAX_MAGIC) {
        return Err(Error::NeedsImport);
    }
    let (fields, _) = header.strip_prefix(MAGIC).ok_or(Error::NotABook)?.as_chunks();
    let &[version, checksum, ..] = fields else {
        return Err(Error::Damaged("it ends within its header".into()));
    };
    match u32::from_be_bytes(version) {
        VERSION => Ok(u32::from_be_bytes(checksum)),
        found => Err(Error::Version { found, known: VERSION }),
    }
}

/// Checks all that follows the header, so that [`decode`] cannot fail on it later.
pub fn check(body: &[u8], checksum: u32) -> Result<(), Error> {
    let (records, rest): (&[Record], _) = body.as_chunks();
    let fault = if !rest.is_empty() {
        "it ends within a position"
    } else if crc32fast::hash(body) != checksum {
        "its checksum is wrong"
    } else if !records.is_sorted_by(|a, b| a[..16] < b[..16]) {
        "its positions are out of order"
    } else if !records.iter().all(|record| decode(record).is_some()) {
        "it holds an impossible position or value"
    } else {
        return Ok(());
    };
    Err(Error::Damaged(fault.into()))
}

pub fn write(out: &mut impl Write, body: &[u8]) -> io::Result<()> {
    out.write_all(MAGIC)?;
    out.write_all(&VERSION.to_be_bytes())?;
    out.write_all(&crc32fast::hash(body).to_be_bytes())?;
    out.write_all(body)
}
