//! The weights file: everything that is fitted. `docs/training.md` describes its format.

use std::io;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_collect_to_vec, pod_read_unaligned};

use crate::eval::forecast_network::ForecastNetwork;
use crate::eval::hashed_patterns::HashedPatterns;
use crate::eval::layers::CHANNELS;
use crate::eval::network::{Network, Shape};
use crate::eval::policy_network::{POLICY_HEADS, PolicyNetwork};
use crate::models::{cost::CostModel, forecast::LinearForecast, spread::Spread};

/// The first bytes of a weights file.
pub const WEIGHTS_MAGIC: [u8; 8] = *b"OFLKWGTS";
/// Version 2 added the forecast network, version 3 the hashed patterns, and version 4 the policy
/// network. Weights are written in the lowest version that can hold them.
const VERSION: u32 = 4;

/// Why a weights file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// It cannot be read, or there is no memory for it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is another kind of file.
    #[error("not an Outflank weights file")]
    NotWeights,
    /// A later release wrote it.
    #[error("weights format {0} is unknown to this release, which reads up to format {VERSION}")]
    Version(u32),
    /// It was cut short or changed.
    #[error("the weights file is damaged: {0}")]
    Damaged(&'static str),
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// CRC-32 of all that follows.
    checksum: u32,
}

/// The fitted models that a search uses.
pub struct Weights {
    /// The learned evaluation. Without it, the classic one is used.
    pub network: Option<Network>,
    /// The midgame's move ordering and pruning, for which the history heuristic otherwise stands
    /// in. This shares the patterns of `network`, and is unused without that.
    pub policy_network: Option<PolicyNetwork>,
    /// How far shallow searches stray from deep ones.
    pub spread: Spread,
    /// The solver's move ordering near the end.
    pub costs: CostModel,
    /// The solver's move ordering in its top tier, if there is no forecast network.
    pub forecast: LinearForecast,
    /// The solver's move ordering in its top tier. This shares the patterns of `network`, and is
    /// unused without that.
    pub forecast_network: Option<ForecastNetwork>,
}

impl Default for Weights {
    /// Rules of thumb, with nothing fitted.
    fn default() -> Self {
        Self {
            network: None,
            policy_network: None,
            spread: Spread::default(),
            costs: CostModel::default(),
            forecast: LinearForecast::default(),
            forecast_network: None,
        }
    }
}

impl Weights {
    /// Reads a weights file.
    #[cfg(feature = "os")]
    pub fn open(path: &std::path::Path) -> Result<Self, WeightsError> {
        use io::Read;
        /// Far above the size of any network that we would ship.
        const MAX_BYTES: u64 = 256 << 20;
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Decodes the contents of a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let mut body = Sections(bytes);
        let header: Header = body.one().map_err(|_| WeightsError::NotWeights)?;
        if header.magic != WEIGHTS_MAGIC {
            return Err(WeightsError::NotWeights);
        } else if !(1..=VERSION).contains(&header.version) {
            return Err(WeightsError::Version(header.version));
        } else if header.checksum != crc32fast::hash(body.0) {
            return Err(WeightsError::Damaged("its checksum is wrong"));
        }
        let shape: Shape = body.one()?;
        if !shape.is_valid() {
            return Err(WeightsError::Damaged("its layer sizes are out of range"));
        }
        let layout = body.one()?;
        let hashed = if header.version >= 3 { body.one()? } else { HashedPatterns::zeroed() };
        let hashed = Some(hashed).filter(|it| it.sizes.iter().any(|&size| size > 0));
        let rows = body.bytes(shape.row_bytes())?;
        let (dense, units) = (body.many(shape.dense_blocks())?, body.many(shape.unit_groups())?);
        let network = Network::new(shape, layout, hashed, cast_slice(rows), dense, units)?;
        let unhashed_bytes = network.unhashed_rows() as usize * CHANNELS;
        Ok(Self {
            spread: Spread(body.many(Spread::LEN)?),
            costs: CostModel(body.many(CostModel::STAGES)?),
            forecast: body.one()?,
            policy_network: match header.version {
                ..4 => None,
                _ => {
                    let rows = body.bytes(unhashed_bytes)?;
                    Some(PolicyNetwork::new(cast_slice(rows), body.many(POLICY_HEADS)?)?)
                }
            },
            forecast_network: match body.0 {
                [] => None,
                _ => {
                    let rows = body.bytes(unhashed_bytes)?;
                    Some(ForecastNetwork::new(cast_slice(rows), body.one()?)?)
                }
            },
            network: Some(network),
        })
    }

    /// The contents of a weights file. `None` for the classic evaluation, which has no file.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let network = self.network.as_ref()?;
        let policy =
            self.policy_network.as_ref().map(|it| [cast_slice(it.rows()), cast_slice(it.heads())]);
        let forecast =
            self.forecast_network.as_ref().map(|it| [cast_slice(it.rows()), bytes_of(it.head())]);
        let version = match (policy, network.hashed(), forecast) {
            (Some(_), _, _) => 4,
            (None, Some(_), _) => 3,
            (None, None, Some(_)) => 2,
            (None, None, None) => 1,
        };
        let [policy, forecast] = [policy, forecast].map(Option::unwrap_or_default);
        let hashed = network.hashed().copied().unwrap_or_else(HashedPatterns::zeroed);
        let body = [
            bytes_of(network.shape()),
            bytes_of(network.layout()),
            if version >= 3 { bytes_of(&hashed) } else { &[] },
            cast_slice(network.rows()),
            cast_slice(network.dense()),
            cast_slice(network.units()),
            &self.spread.0,
            cast_slice(&self.costs.0),
            bytes_of(&self.forecast),
            policy[0],
            policy[1],
            forecast[0],
            forecast[1],
        ]
        .concat();
        let header = Header { magic: WEIGHTS_MAGIC, version, checksum: crc32fast::hash(&body) };
        Some([bytes_of(&header), &body].concat())
    }
}

// Sections are copied as they lie in memory, and the file is little-endian.
const _: () = assert!(cfg!(target_endian = "little"));

/// The part of a file that is still to be read.
struct Sections<'a>(&'a [u8]);

impl<'a> Sections<'a> {
    fn bytes(&mut self, len: usize) -> Result<&'a [u8], WeightsError> {
        self.0.split_off(..len).ok_or(WeightsError::Damaged("it is too short for its layer sizes"))
    }

    fn one<T: Pod>(&mut self) -> Result<T, WeightsError> {
        self.bytes(size_of::<T>()).map(pod_read_unaligned)
    }

    fn many<T: Pod>(&mut self, count: usize) -> Result<Vec<T>, WeightsError> {
        self.bytes(count * size_of::<T>()).map(pod_collect_to_vec)
    }
}
