//! Sorted records, packed so that they can still be searched without unpacking them all.
//!
//! Neighbouring records are much alike, so each keeps only the bytes in which it differs from the
//! one before. Every block of records begins afresh, and an index of the blocks comes last.

use std::{borrow::Cow, iter};

/// One position. Records are sorted by their first [`KEY_SIZE`] bytes.
pub type Record = [u8; 23];
pub const KEY_SIZE: usize = 16;

/// A look-up unpacks half a block on average, and a longer block saves little more.
const BLOCK_LENGTH: usize = 32;
/// A bit for each byte of a record.
const MASK_SIZE: usize = 3;

/// The blocks, the offset of each block, and the number of records.
#[derive(Clone, PartialEq, Eq)]
pub struct Packed(Cow<'static, [u8]>);

impl Default for Packed {
    fn default() -> Self {
        Self::new(iter::empty())
    }
}

impl Packed {
    pub fn new(records: impl Iterator<Item = Record>) -> Self {
        let (mut bytes, mut offsets, mut count) = (Vec::new(), Vec::new(), 0);
        let mut previous = Record::default();
        for record in records {
            if count % BLOCK_LENGTH == 0 {
                offsets.push(bytes.len());
                previous = Record::default();
            }
            let changed = || (0..record.len()).filter(|&index| record[index] != previous[index]);
            let mask = changed().fold(0_u32, |mask, index| mask | 1 << index);
            bytes.extend(&mask.to_le_bytes()[..MASK_SIZE]);
            bytes.extend(changed().map(|index| record[index]));
            (previous, count) = (record, count + 1);
        }
        let numbers = offsets.into_iter().chain([count]);
        bytes.extend(numbers.flat_map(|number| (number as u64).to_be_bytes()));
        Self(bytes.into())
    }

    /// Wraps the bytes without checking them.
    pub const fn from_static(bytes: &'static [u8]) -> Self {
        Self(Cow::Borrowed(bytes))
    }

    /// `None` unless the bytes hold as many records as they say, in blocks of the right length.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let packed = Self(bytes.into());
        let (blocks, offsets, count) = packed.parts()?;
        let mut unpacker = Unpacker::new(blocks);
        for (index, offset) in offsets.iter().enumerate() {
            let length = BLOCK_LENGTH.min(count - index * BLOCK_LENGTH);
            let is_in_place = number(offset) == Some(blocks.len() - unpacker.rest.len());
            if !is_in_place || unpacker.by_ref().take(length).count() != length {
                return None;
            }
        }
        unpacker.rest.is_empty().then_some(packed)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.parts().map_or(0, |(.., count)| count)
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        Unpacker::new(self.parts().map_or(&[], |(blocks, ..)| blocks))
    }

    /// The record that begins with `key`.
    pub fn find(&self, key: [u8; KEY_SIZE]) -> Option<Record> {
        let (blocks, offsets, _) = self.parts()?;
        let block = |offset: &Number| Some(Unpacker::new(blocks.get(number(offset)?..)?));
        let first = |offset: &Number| block(offset)?.next();
        let after =
            offsets.partition_point(|it| first(it).is_some_and(|it| it[..KEY_SIZE] <= key[..]));
        let found = block(offsets[..after].last()?)?.find(|it| it[..KEY_SIZE] >= key[..])?;
        found.starts_with(&key).then_some(found)
    }

    fn parts(&self) -> Option<(&[u8], &[Number], usize)> {
        let (rest, count) = self.0.split_last_chunk()?;
        let count = number(count)?;
        let index_size = count.div_ceil(BLOCK_LENGTH) * size_of::<Number>();
        let (blocks, index) = rest.split_at(rest.len().checked_sub(index_size)?);
        Some((blocks, index.as_chunks().0, count))
    }
}

type Number = [u8; 8];

fn number(bytes: &Number) -> Option<usize> {
    u64::from_be_bytes(*bytes).try_into().ok()
}

/// The records from the start of a block on. It ends early where the bytes make no sense.
struct Unpacker<'a> {
    rest: &'a [u8],
    record: Record,
    count: usize,
}

impl<'a> Unpacker<'a> {
    fn new(rest: &'a [u8]) -> Self {
        Self { rest, record: Record::default(), count: 0 }
    }
}

impl Iterator for Unpacker<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let (&[low, middle, high], rest) = self.rest.split_first_chunk::<MASK_SIZE>()?;
        let mut mask = u32::from_le_bytes([low, middle, high, 0]);
        let (changes, rest) = rest.split_at_checked(mask.count_ones() as usize)?;
        if self.count.is_multiple_of(BLOCK_LENGTH) {
            self.record = Record::default();
        }
        for &byte in changes {
            *self.record.get_mut(mask.trailing_zeros() as usize)? = byte;
            mask &= mask - 1;
        }
        (self.rest, self.count) = (rest, self.count + 1);
        Some(self.record)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    fn key(record: &Record) -> [u8; KEY_SIZE] {
        *record.first_chunk().unwrap()
    }

    #[test]
    fn packed_records_are_found_as_in_a_list_and_damage_is_no_panic() {
        let mut rng = StdRng::seed_from_u64(0);
        for count in [0, 1, 31, 32, 33, 200] {
            let mut random = || -> Record { std::array::from_fn(|_| rng.random_range(0..3)) };
            let (mut records, absent) = (Vec::from_iter((0..count).map(|_| random())), random());
            records.sort();
            let packed = Packed::new(records.iter().copied());
            assert!(packed.len() == count && packed.records().eq(records.iter().copied()));
            assert!(records.iter().all(|record| packed.find(key(record)) == Some(*record)));
            assert_eq!(packed.find(key(&absent)), None);
            assert!(Packed::from_bytes(packed.bytes().into()) == Some(packed.clone()));

            for _ in 0..200 {
                let mut bytes = packed.bytes().to_vec();
                bytes[rng.random_range(0..packed.bytes().len())] = rng.random();
                let Some(altered) = Packed::from_bytes(bytes) else { continue };
                assert_eq!(altered.records().count(), altered.len());
            }
        }
    }
}
