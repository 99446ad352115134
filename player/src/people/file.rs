//! The model's file. `docs/people.md` describes its format.

use bytemuck::{cast_slice, pod_collect_to_vec, pod_read_unaligned};

use super::features::{ROWS, STAGES};
use super::network::{CHANNELS, Network};
use super::openings::OpeningTable;

/// The first bytes of a model's file.
pub const MAGIC: [u8; 8] = *b"OFLKPEOP";
/// Any change to the features or to the keys of opening moves needs a new version.
const VERSION: u32 = 1;
const HEAD_BYTES: usize = STAGES * 2 * CHANNELS * size_of::<i16>();
/// A key and a popularity.
const OPENING_MOVE_BYTES: usize = 5;

// Sections are copied as they lie in memory, and the file is little-endian.
const _: () = assert!(cfg!(target_endian = "little"));

/// Why the file of a model of people cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PeopleError {
    /// It is another kind of file.
    #[error("not an Outflank model of people")]
    NotAModel,
    /// A later release wrote it.
    #[error("model format {0} is unknown to this release, which reads format {VERSION}")]
    Version(u32),
    /// It was cut short or changed.
    #[error("the model of people is damaged")]
    Damaged,
}

pub(super) fn decode(bytes: &[u8]) -> Result<(Network, OpeningTable), PeopleError> {
    let rest = bytes.strip_prefix(&MAGIC).ok_or(PeopleError::NotAModel)?;
    let (header, body) = rest.split_at_checked(8).ok_or(PeopleError::Damaged)?;
    let [version, checksum]: [u32; 2] = pod_read_unaligned(header);
    if version != VERSION {
        return Err(PeopleError::Version(version));
    }
    let (heads, rest) = body.split_at_checked(HEAD_BYTES).ok_or(PeopleError::Damaged)?;
    let (rows, openings) = rest.split_at_checked(ROWS * CHANNELS).ok_or(PeopleError::Damaged)?;
    if checksum != crc32fast::hash(body) || openings.len() % OPENING_MOVE_BYTES != 0 {
        return Err(PeopleError::Damaged);
    }
    let (keys, popularities) = openings.split_at(openings.len() / OPENING_MOVE_BYTES * 4);
    Ok((
        Network { rows: cast_slice(rows).to_vec(), heads: pod_read_unaligned(heads) },
        OpeningTable { keys: pod_collect_to_vec(keys), popularities: popularities.to_vec() },
    ))
}

/// The contents of a model's file.
pub fn encode(network: &Network, openings: &OpeningTable) -> Vec<u8> {
    let (heads, rows) = (cast_slice(&network.heads), cast_slice(&network.rows));
    let body: Vec<u8> = [heads, rows, cast_slice(&openings.keys), &openings.popularities].concat();
    [&MAGIC[..], cast_slice(&[VERSION, crc32fast::hash(&body)]), &body].concat()
}
