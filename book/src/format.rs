//! The book's file, which `docs/book.md` lays out: a header, and a record for each position.

use std::io::{self, Read, Write};

use outflank_board::{Bitboard, Move, Square, internal::Board};
use outflank_engine::Score;

use crate::Error;
use crate::node::{Key, Leaf, Node};
use crate::packed::{KEY_SIZE, Packed, Record};

const MAGIC: &[u8; 8] = b"OUTFBOOK";
/// Version 1 has the same records as version 2, one after another and not packed.
const PLAIN_VERSION: u32 = 1;
const VERSION: u32 = 2;
pub const HEADER_SIZE: usize = 16;
pub const EDAX_MAGIC: &[u8; 8] = b"XADEKOOB";

const PASS: u8 = 64;
const NO_MOVE: u8 = 65;
/// The bit of a record's last byte that marks a position as kept for study only.
const STUDY_ONLY: u8 = 0x80;

/// A stored value counts in this many units to the disc.
const DISC: f64 = 64.0;

/// The bytes that a position's record begins with: big-endian, so that records sort as keys do.
pub fn prefix(key: Key) -> [u8; KEY_SIZE] {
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
    let units = |score: Score| (score.discs() * DISC) as i16;
    let (leaf_value, leaf_level) = node.leaf.map_or((0, 0), |leaf| (units(leaf.value), leaf.level));
    let level = node.level | if node.is_study_only { STUDY_ONLY } else { 0 };
    let mut record = Record::default();
    record[..16].copy_from_slice(&prefix(key));
    record[16..18].copy_from_slice(&units(node.value).to_be_bytes());
    record[18..20].copy_from_slice(&leaf_value.to_be_bytes());
    record[20..].copy_from_slice(&[move_code(node.leaf.map(|it| it.mv)), leaf_level, level]);
    record
}

/// `None` if the record holds what no book can.
pub fn decode(record: &Record) -> Option<(Key, Node)> {
    let &[ref board @ .., v0, v1, l0, l1, code, leaf_level, level] = record;
    let bits = u128::from_be_bytes(*board);
    let [mover, opponent] = [bits >> 64, bits].map(|half| Bitboard::from_bits(half as u64));
    let discs = [[v0, v1], [l0, l1]].map(|bytes| f64::from(i16::from_be_bytes(bytes)) / DISC);
    let [value, leaf_value] = discs.map(Score::nearest);
    let leaf = move_from_code(code).map(|mv| Leaf { mv, value: leaf_value, level: leaf_level });
    let node = Node { value, level: level & !STUDY_ONLY, is_study_only: level >= STUDY_ONLY, leaf };
    let key = Key::from_board(Board { mover, opponent })?;
    discs.iter().all(|discs| discs.abs() <= 64.0).then_some((key, node))
}

/// Reads a file of either version, and checks it so that [`decode`] cannot fail on it later.
pub fn read(mut input: impl Read) -> Result<Packed, Error> {
    let (mut header, mut body) = (Vec::new(), Vec::new());
    input.by_ref().take(HEADER_SIZE as u64).read_to_end(&mut header)?;
    let (version, checksum) = read_header(&header)?;
    input.read_to_end(&mut body)?;

    let damaged = |fault: &str| Error::Damaged(fault.into());
    if crc32fast::hash(&body) != checksum {
        return Err(damaged("its checksum is wrong"));
    }
    let packed = match (version, body.as_chunks()) {
        (PLAIN_VERSION, (records, [])) => Packed::new(records.iter().copied()),
        (PLAIN_VERSION, _) => return Err(damaged("it ends within a position")),
        _ => Packed::from_bytes(body).ok_or_else(|| damaged("its blocks do not fit together"))?,
    };
    if !packed.records().is_sorted_by(|a, b| a[..KEY_SIZE] < b[..KEY_SIZE]) {
        return Err(damaged("its positions are out of order"));
    }
    if !packed.records().all(|record| decode(&record).is_some()) {
        return Err(damaged("it holds an impossible position or value"));
    }
    Ok(packed)
}

/// The version, and the checksum of all that follows the header.
fn read_header(header: &[u8]) -> Result<(u32, u32), Error> {
    if header.starts_with(EDAX_MAGIC) {
        return Err(Error::NeedsImport);
    }
    let (fields, _) = header.strip_prefix(MAGIC).ok_or(Error::NotABook)?.as_chunks();
    let &[version, checksum, ..] = fields else {
        return Err(Error::Damaged("it ends within its header".into()));
    };
    match u32::from_be_bytes(version) {
        version @ (PLAIN_VERSION | VERSION) => Ok((version, u32::from_be_bytes(checksum))),
        found => Err(Error::Version { found, known: VERSION }),
    }
}

pub fn write(out: &mut dyn Write, packed: &Packed) -> io::Result<()> {
    out.write_all(MAGIC)?;
    out.write_all(&VERSION.to_be_bytes())?;
    out.write_all(&crc32fast::hash(packed.bytes()).to_be_bytes())?;
    out.write_all(packed.bytes())
}
