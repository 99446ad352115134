//! The file to which one shard appends: a line of settings, then a line for each game, in JSON.
//! A line counts only once its line end is written, so a kill at any moment does no harm.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Error;
use crate::played::Played;
use crate::settings::Settings;

const FORMAT: u32 = 1;
/// Far above the settings of a thousand engines.
const LONGEST_LINE: u64 = 1 << 24;

#[derive(Serialize, Deserialize)]
pub struct Header {
    format: u32,
    pub shard: usize,
    pub settings: Settings,
}

impl Header {
    pub fn new(settings: &Settings, shard: usize) -> Self {
        Self { format: FORMAT, shard, settings: settings.clone() }
    }
}

/// Appends a line in one write.
pub fn append(mut file: &File, path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let line = serde_json::to_string(value).map_err(|why| Error::folder(path, why.to_string()))?;
    file.write_all((line + "\n").as_bytes()).map_err(Error::io(path))
}

pub struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    line: Vec<u8>,
    /// Where the next line begins.
    offset: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = BufReader::new(File::open(path).map_err(Error::io(path))?);
        Ok(Self { path: path.into(), file, line: Vec::new(), offset: 0 })
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    pub fn game_at(path: &Path, offset: u64) -> Result<Played, Error> {
        let mut reader = Self::open(path)?;
        reader.offset = reader.file.seek(SeekFrom::Start(offset)).map_err(Error::io(path))?;
        reader.game()?.ok_or_else(|| Error::folder(path, "it was cut short while being read"))
    }

    /// Reads the first line, unless the shard has yet to write it.
    pub fn header(&mut self) -> Result<Option<Header>, Error> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }

        let Some(Version { format }) = self.next()? else { return Ok(None) };
        if format != FORMAT {
            let why =
                format!("it has format {format}, but this version reads only format {FORMAT}");
            return Err(Error::folder(&self.path, why));
        }
        let header: Header = serde_json::from_slice(&self.line).map_err(|why| self.damage(why))?;
        header.settings.check().map_err(|why| self.damage(why))?;
        Ok(Some(header))
    }

    pub fn game(&mut self) -> Result<Option<Played>, Error> {
        self.next()
    }

    fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        self.line.clear();
        let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.line);
        let length = read.map_err(Error::io(&self.path))? as u64;
        if length < LONGEST_LINE && !self.line.ends_with(b"\n") {
            return Ok(None);
        }
        self.offset += length;
        serde_json::from_slice(&self.line).map(Some).map_err(|why| self.damage(why))
    }

    /// An error about the line that was just read.
    pub fn damage(&self, why: impl ToString) -> Error {
        let (start, why) = (self.offset - self.line.len() as u64, why.to_string());
        Error::folder(&self.path, format!("the record at byte {start} is damaged ({why})"))
    }
}
